"""Which cards a reading names, with the hand to settle what it leaves open."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from regicide._core.cards import BITS, JESTERS, cards_of, indexes_of, lowest_card
from regicide._languages.messages import quote

MAX_SETS = 300
"""A hand has fewer sets of any one size. Only cards from an unknown hand can pass this."""


class Problem(Exception):
    """A text makes no sense here. It has the key and the facts of the sentence that says why."""

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key, self.facts = key, facts


class Wanted(NamedTuple):
    """Some cards that a phrase asks for."""

    text: str
    cards: int
    """The mask of those that fit the words."""
    size: int | None = 1
    """How many of them are meant. `None` is all that the player holds."""

    @property
    def is_exact(self) -> bool:
        return self.cards.bit_count() == self.size

    def which(self) -> Problem:
        """The question that asks which of the cards is meant."""
        if self.cards == JESTERS:
            return Problem("which_jester", text=quote(self.text))
        return Problem("which_card", text=quote(self.text), choices=cards_of(self.cards))


def picks(cards: int, sizes: Sequence[int]) -> list[int]:
    """Each set of some of the cards that has one of these sizes."""
    bits = [BITS[index] for index in indexes_of(cards)]
    return [sum(picked) for size in sizes for picked in combinations(bits, size)]


def card_sets(wanted: Sequence[Wanted], hand: int | None) -> list[int]:
    """Every set of cards that could be meant. A card that is named in full need not be held."""
    named = 0
    for one in wanted:
        if one.is_exact:
            if named & one.cards:
                raise Problem("card_twice", card=lowest_card(named & one.cards))
            named |= one.cards
    sets = [named]
    for one in wanted:
        if not one.is_exact:
            larger = (taken | more for taken in sets for more in _more(one, taken, hand))
            sets = list(dict.fromkeys(larger))
            if len(sets) > MAX_SETS:
                raise one.which()
            if not sets and hand is not None and not one.cards & hand:
                raise Problem("not_held", text=quote(one.text), choices=cards_of(one.cards))
            if not sets:
                raise Problem("no_other" if one.size == 1 else "too_few", text=quote(one.text))
    return sets


def _more(one: Wanted, taken: int, hand: int | None) -> list[int]:
    free = (one.cards if hand is None else one.cards & hand) & ~taken
    if one.size is None:
        if one.cards & taken or not free:
            return []
        return picks(free, range(2, 5)) if hand is None else [free]
    if one.cards == JESTERS and one.size == 1 and hand is not None:
        # The two Jesters do the same, so either will serve. If none is held, the rules say so.
        return picks(free or JESTERS & ~taken, [1])[:1]
    return picks(free, [one.size])
