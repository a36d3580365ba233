"""Train sb3-contrib's MaskablePPO at solo Regicide on the CPU, and measure it as a bot.

It needs the `rl` extra, and `pip install sb3-contrib`, which brings PyTorch.
"""

import argparse

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from regicide.bots import random_bot, simulate
from regicide.envs import as_bot, solo_env


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000, help="how long to train")
    parser.add_argument("--games", type=int, default=1000, help="how many games to measure it on")
    parser.add_argument("--save", metavar="FILE", help="where to keep the model")
    args = parser.parse_args()

    torch.set_num_threads(1)  # the network is too small to gain from more threads
    # Wins are far too rare to learn from at first, so each defeated enemy gives a reward.
    envs = make_vec_env(solo_env, n_envs=32, seed=0, env_kwargs={"reward": "enemies"})
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        seed=0,
        device="cpu",
        verbose=1,
    )
    model.learn(args.steps, log_interval=25)
    if args.save:
        model.save(args.save)

    def policy(observation: NDArray[np.float32], mask: NDArray[np.int8]) -> int:
        return int(model.predict(observation, action_masks=mask, deterministic=True)[0])

    for name, bot in {"random": random_bot, "MaskablePPO": as_bot(policy)}.items():
        report = simulate(bot, games=args.games, players=1)
        print(f"{name}: {report.mean_defeated:.2f} enemies a game, {report.win_rate:.1%} wins")


if __name__ == "__main__":
    main()
