"""The heart of the API: list the actions, check one, apply one."""

from regicide._core.actions import Action
from regicide._core.board import Board
from regicide._core.chance import Dealer
from regicide._core.errors import Reason, wrong_type
from regicide._core.events import Event
from regicide._core.legality import check_action, list_actions, refusal
from regicide._core.state import State
from regicide._core.turn import Turn
from regicide._core.view import View


def legal_actions(state: State | View) -> tuple[Action, ...]:
    """Every action that `apply` accepts now, once each.

    It is empty just when the game is over or, for a view, when another seat is to act.

    The order is fixed: plays, Jesters (by card, then by seat named), the yield, payments, the
    flip. Plays and payments are sorted by their highest card in card order, then by their next
    highest, and so on; a set that has run out of cards comes first.
    """
    if not isinstance(state, Board):
        raise _no_board(state)
    return list_actions(state)


def why_illegal(state: State | View, action: Action) -> Reason | None:
    """The first `Reason` for which `apply` would refuse the action, or `None` if it is legal."""
    if not isinstance(state, Board):
        raise _no_board(state)
    return check_action(state, action)


def apply(state: State, action: Action, *, dealer: Dealer | None = None) -> State:
    """The state after an action, up to the next decision. The given state is never changed.

    Without a dealer the state's seed chooses the cards, so equal calls give equal results.

    Raises:
        IllegalAction: `legal_actions` does not list the action. The dealer was not asked.
        DealError: The dealer answered with a card that is not a candidate.
        NeedCard: A card is needed, and there is no seed or the dealer has run out.
    """
    return _run(state, action, dealer, None)


def apply_with_events(
    state: State, action: Action, *, dealer: Dealer | None = None
) -> tuple[State, tuple[Event, ...]]:
    """Like `apply`, and also what happened, in order. `redact` the events for each player."""
    events: list[Event] = []
    return _run(state, action, dealer, events), tuple(events)


def _run(state: State, action: Action, dealer: Dealer | None, events: list[Event] | None) -> State:
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    if reason := check_action(state, action):
        raise refusal(state, action, reason)
    turn = Turn(state, dealer, events)
    turn.perform(action)
    return turn.freeze()


def _no_board(value: object) -> TypeError:
    return wrong_type("state", "a State or a View", value)
