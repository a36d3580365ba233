"""Endings that are judged exactly."""

import regicide as rg
from regicide import _search
from regicide._checks import check_range, check_type

MAX_PLAYS = 20
MAX_POSITIONS = 1_000_000


def forced_wins(state: rg.State, *, plays: int = 4) -> tuple[tuple[rg.Action, int], ...]:
    """Each action after which the game can be won whatever is drawn, quickest first.

    An action comes with the fewest plays that its win needs. Only `Play` and `PlayJester` count
    as plays, this action included. The search sees every hand, as a puzzle does, and never the
    seed. Added in 1.2.

    >>> from regicide.analysis import forced_wins
    >>> state = rg.position(hands=["10S 10C 10H"], enemy="KD", damage=10, castle="", flips_left=0)
    >>> forced_wins(state)
    ((Play('10S'), 2),)

    Args:
        state: Any state. If its game is over, it has no action, so the result is empty.
        plays: The most plays that a win may take: 1 to 20.

    Raises:
        InvalidSetup: `plays` is out of range.
        RegicideError: The search passed 1,000,000 positions. It never gives a partial answer.
            A position counts as five, unless a solo player fights the last enemy and no variant
            acts during play.
    """
    check_type("state", state, rg.State, "a view hides the other hands")
    found = _search.forced_wins(state, check_range("plays", plays, 1, MAX_PLAYS), MAX_POSITIONS)
    if found is None:
        raise rg.RegicideError(
            f"the search for forced wins passed its limit of {MAX_POSITIONS:,} positions:"
            " try fewer plays, or use analyze"
        )
    return tuple(found.items())
