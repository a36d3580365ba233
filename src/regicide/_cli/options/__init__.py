"""Turning the text of an option into a game, rules or a bot."""
