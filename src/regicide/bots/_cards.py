"""Sums over cards that the expert needs thousands of times a game, and so keeps in tables.

A mask is `int(cards)`: bit `i` stands for `DECK[i]`.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import attrs

import regicide as rg

SUITS = tuple(rg.Suit)
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = SUITS


def _mask_where(suit: rg.Suit | None) -> int:
    return int(rg.CardSet(card for card in rg.DECK if card.suit is suit))


OF_SUIT = tuple(map(_mask_where, SUITS))
JESTERS = _mask_where(None)
ROYALS = int(rg.CardSet(c for c in rg.DECK if rg.Rank.JACK <= c.rank <= rg.Rank.KING))


class Mix(NamedTuple):
    """What some cards add up to."""

    size: int
    value: int
    diamonds: int
    hearts: int
    spades: int
    jesters: int


class Holding(NamedTuple):
    """A hand's cards of one suit."""

    values: tuple[int, ...]
    total: int
    highest: int
    has_ace: bool


class Attack(NamedTuple):
    """A play, and what it does where no immunity stops it."""

    mask: int
    value: int
    damage: int
    shield: int


class Tables:
    """What cards are worth, and which go together, under one `Rules`. The engine is asked."""

    def __init__(self, rules: rg.Rules) -> None:
        self.values = {card.rank: rules.value(card) for card in rg.DECK}
        self.attacks = [
            Attack(int(play.cards), seen.value, seen.damage, seen.shield)
            for play, seen in _every_play(rules).items()
        ]
        self.holding = lru_cache(maxsize=8192)(self._holding)

    def mix(self, cards: Iterable[rg.Card]) -> Mix:
        values, suits, total = self.values, [], 0
        for card in cards:
            total += values[card.rank]
            suits.append(card.suit)
        count = suits.count
        return Mix(len(suits), total, count(_DIAMONDS), count(_HEARTS), count(_SPADES), count(None))

    def _holding(self, mask: int) -> Holding:
        ranks = [card.rank for index, card in enumerate(rg.DECK) if mask >> index & 1]
        values = tuple([self.values[rank] for rank in ranks])
        return Holding(values, sum(values), max(values, default=0), rg.Rank.ACE in ranks)


tables_for = lru_cache(maxsize=16)(Tables)


def _every_play(rules: rg.Rules) -> dict[rg.Play, rg.Preview]:
    """What each play does where no immunity stops it. Each lies within the Aces and one rank."""
    roomy = attrs.evolve(rules, hand_limits=(8, 8, 8, 8))
    plays = {}
    for rank in range(rg.Rank.TWO, rg.Rank.JESTER):
        hand = [card for card in rg.DECK if card.rank in (rg.Rank.ACE, rank)]
        enemy = "JC" if rank == rg.Rank.KING else "KC"
        state = rg.position(hands=[hand], enemy=enemy, immune=False, rules=roomy, seed=0)
        for action in rg.legal_actions(state):
            if isinstance(action, rg.Play):
                plays[action] = rg.preview(state, action)
    return plays
