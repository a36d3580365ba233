"""What the functions of the analysis share: their arguments, and the games after each move."""

from collections.abc import Callable, Iterable, Sequence

import regicide as rg
from regicide import _search
from regicide._checks import check_callable, is_int, seed_text, wrong_type
from regicide.bots import Bot, Report, rate_actions

MAX_GAMES = 1_000_000


def seed_of(seed: int | str) -> str:
    """`None` is refused, because equal arguments must give equal results."""
    if not isinstance(seed, str) and not is_int(seed):
        raise wrong_type("seed", "an int or a str", seed)
    return seed_text(seed)


def progress_of(progress: Callable[[int], object] | None) -> Callable[[int], object]:
    if progress is None:
        return lambda _: None
    return check_callable("progress", progress, "a function or None")


def check_legal(view: rg.View, action: rg.Action) -> rg.Action:
    """Raise the `IllegalAction` that `apply` would."""
    if rg.why_illegal(view, action):
        rg.preview(view, action)
    return action


def top_actions(view: rg.View, count: int) -> list[rg.Action]:
    """The moves that force a win, with a flip last, and then those that the expert likes most."""
    forced = [action for action, wins in _search.judge_ending(view).items() if wins]
    forced.sort(key=lambda action: not action.cards)
    return [*dict.fromkeys([*forced, *(action for action, _ in rate_actions(view))])][:count]


def report_of(board: rg.View | rg.State, ends: Iterable[_search.End]) -> Report:
    defeated, unfinished = [0] * (board.enemy_count + 1), 0
    for enemies, is_over in ends:
        defeated[enemies] += 1
        unfinished += not is_over
    return Report(tuple(defeated), unfinished)


def report_of_wins(view: rg.View, games: int) -> Report:
    return Report((*[0] * view.enemy_count, games), 0)


class Choice:
    """The moves of one view, with the games that each has played so far."""

    def __init__(self, guesser: _search.Guesser, view: rg.View) -> None:
        self.view = view
        self.forces = _search.judge_ending(view).get
        """Whether an action forces a win, or `None` if that is not known."""
        self._guesser = guesser
        self._playouts: dict[rg.Action, list[_search.Playout]] = {}
        self._distinct: dict[_search.Playout, _search.Playout] = {}

    def playouts(self, action: rg.Action, games: int) -> list[_search.Playout]:
        """The games of the first guesses. None is played twice, and equal ones share memory."""
        played = self._playouts.setdefault(action, [])
        for playout in self._guesser.play(self.view, action, range(len(played), games)):
            played.append(self._distinct.setdefault(playout, playout))
        return played[:games]

    def wins(self, action: rg.Action, games: int) -> list[bool]:
        if self.forces(action):
            return [True] * games
        enemies = self.view.enemy_count
        return [playout.defeated == enemies for playout in self.playouts(action, games)]

    def chance(self, action: rg.Action, games: int) -> float:
        return sum(self.wins(action, games)) / games

    def report(self, action: rg.Action, games: int) -> Report:
        if self.forces(action):
            return report_of_wins(self.view, games)
        return report_of(self.view, ((p.defeated, p.is_over) for p in self.playouts(action, games)))

    def ranked(self, actions: Iterable[rg.Action], games: int) -> list[tuple[rg.Action, Report]]:
        """Each action with its report, the best first. Equals keep their order."""

        def rank(pair: tuple[rg.Action, Report]) -> tuple[float, ...]:
            action, report = pair
            is_flip = isinstance(action, rg.FlipJester)
            return -report.wins, -report.mean_defeated, not self.forces(action), is_flip

        return sorted([(action, self.report(action, games)) for action in actions], key=rank)


def choice_among(
    view: rg.View, actions: Sequence[rg.Action], bots: Sequence[Bot], seed: str, games: int
) -> Choice:
    """A `Choice` that is ready to play so many games after each of the actions."""
    forces = _search.judge_ending(view).get
    return Choice(
        _search.Guesser([view], bots, seed, sum(games for a in actions if not forces(a))), view
    )
