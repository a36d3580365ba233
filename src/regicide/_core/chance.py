"""Who chooses the card that comes off a face-down pile: a dealer, or the seed."""

import hashlib
import random
import secrets
import struct
import unicodedata
from collections import deque
from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import TypeAlias, final

import attrs

from regicide._core.cards import DECK, Card, Cards, CardSet, indexes_of, list_cards, set_of
from regicide._core.errors import DealError, InvalidSetup, NeedCard, check_type, wrong_type

MAX_SEED_LENGTH = 1000


class Pile(StrEnum):
    """Where a dealer is asked to take a card from."""

    TAVERN = auto()
    """A player draws it."""
    DISCARD = auto()
    """Hearts put it under the Tavern."""
    CASTLE = auto()
    """It is the next enemy."""


@final
@attrs.frozen
class CardRequest:
    """A question to a dealer. It is a secret: its candidates give the hands away."""

    pile: Pile
    """Where the card comes from."""
    cards: CardSet
    """The candidates, one of which is the answer."""
    seat: int | None
    """Who gets the card, or `None` if it goes to no hand."""


Dealer: TypeAlias = Callable[[CardRequest], Card]
"""Any function that picks one of a request's cards. Given one, a call ignores the seed."""


@final
class RandomDealer:
    """A dealer that picks uniformly with your generator, by `rng.random()` alone."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = check_type("rng", rng, random.Random)

    def __call__(self, request: CardRequest) -> Card:
        return tuple(request.cards)[below(len(request.cards), self._rng)]

    def __repr__(self) -> str:
        return f"RandomDealer({self._rng!r})"


@final
class ScriptedDealer:
    """A dealer that gives these cards once, in order, and then raises `NeedCard`.

    A card may be listed again, since one that is healed is later drawn.
    """

    def __init__(self, cards: Cards) -> None:
        self._cards = deque(list_cards(cards))

    @property
    def remaining(self) -> tuple[Card, ...]:
        """The cards not yet dealt, the next one first. One that did not fit is still here."""
        return tuple(self._cards)

    def __call__(self, request: CardRequest) -> Card:
        if not self._cards:
            raise NeedCard(request)
        _check_answer(request, self._cards[0])
        return self._cards.popleft()

    def __repr__(self) -> str:
        return f"ScriptedDealer('{' '.join(map(str, self._cards))}')"


def below(count: int, rng: random.Random) -> int:
    """A number in `range(count)`. Only `random()` is the same in every Python version."""
    return min(int(rng.random() * count), count - 1)


def check_dealer(dealer: Dealer) -> Dealer:
    if not callable(dealer):
        raise wrong_type("dealer", "a function from a CardRequest to a Card", dealer)
    return dealer


def ask(dealer: Dealer | None, pile: Pile, mask: int, seats: Sequence[int | None]) -> list[int]:
    """Ask for one card of `mask` for each of `seats`, and return their indexes."""
    indexes = []
    for seat in seats:
        request = CardRequest(pile, set_of(mask), seat)
        if dealer is None:
            raise NeedCard(request)
        card = _check_answer(request, dealer(request))
        indexes.append(card._index)
        mask ^= card._bit
    return indexes


def _check_answer(request: CardRequest, answer: object) -> Card:
    if not isinstance(answer, Card):
        raise DealError(f"A dealer must answer with a Card, not {type(answer).__name__}.")
    if answer not in request.cards:
        raise DealError(
            f"{answer} cannot come from the {request.pile} pile now:"
            f" it is not among the candidates ({len(request.cards)} in all)."
        )
    return answer


_KEYS = struct.Struct(f">{len(DECK)}Q")


@lru_cache(maxsize=256)
def _sort_key(seed: str, number: int) -> Callable[[int], int]:
    digest = hashlib.shake_256(f"regicide/{number}/{seed}".encode()).digest(_KEYS.size)
    return list(_KEYS.unpack(digest)).__getitem__


def shuffled(mask: int, seed: str, number: int) -> list[int]:
    """The cards' indexes in the order of a seed's shuffle: number 0 at set-up, n at the nth heal.

    Released games depend on every detail of this order. It can never change.
    """
    return sorted(indexes_of(mask), key=_sort_key(seed, number))


def seed_text(seed: int | str | None) -> str:
    """The one form in which a state keeps a seed. `None` gets one that nobody can guess.

    It is NFC, because keyboards and editors differ in whether "ñ" is one character or two.
    """
    if seed is None:
        return secrets.token_hex(16)
    if isinstance(seed, bool) or not isinstance(seed, int | str):
        raise wrong_type("seed", "an int, a str or None", seed)
    # Python refuses to write out a huge int, so its length is judged first.
    is_huge = isinstance(seed, int) and seed.bit_length() > 4 * MAX_SEED_LENGTH
    if is_huge or len(text := unicodedata.normalize("NFC", str(seed))) > MAX_SEED_LENGTH:
        raise InvalidSetup(f"a seed may have at most {MAX_SEED_LENGTH} characters")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InvalidSetup("a seed must be valid Unicode text") from None
    return text
