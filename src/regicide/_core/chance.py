"""Who chooses the card that comes off a face-down pile: a dealer, or the seed."""

import random
import struct
from collections import deque
from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from functools import lru_cache, partial
from typing import Any, TypeAlias, final

import attrs

from regicide._checks import check_callable, check_type
from regicide._core.cards import DECK, Card, Cards, CardSet, indexes_of, list_cards, set_of
from regicide._errors import DealError
from regicide._languages.messages import seat_label


class Pile(StrEnum):
    """Where a dealer is asked to take a card from. Later releases may add members."""

    TAVERN = auto()
    """A player draws it, or a variant shows or discards it."""
    DISCARD = auto()
    """Hearts put it under the Tavern."""
    CASTLE = auto()
    """It is the next enemy."""
    HAND = auto()
    """A variant discards it at random. The candidates are one seat's hand. Added in 1.2."""
    DIE = auto()
    """A variant rolls a die. The nth card of `DECK` stands for the number n. Added in 1.3."""


@final
@attrs.frozen
class CardRequest:
    """A question to a dealer. Keep it secret, because its candidates can reveal the hands."""

    pile: Pile
    """Where the card comes from."""
    cards: CardSet
    """The candidates, one of which is the answer."""
    seat: int | None
    """Who gets the card, or `None` if it goes to no hand."""


Dealer: TypeAlias = Callable[[CardRequest], Card]
"""Any function that picks one of a request's cards. A call with a dealer ignores the seed."""

Shuffle: TypeAlias = int | str
"""Which of a seed's orders of the cards is meant: 0 at set-up, n at the nth heal, or a label."""

Chooser: TypeAlias = Callable[[Pile, int, Sequence[int | None], Shuffle], Sequence[int]]
"""How a turn picks face-down cards.

It gets the pile, the candidates as a mask, the seat that gets each card, and the shuffle that a
seed would use. It returns the index of one card for each of those seats.
"""


class NeedCard(Exception):
    """A card is needed, and neither a seed nor a dealer says which one it is.

    It does not inherit from `RegicideError`, so a handler for bad moves does not catch it.
    """

    request: CardRequest
    """The question to put to whoever holds the real cards."""

    def __init__(
        self, request: CardRequest, advice: str = "call again with a dealer that supplies it"
    ) -> None:
        whose = "" if request.seat is None else f" for {seat_label(request.seat)}"
        super().__init__(f"A card is needed from the {request.pile} pile{whose}: {advice}.")
        self.request = request
        self._advice = advice

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.request, self._advice), self.__dict__


@final
class RandomDealer:
    """A dealer that picks any candidate with equal chance. It calls only `rng.random()`."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = check_type("rng", rng, random.Random)

    def __call__(self, request: CardRequest) -> Card:
        return tuple(request.cards)[random_index(len(request.cards), self._rng)]

    def __repr__(self) -> str:
        return f"RandomDealer({self._rng!r})"


@final
class ScriptedDealer:
    """A dealer that gives these cards once, in order, and then raises `NeedCard`.

    A card may be listed twice: once when Hearts heal it, and again when it is drawn.
    """

    def __init__(self, cards: Cards) -> None:
        self._cards = deque(list_cards(cards))

    @property
    def remaining(self) -> tuple[Card, ...]:
        """The cards not yet dealt, the next one first. A card that was refused stays here."""
        return tuple(self._cards)

    def __call__(self, request: CardRequest) -> Card:
        if not self._cards:
            raise NeedCard(request)
        _check_answer(request, self._cards[0])
        return self._cards.popleft()

    def __repr__(self) -> str:
        return f"ScriptedDealer('{' '.join(map(str, self._cards))}')"


def random_index(count: int, rng: random.Random) -> int:
    """A number in `range(count)`. Only `random()` is the same in every Python version."""
    return min(int(rng.random() * count), count - 1)


def check_dealer(dealer: Dealer) -> Dealer:
    return check_callable("dealer", dealer, "a function from a CardRequest to a Card")


def chooser(seed: str | None, dealer: Dealer | None) -> Chooser:
    """The dealer chooses if there is one, and otherwise the seed."""
    return _seeded(seed) if dealer is None else partial(_ask, check_dealer(dealer))


@lru_cache(maxsize=256)
def _seeded(seed: str | None) -> Chooser:
    return partial(_ask, None) if seed is None else partial(_by_seed, seed)


def any_cards(pile: Pile, mask: int, seats: Sequence[int | None], shuffle: Shuffle) -> bytes:
    """The chooser for a turn in which only the number of cards matters."""
    return indexes_of(mask)[: len(seats)]


def _by_seed(
    seed: str, pile: Pile, mask: int, seats: Sequence[int | None], shuffle: Shuffle
) -> list[int]:
    return shuffled(mask, seed, shuffle)[: len(seats)]


def _ask(
    dealer: Dealer | None, pile: Pile, mask: int, seats: Sequence[int | None], shuffle: Shuffle
) -> list[int]:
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
def _sort_key(seed: str, shuffle: Shuffle) -> Callable[[int], int]:
    import hashlib  # it loads OpenSSL, which would slow `import regicide`

    digest = hashlib.shake_256(f"regicide/{shuffle}/{seed}".encode()).digest(_KEYS.size)
    return list(_KEYS.unpack(digest)).__getitem__


def shuffled(mask: int, seed: str, shuffle: Shuffle) -> list[int]:
    """The cards' indexes in the order of one of a seed's shuffles.

    Released games depend on every detail of this order. It can never change.
    """
    return sorted(indexes_of(mask), key=_sort_key(seed, shuffle))
