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
    guessed: bool = attrs.field(default=False, kw_only=True)
    """Whether `discard` and `pools` are only one possibility, which must not be shown as a fact.

    That is so in a tracker's view after a heal that took part of the discard pile. Added in 1.2.
    """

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
    """A view of a board, with no checks. Writing to the slots is the fastest way to fill it."""
    view = object.__new__(View)
    _set_rules(view, board.rules)
    _set_turn(view, board.turn)
    _set_phase(view, board.phase)
    _set_outcome(view, board.outcome)
    _set_enemy(view, board.enemy)
    _set_yielded(view, board.yielded)
    _set_flips_left(view, board.flips_left)
    _set_castle(view, board._castle)
    _set_table(view, board._table)
    _set_discard(view, board._discard)
    _set_memory(view, board._memory)
    _set_seat(view, seat)
    _set_hand(view, hand)
    _set_hand_sizes(view, hand_sizes)
    _set_pools(view, pools)
    _set_guessed(view, False)
    return view


(
    _set_rules,
    _set_turn,
    _set_phase,
    _set_outcome,
    _set_enemy,
    _set_yielded,
    _set_flips_left,
    _set_castle,
    _set_table,
    _set_discard,
    _set_memory,
    _set_seat,
    _set_hand,
    _set_hand_sizes,
    _set_pools,
    _set_guessed,
) = [getattr(View, field.name).__set__ for field in attrs.fields(View)]
