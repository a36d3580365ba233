"""What a simulation found."""

import math
from typing import final

import attrs

_Z_95 = 1.959963984540054


@final
@attrs.frozen
class Report:
    """Counts over the games of `simulate`, and what follows from them."""

    defeated: tuple[int, ...]
    """13 counts: the games that ended with 0, 1, … 12 enemies defeated."""
    unfinished: int
    """The games stopped at `max_moves`. They count everywhere else, as games not won."""

    @property
    def games(self) -> int:
        """How many were played, the unfinished ones too."""
        return sum(self.defeated)

    @property
    def wins(self) -> int:
        """The games in which all twelve enemies fell."""
        return self.defeated[-1]

    @property
    def win_rate(self) -> float:
        """From 0 to 1."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate, low end first."""
        centre = self.wins + _Z_95**2 / 2
        spread = _Z_95 * math.sqrt(self.wins * (1 - self.win_rate) + _Z_95**2 / 4)
        scale = self.games + _Z_95**2
        # The ends are exact where rounding would leave the rate itself outside.
        low = (centre - spread) / scale if self.wins else 0.0
        return low, (centre + spread) / scale if self.wins < self.games else 1.0

    @property
    def mean_defeated(self) -> float:
        """Enemies a game. It tells weak bots apart, where win rates are all 0."""
        return sum(enemies * count for enemies, count in enumerate(self.defeated)) / self.games
