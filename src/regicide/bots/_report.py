"""What a simulation found."""

import math
from typing import final

import attrs

from regicide._checks import check_type

_Z_95 = 1.959963984540054


@final
@attrs.frozen
class Report:
    """The results of many games: how they ended, the win rate, and how precise that is."""

    defeated: tuple[int, ...]
    """How many games ended with 0, 1, … enemies defeated: `enemy_count + 1` counts, usually 13."""
    unfinished: int
    """How many games were stopped at `max_moves`. The other figures count them as not won."""

    @property
    def games(self) -> int:
        """How many games were played, including the unfinished ones."""
        return sum(self.defeated)

    @property
    def wins(self) -> int:
        """The games in which all the enemies fell."""
        return self.defeated[-1]

    @property
    def win_rate(self) -> float:
        """The share of the games that were won, from 0 to 1."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate, low end first."""
        centre = self.wins + _Z_95**2 / 2
        spread = _Z_95 * math.sqrt(self.wins * (1 - self.win_rate) + _Z_95**2 / 4)
        scale = self.games + _Z_95**2
        # At 0% and 100% the end is set exactly, or rounding could leave the rate outside.
        low = (centre - spread) / scale if self.wins else 0.0
        return low, (centre + spread) / scale if self.wins < self.games else 1.0

    def difference_interval(self, other: "Report") -> tuple[float, float]:
        """The 95% interval of `self.win_rate - other.win_rate`, low end first.

        If it does not contain 0, the two win rates probably do differ. It is Newcombe's interval,
        which treats the reports as independent, so it is a little wide if they share their deals.
        Added in 1.1.

        >>> from regicide.bots import Report
        >>> easy, hard = (Report((100 - wins, *[0] * 11, wins), 0) for wins in (70, 50))
        >>> [round(end, 2) for end in easy.difference_interval(hard)]
        [0.06, 0.33]
        """
        check_type("other", other, Report)
        (low, high), (other_low, other_high) = self.interval, other.interval
        rate, other_rate = self.win_rate, other.win_rate
        below = math.sqrt((rate - low) ** 2 + (other_high - other_rate) ** 2)
        above = math.sqrt((high - rate) ** 2 + (other_rate - other_low) ** 2)
        return rate - other_rate - below, rate - other_rate + above

    @property
    def mean_defeated(self) -> float:
        """The mean number of enemies defeated in a game. It can compare bots that never win."""
        return sum(enemies * count for enemies, count in enumerate(self.defeated)) / self.games
