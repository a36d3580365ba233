"""`State`: the board, the hands, the Tavern and the seed."""

from typing import Any, final

import attrs

from regicide._core.board import Board, PoolCounts
from regicide._core.cards import CardSet, set_of
from regicide._core.drafts import draft_class, filled
from regicide._core.view import View, make_view


@final
@attrs.frozen(repr=False, match_args=False)
class State(Board):
    """A whole game at one moment, from `new_game`, `position` or `apply`.

    Keep it secret, because it holds every hand and the seed. Give each player
    `observe(state, seat)` instead.
    """

    seed: str | None
    """Chooses the cards when no dealer is given. Whoever knows it knows every card to come."""
    _hands: tuple[int, ...]
    _tavern: tuple[int, ...]
    # What is left of each layer, in the Tavern or in hands. Sorted, so that equal states are equal.
    _pools: tuple[int, ...]
    # How many layers have gone under the Tavern. Each is dealt by the shuffle with its number.
    _heals: int
    # How often the cards were dealt again, and how many random discards and dice there have been.
    # Only variants cause these, and each has a shuffle of its own.
    _redeals: int = attrs.field(default=0, kw_only=True)
    _random_discards: int = attrs.field(default=0, kw_only=True)
    _rolls: int = attrs.field(default=0, kw_only=True)
    # The numbers of the layers that a variant has taken out from under others, highest first.
    _gaps: tuple[int, ...] = attrs.field(default=(), kw_only=True)

    def __attrs_post_init__(self) -> None:
        from regicide._core.soundness import check_evolved  # it needs this module

        check_evolved(self)

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """Each seat's cards."""
        return tuple(map(set_of, self._hands))

    @property
    def tavern(self) -> tuple[CardSet, ...]:
        """The Tavern's layers, top first. No layer is empty, and a layer's cards have no order."""
        return tuple(map(set_of, self._tavern))

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(map(int.bit_count, self._hands))

    @property
    def tavern_size(self) -> int:
        """How many cards are left to draw."""
        return sum(self._tavern).bit_count()

    def _count_pools(self) -> tuple[PoolCounts, ...]:
        hands, tavern = self._hands, sum(self._tavern)
        pools = [pool for layer in self._tavern for pool in self._pools if pool & layer]
        if len(pools) < len(self._pools):
            drawn = [pool for pool in self._pools if not pool & tavern]
            pools += sorted(drawn, key=lambda pool: pool & -pool)
        counts = []
        for pool in pools:
            in_hands = tuple([(pool & hand).bit_count() for hand in hands])
            counts.append((pool, in_hands, (pool & tavern).bit_count()))
        return tuple(counts)

    def _acting_hand(self) -> int:
        return self._hands[self.turn]

    def _acting_view(self) -> View:
        return self._view_of(self.turn)

    def _view_of(self, seat: int | None) -> View:
        hand = 0 if seat is None else self._hands[seat]
        return make_view(self, seat, hand, self.hand_sizes, self._count_pools())

    def __repr__(self) -> str:
        return f"<State {self._summary()} hands={[str(hand) for hand in self.hands]}>"


def make_state(**fields: Any) -> State:
    """A state with no checks. Sets of cards are masks, and a pile or a count left out is empty."""
    return filled(State, _EMPTY | fields)


StateDraft = draft_class(State)
_EMPTY = {
    **dict.fromkeys(["outcome", "enemy", "seed"]),
    **dict.fromkeys(["table", "memory", "aside", "hands", "tavern", "pools", "gaps"], ()),
    **dict.fromkeys(["discard", "heals", "redeals", "random_discards", "rolls"], 0),
}
