"""`View`: the board and one hand. This module knows nothing of `State`."""

from typing import final

import attrs

from regicide._core.board import Board, PoolCounts
from regicide._core.cards import CardSet, set_of


@final
@attrs.frozen(repr=False, match_args=False)
class View(Board):
    """All that one seat may know, from `observe`. It is safe to send to that player, or a bot."""

    seat: int | None
    """Whose view this is; `None` for a spectator."""
    _hand: int
    _hand_sizes: tuple[int, ...]
    _pools: tuple[PoolCounts, ...]

    @property
    def hand(self) -> CardSet:
        """This seat's cards; empty for a spectator."""
        return set_of(self._hand)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self._hand_sizes

    @property
    def tavern_size(self) -> int:
        """How many cards are left to draw."""
        return sum([in_tavern for _, _, in_tavern in self._pools])

    def _count_pools(self) -> tuple[PoolCounts, ...]:
        return self._pools

    def _acting_hand(self) -> int | None:
        return self._hand if self.seat == self.turn else None

    def __repr__(self) -> str:
        return f"<View seat={self.seat} {self._summary()} hand='{self.hand}'>"
