"""The parts of a match, and the cards that they name. The hand fills in what is left open."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from regicide._core.cards import BITS, JESTERS, cards_of, indexes_of, lowest_card
from regicide._languages.messages import quote
from regicide._parsing.grammar import Problem, Values
from regicide._parsing.lexer import Word, joined

_PARTS = {"card", "group", "amount", "total", "enemy", "seat", "actor", "place", "verb", "chatter"}
_PARTS |= {"offer"}
_ANY_CARD = -1
MAX_SETS = 300
"""A hand has fewer sets of any one size. Only cards from an unknown hand can pass this."""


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


class Part:
    """A marked phrase, such as one card or an amount, with the values inside it."""

    def __init__(self, kind: str, start: int, end: int, words: list[Word]) -> None:
        self.kind, self.start, self.end, self.text = kind, start, end, joined(words[start:end])
        self.cards = _ANY_CARD
        self.suits: list[int] = []
        self.number: int | None = None

    def cards_in_suit(self) -> int:
        return self.cards & self.suits[0] if self.suits else self.cards

    def wanted(self) -> list[Wanted]:
        """What a card or a group asks for. "5 of clubs and hearts" asks for two things."""
        size = 1 if self.kind == "card" else self.number
        if self.cards == _ANY_CARD or not self.suits:
            return [Wanted(self.text, self.cards_in_suit(), size)]
        if self.number not in (None, len(self.suits)):
            raise Problem("wrong_count", text=quote(self.text))
        if not all(self.cards & suit for suit in self.suits):
            raise Problem("not_a_card", text=quote(self.text))
        return [Wanted(self.text, self.cards & suit) for suit in self.suits]


class Match:
    """One way in which a text fits a shape: its marks, and its parts in order."""

    def __init__(self, values: Values, words: list[Word]) -> None:
        self.text = joined(words)
        self.marks = [value[0] for value in values]
        self.parts: list[Part] = []
        for kind, value, start, end in values:
            if kind in _PARTS:
                self.parts.append(Part(kind, start, end, words))
            elif self.parts and end <= (part := self.parts[-1]).end:
                if kind == "cards":
                    part.cards &= value
                elif kind == "suit":
                    part.suits.append(value)
                elif kind == "number":
                    part.number = value

    def all(self, *kinds: str) -> list[Part]:
        return [part for part in self.parts if part.kind in kinds]

    def wanted(self) -> list[Wanted]:
        return [one for part in self.all("card", "group") for one in part.wanted()]


def subsets(cards: int, size: int | None) -> list[int]:
    """Each set of some of the cards that has this size, or else two to four cards."""
    bits = [BITS[index] for index in indexes_of(cards)]
    return [sum(some) for n in ([size] if size else (2, 3, 4)) for some in combinations(bits, n)]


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
            larger = (taken | more for taken in sets for more in _ways_to_add(one, taken, hand))
            sets = list(dict.fromkeys(larger))
            if len(sets) > MAX_SETS:
                raise one.which()
            if not sets and hand is not None and not one.cards & hand:
                raise Problem("not_held", text=quote(one.text), choices=cards_of(one.cards))
            if not sets:
                raise Problem("no_other" if one.size == 1 else "too_few", text=quote(one.text))
    return sets


def _ways_to_add(one: Wanted, taken: int, hand: int | None) -> list[int]:
    free = (one.cards if hand is None else one.cards & hand) & ~taken
    if one.size is None:
        if one.cards & taken or not free:
            return []
        return subsets(free, None) if hand is None else [free]
    if one.cards == JESTERS and one.size == 1 and hand is not None:
        # The two Jesters do the same, so either will serve. If none is held, the rules say so.
        return subsets(free or JESTERS & ~taken, 1)[:1]
    return subsets(free, one.size)
