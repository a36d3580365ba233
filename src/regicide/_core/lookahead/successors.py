"""Every state that an action can lead to, found by playing the real turn in every way."""

from collections.abc import Iterator
from fractions import Fraction

from regicide._checks import check_type
from regicide._core.actions import Action
from regicide._core.engine import check_action
from regicide._core.lookahead.ways import Ways, every_answer
from regicide._core.state import State
from regicide._core.variant_runner import VariantRunner, runner_for
from regicide._errors import RegicideError

_MOST_MERGED = 100_000
_FEW = 1000


def successors(state: State, action: Action) -> Iterator[tuple[State, Fraction]]:
    """Each state that an action can lead to, once, with its exact chance. Added in 1.2.

    It ignores the seed. There can be billions of states, so each is made only when it is asked for.

    >>> state = rg.position(hands=["AD 10C"], enemy="JS", tavern="5H 9H")
    >>> for after, chance in rg.successors(state, rg.Play("AD")):
    ...     print(after.hands[0], chance)
    5H 10C 1/2
    9H 10C 1/2

    Raises:
        IllegalAction: The action is not legal.
        RegicideError: A variant rolls a die, names cards or takes from one pile twice in this move,
            which can go in over 100,000 ways. Several ways may then lead to one state, so all must
            be tried at once.
    """
    check_action(check_type("state", state, State), action)
    return _successors(state, action)


def _successors(state: State, action: Action) -> Iterator[tuple[State, Fraction]]:
    merged: dict[State, Fraction] = {}
    tried = 0
    for after, odds, may_repeat in every_way(state, action):
        if may_repeat:
            tried += 1
            if max(tried, odds) > _MOST_MERGED:
                raise RegicideError(f"this move can go in more than {_MOST_MERGED:,} ways")
            merged[after] = merged.get(after, 0) + Fraction(1, odds)
        else:
            yield after, Fraction(1, odds)
    yield from merged.items()


def every_way(state: State, action: Action) -> Iterator[tuple[State, int, bool]]:
    """Play a legal action once for each way in which the cards can fall.

    Each way gives a state, its chance as one in so many, and whether another way may give it too.
    """
    ways = Ways(every_answer)
    while True:
        runner = runner_for(state, ways.choose, None)
        runner.perform(action)
        # A hook that names cards can undo what chance did, in this way or in another.
        has_named = isinstance(runner, VariantRunner) and runner.named_cards
        may_undo = has_named or (state.rules._hooks.need_views and ways.odds <= _FEW)
        yield runner.freeze(), ways.odds, ways.may_repeat or bool(may_undo)
        if not ways.advance():
            return
