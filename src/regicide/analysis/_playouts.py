"""What the functions of the analysis share: their arguments, and the games after each move."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from numbers import Real

import regicide as rg
from regicide import _search
from regicide._checks import check_callable, check_range, is_int, seed_text, wrong_type
from regicide.analysis._facts import preview
from regicide.bots import Bot, Report, rate_actions
from regicide.bots._basic import seat_bots
from regicide.bots._simulate import report_of

_MAX_GAMES = 1_000_000
# A move that is better by less than this counts as no better.
WORTH_TELLING = 0.05
# How many standard errors make it clear that one move is better.
_CLEAR = 2.0


class Deadline:
    """The moment at which a call stops playing games. With `None`, it never comes."""

    def __init__(self, seconds: float | None) -> None:
        if isinstance(seconds, bool) or not isinstance(seconds, Real | None):
            raise wrong_type("seconds", "a number or None", seconds)
        if seconds is not None and not seconds >= 0:  # NaN is refused too
            raise rg.InvalidSetup(f"seconds must be at least 0, not {seconds}")
        self._end = time.monotonic() + (math.inf if seconds is None else seconds)

    @property
    def has_passed(self) -> bool:
        return time.monotonic() >= self._end

    def after_share(self, share: float) -> "Deadline":
        """The moment at which this share of the time that is left has passed."""
        return Deadline(min(share, 1) * max(self._end - time.monotonic(), 0))


class Job:
    """The checked arguments that say how a call plays its games."""

    def __init__(
        self,
        players: int,
        games: int,
        seed: int | str,
        bot: Bot | Sequence[Bot],
        seconds: float | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        self.games = check_range("games", games, 1, _MAX_GAMES)
        if not (isinstance(seed, str) or is_int(seed)):  # None would give other results each time
            raise wrong_type("seed", "an int or a str", seed)
        self.seed, self.bots = seed_text(seed), seat_bots(bot, players)
        self.deadline, self._seconds = Deadline(seconds), seconds
        progress = (lambda _: None) if progress is None else progress
        self.progress = check_callable("progress", progress, "a function or None")

    def guesser(self, views: Sequence[rg.View], moves: float) -> _search.Guesser:
        """Get ready to play the games after about this many moves of each view."""
        return _search.Guesser(views, self.bots, self.seed, moves * self.games, self._seconds)

    def playouts(self, view: rg.View, actions: Iterable[rg.Action]) -> "Playouts":
        forces = _search.judge_ending(view).get
        return Playouts(self.guesser([view], sum(not forces(a) for a in actions)), view)


def top_actions(view: rg.View) -> list[rg.Action]:
    """The moves that force a win, with a flip last, and then those that the expert likes most."""
    forced = [action for action, wins in _search.judge_ending(view).items() if wins]
    forced.sort(key=lambda action: not action.cards)
    return [*dict.fromkeys([*forced, *(action for action, _ in rate_actions(view))])]


class Playouts:
    """The games that have been played so far after each move of one view."""

    def __init__(self, guesser: _search.Guesser, view: rg.View) -> None:
        self.view = view
        self.forces = _search.judge_ending(view).get
        """Whether an action forces a win, or `None` if that is not known."""
        self._guesser = guesser
        self._played: dict[rg.Action, list[_search.Playout]] = {}
        self._distinct: dict[_search.Playout, _search.Playout] = {}

    def after(self, action: rg.Action, games: int) -> list[_search.Playout]:
        """The games of the first guesses. None is played twice, and equal ones share memory."""
        played = self._played.setdefault(action, [])
        for playout in self._guesser.play(self.view, action, range(len(played), games)):
            played.append(self._distinct.setdefault(playout, playout))
        return played[:games]

    def play_until(self, deadline: Deadline, actions: Iterable[rg.Action], games: int) -> int:
        """Play the same guesses after each action, and return how many: from 1 to `games`."""
        unforced = [action for action in actions if not self.forces(action)]
        done = min((len(self._played.get(action, ())) for action in unforced), default=games)
        while done < games and not (done and deadline.has_passed):
            done = min(done + 1 + done // 16, games)
            for action in unforced:
                self.after(action, done)
        return done

    def wins(self, action: rg.Action, games: int) -> list[bool]:
        if self.forces(action):
            return [True] * games
        enemies = self.view.enemy_count
        return [playout.defeated == enemies for playout in self.after(action, games)]

    def chance(self, action: rg.Action, games: int) -> float:
        return sum(self.wins(action, games)) / games

    def gap(self, action: rg.Action, other: rg.Action, games: int) -> tuple[float, float]:
        """How much more often the action wins than the other, and the standard error of that.

        This is Bonett and Price's estimate for paired results. It adds one game that only the
        first move wins and one that only the second wins, so a few games never look like proof.
        """
        pairs = list(zip(self.wins(action, games), self.wins(other, games), strict=True))
        gained = (pairs.count((True, False)) + 1) / (games + 2)
        lost = (pairs.count((False, True)) + 1) / (games + 2)
        size = gained - lost
        return size, math.sqrt((gained + lost - size * size) / (games + 2))

    def is_better(self, action: rg.Action, other: rg.Action, games: int) -> bool:
        size, error = self.gap(action, other, games)
        is_clear = size >= max(WORTH_TELLING, _CLEAR * error)
        return is_clear or self.is_surely_better(action, other, games)

    def is_surely_better(self, action: rg.Action, other: rg.Action, games: int) -> bool:
        """Whether it needs no statistics: the other loses for certain, or gives up a sure win."""
        if self.forces(action) and self.forces(other) is False:
            return self.chance(other, games) < 1
        return self.chance(action, games) > 0 and preview(self.view, other).doomed

    def report(self, action: rg.Action, games: int) -> Report:
        enemies = self.view.enemy_count
        if self.forces(action):
            return report_of(enemies, [(enemies, True)] * games)
        return report_of(enemies, ((p.defeated, p.is_over) for p in self.after(action, games)))

    def ranked(self, actions: Iterable[rg.Action], games: int) -> list[tuple[rg.Action, Report]]:
        """Each action with its report, the best first. Equals keep their order."""

        def rank(pair: tuple[rg.Action, Report]) -> tuple[float, ...]:
            action, report = pair
            is_flip = isinstance(action, rg.FlipJester)
            return -report.wins, -report.mean_defeated, not self.forces(action), is_flip

        return sorted([(action, self.report(action, games)) for action in actions], key=rank)
