"""Which cards the phrases of a reading name, with the hand to settle what they leave open."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from regicide._core.cards import Card
from regicide._languages.messages import quote
from regicide._parsing.lexicon import JESTERS
from regicide._parsing.matcher import Phrase

MAX_SETS = 300
"""A hand has fewer sets of any one size. Only cards from an unknown hand can pass this."""

_NOUNS = ("CARD", "JESTER", "RANK", "PLURAL", "SHORT_PLURAL", "ONE_SUIT")


class Misfit(Exception):
    """A reading makes no sense here. It has the key and the facts of the sentence that says why."""

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key, self.facts = key, facts


class Wanted(NamedTuple):
    """Some cards that a phrase asks for."""

    text: str
    cards: frozenset[Card]
    """Those that fit the words."""
    size: int | None = 1
    """How many of them are meant. `None` is all that the player holds."""

    @property
    def is_exact(self) -> bool:
        return len(self.cards) == self.size


def wanted_by(phrase: Phrase) -> list[Wanted]:
    """What a card or a group asks for. "5 of clubs and hearts" asks for two things."""
    tokens = [token for token in phrase.tokens if token.cards or token.number is not None]
    text = " ".join(token.text for token in tokens)
    suits = [token.cards for token in tokens if token.role == "SUIT"]
    nouns = [token.cards for token in tokens if token.role in _NOUNS] or [suits.pop()]
    cards = nouns[0].intersection(*(token.cards for token in tokens if token.role == "COLOUR"))
    count = next((token.number for token in tokens if token.number is not None), None)
    if not cards or (suits and count not in (None, len(suits))):
        raise Misfit("wrong_count", text=quote(text))
    if suits:
        if not all(cards & suit for suit in suits):
            raise Misfit("not_a_card", text=quote(text))
        return [Wanted(text, cards & suit) for suit in suits]
    return [Wanted(text, cards, 1 if phrase.kind == "card" else count)]


def without_headings(wanted: list[Wanted], hand: frozenset[Card] | None) -> list[Wanted]:
    """Leave out a group that the cards after it spell out, as in "two 5s: 5c 5h"."""
    first, rest = wanted[0], wanted[1:]
    spelled_out = all(one.is_exact and one.cards <= first.cards for one in rest)
    if len(rest) > 1 and spelled_out and first.size in (None, len(rest)):
        if first.size and hand is not None and len(first.cards & hand) >= 2 * first.size:
            raise Misfit("wrong_count", text=quote(first.text))
        return rest
    return wanted


def card_sets(wanted: Sequence[Wanted], hand: frozenset[Card] | None) -> list[frozenset[Card]]:
    """Every set of cards that could be meant. A card that is named in full need not be held."""
    named: frozenset[Card] = frozenset()
    for one in wanted:
        if one.is_exact:
            if twice := named & one.cards:
                raise Misfit("card_twice", card=min(twice))
            named |= one.cards
    sets = [named]
    for one in wanted:
        if not one.is_exact:
            larger = (taken | more for taken in sets for more in _picks(one, taken, hand))
            sets = list(dict.fromkeys(larger))
            if not sets:
                raise _lacking(one, hand)
            if len(sets) > MAX_SETS:
                raise Misfit("which_card", text=quote(one.text), choices=sorted(one.cards))
    return sets


def _picks(
    one: Wanted, taken: frozenset[Card], hand: frozenset[Card] | None
) -> Iterator[frozenset[Card]]:
    free = sorted((one.cards if hand is None else one.cards & hand) - taken)
    if one.size is None:
        if not one.cards & taken:
            sizes = range(2, len(free) + 1) if hand is None else [len(free)] * bool(free)
            yield from (
                frozenset(cards) for size in sizes[:3] for cards in combinations(free, size)
            )
    elif one.cards == JESTERS and one.size == 1 and hand is not None:
        # The two Jesters do the same, so either will serve. If none is held, the rules say so.
        yield from (frozenset([card]) for card in (free or sorted(JESTERS - taken))[:1])
    else:
        yield from map(frozenset, combinations(free, one.size))


def _lacking(one: Wanted, hand: frozenset[Card] | None) -> Misfit:
    if hand is not None and not one.cards & hand:
        return Misfit("not_held", text=quote(one.text), choices=sorted(one.cards))
    return Misfit("no_other" if one.size == 1 else "too_few", text=quote(one.text))
