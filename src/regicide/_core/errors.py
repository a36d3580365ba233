"""Why something is refused: `Reason`, the exceptions and their English messages."""

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from regicide._core.actions import Action
    from regicide._core.chance import CardRequest

T = TypeVar("T")


class Reason(StrEnum):
    """Why an action is illegal. Of several that apply, the first in this order is given.

    Later releases may add members.
    """

    STALE = auto()
    """The sender had seen another number of moves than the game has."""
    GAME_OVER = auto()
    """The game has been won or lost."""
    NOT_YOUR_TURN = auto()
    """Another seat is to act."""
    WRONG_PHASE = auto()
    """A payment when nothing is owed, or a play or a yield when something is."""
    NO_CARDS = auto()
    """A play or a payment of the empty set."""
    NOT_IN_HAND = auto()
    """The action names a card that the player does not hold."""
    NOT_A_JESTER = auto()
    """`PlayJester` with an ordinary card."""
    NO_SUCH_SEAT = auto()
    """A Jester names a seat that is not at the table."""
    JESTER_ALONE = auto()
    """A Jester inside `Play`; it takes `PlayJester`."""
    COMPANION_PAIRS_ONLY = auto()
    """An Ace among three or more cards."""
    MIXED_RANKS = auto()
    """Cards of different ranks, none of them an Ace."""
    COMBO_TOO_HIGH = auto()
    """A combo worth more than the limit, or royals together."""
    YIELD_BARRED = auto()
    """Every other player yielded on their latest turn, or there is no other player."""
    NO_FLIPS_LEFT = auto()
    """No Jester is set aside: they are used up, or the game is not solo."""
    PAYS_TOO_LITTLE = auto()
    """The cards do not cover the attack."""
    PAYS_TOO_MUCH = auto()
    """The cards cover the attack even without the highest of them."""


# A key is a Reason, or a Reason and the case that needs words of its own. The fields are the
# facts of `legality.refusal` and `Game.play`; `{turn}` and `{last_seat}` hold a seat's label.
REFUSALS: Mapping[str, str] = {
    "stale": "That move was meant for move {meant}, and the game is at move {current}.",
    "game_over": "The game is over.",
    "not_your_turn": "It is {turn}'s turn.",
    "wrong_phase": "There is nothing to pay now: it is time to play a card.",
    "wrong_phase.owing": "The attack comes first: discard cards worth {owed} or more.",
    "no_cards": "Name at least one card.",
    "not_in_hand": "You do not hold {missing}.",
    "not_a_jester": "Only a Jester names who goes next, and {cards} is not one.",
    "no_such_seat": "There is no such player: the last one is {last_seat}.",
    "jester_alone": "A Jester is played alone, and names who goes next.",
    "companion_pairs_only": "An Ace goes with exactly one other card.",
    "mixed_ranks": "Cards played together must be of one number, or an Ace and one other card.",
    "combo_too_high": "That combo is worth {worth}, and the limit is {combo_limit}.",
    "combo_too_high.royals": "Jacks, Queens and Kings form no combos.",
    "yield_barred": "You cannot yield: every other player yielded on their latest turn.",
    "yield_barred.solo": "A solo player cannot yield.",
    "no_flips_left": "Only a solo player has Jesters to flip.",
    "no_flips_left.solo": "You have no Jester left to flip.",
    "pays_too_little": "That payment is worth {worth}, and {owed} is owed.",
    "pays_too_much": (
        "That payment is worth {worth}, and covers the {owed} owed even without its highest"
        " card: leave a card out."
    ),
}

# What can be wrong with card notation.
MISREADINGS: Mapping[str, str] = {
    "not_a_card": "{text} is not a card. Write a rank and a suit, like 7S, 10H or AD, or X1 or X2.",
    "card_twice": "{card} is named twice.",
}


def seat_label(seat: int) -> str:
    """Seats count from 0 in code, and from P1 in any text."""
    return f"P{seat + 1}"


def quote(text: str, limit: int = 40) -> str:
    """Users' text as a message may hold it: short, in quotes, with control characters escaped."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


class RegicideError(ValueError):
    """The base of every error about a bad value. A value of a wrong type raises `TypeError`."""


class IllegalAction(RegicideError):
    """The rules do not allow this action now. The message never lists a hand or a pile."""

    reason: Reason
    """What a program should branch on; the message may be reworded."""
    action: "Action"
    """The action that was refused."""

    # The key and the facts let `describe` say the same in another language.
    def __init__(self, key: str, action: "Action", facts: Mapping[str, Any]) -> None:
        seats = {name: seat_label(facts[name]) for name in ("turn", "last_seat") if name in facts}
        super().__init__(REFUSALS[key].format_map({**facts, **seats}))
        self.reason = Reason(key.partition(".")[0])
        self.action = action
        self._key = key
        self._facts = facts

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._key, self.action, self._facts), self.__dict__


class InvalidSetup(RegicideError):
    """Rules out of range, an impossible position, or a seat or move number that does not exist."""


class ParseError(RegicideError):
    """Text that is not a card or a move, or that could be more than one."""

    # The key and the facts let `describe` say the same in another language.
    def __init__(
        self,
        message: str,
        key: str = "",
        facts: Mapping[str, Any] | None = None,
        choices: Iterable[str] = (),
    ) -> None:
        super().__init__(message)
        self.choices = tuple(choices)
        self._key = key
        self._facts = facts or {}


class FormatError(RegicideError):
    """Saved data that is damaged, too large or of a newer format. The message says where."""


class DealError(RegicideError):
    """A dealer answered with something that is not among the request's cards."""


class NeedCard(Exception):
    """A card must be dealt, and neither a seed nor a dealer says which.

    It is no `RegicideError`, so that a handler for bad moves does not swallow it.
    """

    request: "CardRequest"
    """The question to put to whoever holds the real cards."""

    def __init__(self, request: "CardRequest") -> None:
        whose = "" if request.seat is None else f" for {seat_label(request.seat)}"
        super().__init__(
            f"A card is needed from the {request.pile} pile{whose}:"
            " call again with a dealer that supplies it."
        )
        self.request = request

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.request,), self.__dict__


def misreading(key: str, **facts: object) -> ParseError:
    return ParseError(MISREADINGS[key].format_map(facts), key, facts)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def check_type(name: str, value: object, kind: type[T]) -> T:
    """Return `value` if it is a `kind`. A bool is no int here: `seat=True` is a mistake."""
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        article = "an" if kind.__name__[0] in "aeiou" else "a"
        raise wrong_type(name, f"{article} {kind.__name__}", value)
    return value


def check_range(name: str, value: int, low: int, high: int) -> int:
    if type(value) is not int:
        check_type(name, value, int)
    if not low <= value <= high:
        allowed = low if low == high else f"from {low} to {high}"
        shown = value if value.bit_length() <= 64 else "such a long number"
        raise InvalidSetup(f"{name} must be {allowed}, not {shown}")
    return value
