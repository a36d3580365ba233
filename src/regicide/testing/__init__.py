"""Hypothesis strategies for testing a frontend or a bot, and a check for a variant.

They need the `testing` extra.
"""

from regicide.testing._strategies import cards, games, rules, states
from regicide.testing._variant import check_variant

__all__ = ["cards", "check_variant", "games", "rules", "states"]
