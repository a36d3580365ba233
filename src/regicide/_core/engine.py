"""The heart of the API: list the actions, check one, apply one."""

from __future__ import annotations

from regicide._checks import wrong_type
from regicide._core.actions import Action
from regicide._core.board import Board
from regicide._core.chance import Dealer, chooser
from regicide._core.events import Event
from regicide._core.legality import first_reason, list_actions
from regicide._core.refusals import Reason, refusal
from regicide._core.state import State
from regicide._core.variant_runner import runner_for
from regicide._core.view import View


def legal_actions(state: State | View) -> tuple[Action, ...]:
    """Every action that `apply` accepts now, once each.

    It is empty only when the game is over, or for the view of a seat that is not to act.

    The order is fixed: plays, Jesters (by card, then by seat named), the yield, payments, the
    flip, offers (by name, then by cards, then by seat). Sets of cards are sorted by their highest
    card in card order, then by their next highest, and so on. A set that runs out of cards first
    comes first.

    >>> state = rg.position(hands=["AC 7S"], enemy="JH")
    >>> [str(action) for action in rg.legal_actions(state)]
    ['play AC', 'play 7S', 'play AC 7S', 'flip']
    """
    if not isinstance(state, Board):
        raise _no_board(state)
    return list_actions(state)


def why_illegal(state: State | View, action: Action) -> Reason | None:
    """The first `Reason` for which `apply` would refuse the action, or `None` if it is legal.

    >>> rg.why_illegal(rg.position(hands=["6C 6D"], enemy="JH"), rg.Play("6C 6D"))
    <Reason.COMBO_TOO_HIGH: 'combo_too_high'>
    """
    if not isinstance(state, Board):
        raise _no_board(state)
    return first_reason(state, action)


def check_action(state: State | View, action: Action) -> None:
    """Raise the error that `apply` would raise for an illegal action. Added in 1.3.

    >>> rg.check_action(rg.position(hands=["7C"], enemy="JH"), rg.Play("7C"))

    Raises:
        IllegalAction: `legal_actions` does not list the action.
    """
    if reason := why_illegal(state, action):
        raise refusal(state, action, reason)


def apply(state: State, action: Action, *, dealer: Dealer | None = None) -> State:
    """The state after an action, up to the next decision. The given state is never changed.

    Without a dealer the state's seed chooses the cards, so equal calls give equal results.

    >>> state = rg.position(hands=["7C 10H"], enemy="JH")
    >>> rg.apply(state, rg.Play("7C")).enemy.health
    6

    Raises:
        IllegalAction: `legal_actions` does not list the action. The dealer was not asked.
        DealError: The dealer answered with a card that is not a candidate.
        NeedCard: A card is needed, and there is no seed or the dealer has run out.
    """
    return _run(state, action, dealer, None)


def apply_with_events(
    state: State, action: Action, *, dealer: Dealer | None = None
) -> tuple[State, tuple[Event, ...]]:
    """Like `apply`, but it also returns what happened, in order.

    The events show every card that is drawn, so `redact` them for each player.

    >>> state = rg.position(hands=["7C 10H"], enemy="JH")
    >>> state, events = rg.apply_with_events(state, rg.Play("7C"))
    >>> events[1:]
    (Damaged(amount=14, health=6), Attacked(seat=0, amount=10))
    """
    events: list[Event] = []
    return _run(state, action, dealer, events), tuple(events)


def _run(state: State, action: Action, dealer: Dealer | None, events: list[Event] | None) -> State:
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    if reason := first_reason(state, action):
        raise refusal(state, action, reason)
    runner = runner_for(state, chooser(state.seed, dealer), events)
    runner.perform(action)
    return runner.freeze()


def _no_board(value: object) -> TypeError:
    return wrong_type("state", "a State or a View", value)
