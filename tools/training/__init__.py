"""The parts of `train_bot.py`: the rules to train on, self-play, and learning."""
