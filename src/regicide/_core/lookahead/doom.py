"""Whether a move is certain to lose, at once or before another card is played."""

from regicide._core.actions import Action, Play, PlayJester
from regicide._core.board import DISCARD, Outcome
from regicide._core.events import Played
from regicide._core.legality import list_actions
from regicide._core.lookahead.cases import Cases, in_every_case
from regicide._core.rules import worth
from regicide._core.state import State
from regicide._core.turn import TurnRunner
from regicide._core.variant_runner import VariantRunner
from regicide._core.view import View

# After this many moves with no card played, we take it that the players can go on for ever.
_MOST_MOVES = 24


def fate(view: View, action: Action) -> tuple[bool, bool]:
    """`Preview.loses` and `Preview.doomed`, for a legal action of the seat whose view this is."""

    def is_lost_within(moves: int) -> bool:
        def is_lost(cases: Cases, start: State) -> bool:
            dead_ends: set[State] = set()
            afters = cases.play(start, action)
            return not any(_goes_on(cases, after, moves, dead_ends) for after in afters)

        return in_every_case(view, is_lost)

    is_doomed = is_lost_within(_MOST_MOVES)
    return is_doomed and is_lost_within(0), is_doomed


def _goes_on(cases: Cases, runner: TurnRunner, moves: int, dead_ends: set[State]) -> bool:
    """Whether some choices lead to a win, to one more card played, or to this many more moves."""
    if runner.outcome is not None:
        return runner.outcome is Outcome.WON
    if not moves or keeps_a_card(runner):
        return True
    if (state := runner.freeze()) in dead_ends:
        return False
    actions = list_actions(runner.acting_view() if isinstance(runner, VariantRunner) else state)
    if any(isinstance(action, Play | PlayJester) for action in actions):
        return True
    for action in actions:
        for after in cases.play(state, action, runner):
            has_played = Played in map(type, after.events or ())
            if has_played or _goes_on(cases, after, moves - 1, dead_ends):
                return True
    dead_ends.add(state)
    return False


def keeps_a_card(runner: TurnRunner) -> bool:
    """A quick test that is nearly always true: the next player at step 1 can play a card."""
    hooks, hand = runner.rules._hooks, runner.hands[runner.seat]
    if runner.outcome or hooks.can_forbid_every_action or hooks.offers or hooks.users["on_turn"]:
        return False
    if runner.phase is not DISCARD:
        return bool(hand)
    if len(runner.hands) > 1:
        return bool(runner.hands[(runner.seat + 1) % len(runner.hands)])
    return worth(hand & (hand - 1), runner.rules) >= runner.enemy.attack
