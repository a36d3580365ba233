"""`State`: the board, the hands, the Tavern and the seed."""

from typing import final

import attrs

from regicide._core.board import Board, Outcome, Phase, PoolCounts
from regicide._core.cards import CardSet, set_of
from regicide._core.enemy import Enemy
from regicide._core.rules import Rules


@final
@attrs.frozen(init=False, repr=False, match_args=False)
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
    # How many layers Hearts have made. Each is dealt by a shuffle of its own.
    _heals: int

    # Every move makes a state. Writing to the slots directly takes half the time of the
    # constructor that attrs would generate for a frozen class.
    def __init__(
        self,
        rules: Rules,
        turn: int,
        phase: Phase,
        outcome: Outcome | None,
        enemy: Enemy | None,
        yielded: tuple[bool, ...],
        flips_left: int,
        castle: int,
        table: tuple[int, ...],
        discard: int,
        seed: str | None,
        hands: tuple[int, ...],
        tavern: tuple[int, ...],
        pools: tuple[int, ...],
        heals: int,
    ) -> None:
        _set_rules(self, rules)
        _set_turn(self, turn)
        _set_phase(self, phase)
        _set_outcome(self, outcome)
        _set_enemy(self, enemy)
        _set_yielded(self, yielded)
        _set_flips_left(self, flips_left)
        _set_castle(self, castle)
        _set_table(self, table)
        _set_discard(self, discard)
        _set_seed(self, seed)
        _set_hands(self, hands)
        _set_tavern(self, tavern)
        _set_pools(self, pools)
        _set_heals(self, heals)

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

    def __repr__(self) -> str:
        return f"<State {self._summary()} hands={[str(hand) for hand in self.hands]}>"


_SETTERS = {field.alias: getattr(State, field.name).__set__ for field in attrs.fields(State)}
_set_rules = _SETTERS["rules"]
_set_turn = _SETTERS["turn"]
_set_phase = _SETTERS["phase"]
_set_outcome = _SETTERS["outcome"]
_set_enemy = _SETTERS["enemy"]
_set_yielded = _SETTERS["yielded"]
_set_flips_left = _SETTERS["flips_left"]
_set_castle = _SETTERS["castle"]
_set_table = _SETTERS["table"]
_set_discard = _SETTERS["discard"]
_set_seed = _SETTERS["seed"]
_set_hands = _SETTERS["hands"]
_set_tavern = _SETTERS["tavern"]
_set_pools = _SETTERS["pools"]
_set_heals = _SETTERS["heals"]


def heals_in(state: State) -> int:
    """How many heals the game has had. A saved state needs this to deal the same cards later."""
    return state._heals
