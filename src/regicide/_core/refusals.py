"""How an illegal action is refused: the reasons, and the error with its sentence."""

from enum import StrEnum, auto
from typing import Any

from regicide._core.actions import Action
from regicide._core.board import DISCARD, Board
from regicide._core.cards import DECK, ROYALS, Card, set_of
from regicide._core.hooks import words_of
from regicide._core.rules import worth
from regicide._core.variant import Variant
from regicide._errors import RegicideError
from regicide._languages.messages import Message


class Reason(StrEnum):
    """Why an action is illegal. If several reasons apply, the first in this order is given.

    Later releases may add members.
    """

    STALE = auto()
    """The game has moved on since the sender chose the action."""
    GAME_OVER = auto()
    """The game has been won or lost."""
    NOT_YOUR_TURN = auto()
    """Another seat is to act."""
    WRONG_PHASE = auto()
    """A payment when nothing is owed, or a play or a yield when a payment is owed."""
    NO_CARDS = auto()
    """A play or a payment of the empty set."""
    NOT_IN_HAND = auto()
    """The action names a card that the player does not hold."""
    NOT_A_JESTER = auto()
    """`PlayJester` with an ordinary card."""
    NO_SUCH_SEAT = auto()
    """A Jester names a seat that is not at the table."""
    JESTER_ALONE = auto()
    """A Jester inside `Play`. A Jester is played with `PlayJester`."""
    COMPANION_PAIRS_ONLY = auto()
    """An Ace among three or more cards."""
    COMPANION_TOO_HIGH = auto()
    """An Ace with a card whose rank is above `Rules.companion_limit`. Added in 1.1."""
    MIXED_RANKS = auto()
    """Cards of different ranks, none of them an Ace."""
    COMBO_TOO_HIGH = auto()
    """A combo worth more than the limit, or royals together."""
    YIELD_BARRED = auto()
    """Every other player has just yielded, the game is solo, or `Rules.no_yield` is on."""
    NO_FLIPS_LEFT = auto()
    """No Jester is set aside: they are used up, or the game is not solo."""
    PAYS_TOO_LITTLE = auto()
    """The cards do not cover the attack."""
    PAYS_TOO_MUCH = auto()
    """The cards cover the attack even without the highest of them."""
    NOT_OFFERED = auto()
    """A `Use` that no variant offers now. Added in 1.3."""
    FORBIDDEN = auto()
    """A variant bars the action, and the message gives its rule. Added in 1.2."""


class IllegalAction(RegicideError):
    """The rules do not allow this action now. The message never lists a hand or a pile."""

    reason: Reason
    """Why it is illegal. A program should test this, because the message may be reworded."""
    action: Action
    """The action that was refused."""

    def __init__(self, reason: Reason, action: Action, message: Message) -> None:
        super().__init__(message.in_english())
        self.reason = reason
        self.action = action
        self._message = message

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.reason, self.action, self._message), self.__dict__


def refusal(board: Board, action: Action, reason: Reason, key: str | None = None) -> IllegalAction:
    """The error for a reason, with the numbers that explain it.

    It mentions no card that the action does not name. `key` chooses another sentence than the
    reason's usual one.
    """
    cards = action._mask
    facts = {
        "turn": board.turn,
        "last_seat": board.players - 1,
        "cards": set_of(cards),
        "worth": worth(cards, board.rules),
        "owed": board.enemy.attack if board.enemy else 0,
        "combo_limit": board.rules.combo_limit,
    }
    # With any other reason the sender may not own the hand, and could use this fact to probe it.
    if reason is Reason.NOT_IN_HAND:
        facts["missing"] = set_of(cards & ~(board._acting_hand() or 0))
    if reason is Reason.COMPANION_TOO_HIGH:
        facts["card"] = DECK[cards.bit_length() - 1]
    if reason is Reason.FORBIDDEN and (variant := board.rules._hooks.forbidder(board, action)):
        enemy = board.enemy.card if board.enemy else None
        return IllegalAction(reason, action, forbidden_by(variant, enemy, "en"))
    return IllegalAction(reason, action, Message(key or _sentence(board, cards, reason), facts))


def forbidden_by(variant: Variant, enemy: Card | None, lang: str) -> Message:
    """The refusal that quotes what the variant gives this enemy, or else its rule."""
    ability = words_of(variant, "ability_of", enemy, lang) if enemy else ""
    rule = ability or words_of(variant, "describe", lang)
    key = "refusal.forbidden.ability" if ability else "refusal.forbidden.rule"
    return Message(key, {"rule": rule, "variant": variant, "enemy": enemy})


def _sentence(board: Board, cards: int, reason: Reason) -> str:
    """The key of the sentence that explains this case best."""
    match reason:
        case Reason.WRONG_PHASE if board.phase is DISCARD:
            return "refusal.wrong_phase.owing"
        case Reason.COMPANION_TOO_HIGH if not board.rules.companion_limit:
            return "refusal.companion_too_high.any"
        case Reason.COMBO_TOO_HIGH if cards & ROYALS:
            return "refusal.combo_too_high.royals"
        case Reason.YIELD_BARRED if board.rules.no_yield:
            return "refusal.yield_barred.always"
        case Reason.YIELD_BARRED if board.players == 1:
            return "refusal.yield_barred.solo"
        case Reason.NO_FLIPS_LEFT if board.players == 1:
            return "refusal.no_flips_left.solo"
    return f"refusal.{reason}"
