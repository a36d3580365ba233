"""`View`: the board and one hand. This module knows nothing of `State`."""

from typing import final

import attrs

from regicide._core.board import Board, PoolCounts
from regicide._core.cards import CardSet, set_of
from regicide._core.drafts import draft_class


@final
@attrs.frozen(repr=False, match_args=False)
class View(Board):
    """All that one seat may know, from `observe`. It is safe to send to that player, or a bot."""

    seat: int | None
    """Whose view this is; `None` for a spectator."""
    _hand: int
    _hand_sizes: tuple[int, ...]
    _pools: tuple[PoolCounts, ...]
    guessed: bool = attrs.field(default=False, eq=False, kw_only=True)
    """Whether `discard` and `pools` are only one possibility, which must not be shown as a fact.

    That is so in a tracker's view after a heal that took part of the discard pile. It does not
    count when views are compared. Added in 1.2.
    """

    def __attrs_post_init__(self) -> None:
        from regicide._core.soundness import check_evolved  # it needs this module

        check_evolved(self)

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

    def _acting_view(self) -> "View":
        return self

    def __repr__(self) -> str:
        return f"<View seat={self.seat} {self._summary()} hand='{self.hand}'>"


def make_view(
    board: Board,
    seat: int | None,
    hand: int,
    hand_sizes: tuple[int, ...],
    pools: tuple[PoolCounts, ...],
) -> View:
    """A view of a board, with no checks."""
    draft = board._copy_to(_Draft())
    draft.seat = seat
    draft._hand = hand
    draft._hand_sizes = hand_sizes
    draft._pools = pools
    draft.guessed = False
    draft.__class__ = View
    return draft  # type: ignore[no-any-return]


_Draft = draft_class(View)
