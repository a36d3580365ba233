"""Whether one report fits what is known, and why it does not."""

from regicide._core.actions import Action
from regicide._core.board import Outcome
from regicide._core.cards import JESTERS, Card
from regicide._core.legality import first_reason
from regicide._core.lookahead.preview import preview
from regicide._core.refusals import IllegalAction, Reason, refusal
from regicide._core.state import State
from regicide._errors import DealError, translatable
from regicide._languages.messages import Message
from regicide._tracking.knowledge import Knowledge


def best_guess(known: Knowledge) -> State:
    """A state that fits what is known, and that is overwhelmed only if every such state is."""
    state = known.guess()
    return known.with_best_hand().guess() if state.outcome is Outcome.OVERWHELMED else state


def is_doomed(known: Knowledge, action: Action) -> bool:
    """Whether an action is doomed even with the best hand. A draw from a guess proves nothing."""
    seen = preview(state := known.with_best_hand().guess(), action)
    return seen.doomed and (known.is_sure or not (any(seen.drawn) or state.flips_left))


def drawn(seat: int | None, enemies: int, known: Knowledge, card: Card) -> Knowledge:
    """The knowledge once the own seat is told to have drawn a card."""
    if seat is None or not (holding := known.with_card(seat, card._bit)):
        key, facts = _why_not_needed(known, enemies, seat, card)
        raise translatable(DealError, key, **facts)
    return holding


def checked(own_seat: int | None, known: Knowledge, action: Action) -> Knowledge:
    """The knowledge once the cards of an action are seen, if the action is legal."""
    state = best_guess(known)
    reason = first_reason(state, action)
    if state.turn != own_seat and reason not in (Reason.GAME_OVER, Reason.WRONG_PHASE):
        known = shown(own_seat, known, action)
        state = best_guess(known)
        if state.is_over:  # with these cards in it, the hand cannot pay at all
            raise refusal(state, action, Reason.PAYS_TOO_LITTLE)
        reason = first_reason(state, action)
    if reason:
        raise refusal(state, action, reason)
    return known


def shown(own_seat: int | None, known: Knowledge, action: Action) -> Knowledge:
    """The knowledge once the seat to act is seen to hold the cards of an action."""
    seat = known.board.turn
    size = known.board.hand_sizes[seat]
    if len(action.cards) > size:
        message = Message("report.too_many", {"seat": seat, "count": size})
        raise IllegalAction(Reason.NOT_IN_HAND, action, message)
    for card in action.cards:
        holding = known.with_card(seat, card._bit)
        if holding is None:
            raise IllegalAction(Reason.NOT_IN_HAND, action, _why_not(known, own_seat, seat, card))
        known = holding
    return known


def _why_not(known: Knowledge, own_seat: int | None, seat: int, card: Card) -> Message:
    """Why a card cannot be one of a seat's unseen cards."""
    board, bit = known.board, card._bit
    if bit & JESTERS and board.rules.jesters[board.players - 1] == 2:
        key = "report.no_jester"
    elif board.enemy and card == board.enemy.card:
        key = "report.enemy"
    elif bit & board._castle:
        key = "report.castle"
    elif bit & sum(board._table):
        key = "report.table"
    elif own_seat is not None and bit & known.hands[own_seat]:
        key, seat = "report.own_hand", own_seat
    elif known.must_be_discarded(bit):
        key = "report.discard"
    elif bit & (sum(board._pools) | board._discard):
        key = "report.not_drawn"
    else:
        key = "report.not_in_game"
    return Message(key, {"card": card, "seat": seat})


def _why_not_needed(known: Knowledge, enemies: int, seat: int | None, card: Card) -> Message:
    """Why a card that was told is neither the new enemy nor a card that the own seat drew."""
    if seat is not None and (known.candidates_for(seat) or card._bit & known.hands[seat]):
        return _why_not(known, seat, seat, card)
    return Message("report.not_next_enemy" if enemies else "report.not_needed", {"card": card})
