"""What everyone sees: the part that `State` and `View` have in common."""

from abc import abstractmethod
from collections.abc import Mapping
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias, TypeVar, final

import attrs

from regicide._checks import check_range, check_type
from regicide._core.actions import NAME, NAME_RULE
from regicide._core.cards import ALL_CARDS, CardSet, set_of
from regicide._core.enemy import Enemy
from regicide._core.notebook import picture
from regicide._core.rules import Rules
from regicide._errors import InvalidSetup
from regicide._languages.messages import quote

if TYPE_CHECKING:
    from regicide._core.view import View

V = TypeVar("V")

MAX_MEMORY_KEYS = MAX_KEY_LENGTH = 100
_MAX_REMEMBERED = 2**53 - 1  # JSON loses the digits of any greater number
PLACES = ("hand", "discard", "top", "bottom")
"""Where a variant can move a card, besides the piles that it names itself."""


class Phase(StrEnum):
    """What the seat to act has to decide."""

    PLAY = auto()
    """Step 1: play or yield."""
    DISCARD = auto()
    """Step 4: pay for the enemy's attack."""
    OVER = auto()
    """Nothing: see `outcome`."""


# Python 3.11 takes several times longer to find a member on its enum than a name in a module.
PLAY, DISCARD, OVER = Phase


class Outcome(StrEnum):
    """How a game ended, for all its players together."""

    WON = auto()
    """The last enemy was defeated."""
    OVERWHELMED = auto()
    """A player's whole hand could not pay for an attack."""
    STUCK = auto()
    """A player could neither play nor yield."""


class Medal(StrEnum):
    """The grade of a solo win, by the Jesters that were flipped."""

    GOLD = auto()
    """None was flipped."""
    SILVER = auto()
    """One was flipped."""
    BRONZE = auto()
    """Two or more were flipped."""


@final
@attrs.frozen
class Pool:
    """What card counting tells about one layer of the Tavern: its cards, and where they are."""

    cards: CardSet
    """The layer's cards that are still in the Tavern or in a hand."""
    in_hands: tuple[int, ...]
    """How many of them each seat holds."""
    in_tavern: int
    """How many of them have not been drawn."""


# A `Pool` as plain numbers, which cost less to make: a mask, `in_hands` and `in_tavern`.
PoolCounts: TypeAlias = tuple[int, tuple[int, ...], int]
# The items of `Board.memory`, sorted by key.
Memory: TypeAlias = tuple[tuple[str, int], ...]
# The name and the mask of each pile of `Board.aside`, sorted by name. No pile is empty.
Aside: TypeAlias = tuple[tuple[str, int], ...]


class _FrozenDict(dict[str, V]):
    """Unlike a `MappingProxyType`, it hashes and pickles."""

    def _refuse(self, *args: object, **named: object) -> NoReturn:
        raise TypeError("this cannot be changed: a hook uses turn.remember or turn.set_aside")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


class _NamedPiles(_FrozenDict[CardSet]):
    def __missing__(self, name: str) -> CardSet:
        return set_of(0)


@attrs.frozen(repr=False, match_args=False)
class Board:
    """The public facts of a game. It is not an `ABC`, because that would slow `isinstance`."""

    rules: Rules
    """Fixed for the whole game."""
    turn: int
    """The seat to act, from 0. Once the game is over, the seat at which it ended."""
    phase: Phase
    """Whether that seat is to play or to pay."""
    outcome: Outcome | None
    """`None` while the game goes on."""
    enemy: Enemy | None
    """`None` only after a win."""
    yielded: tuple[bool, ...]
    """For each seat, whether it yielded on its own latest turn."""
    flips_left: int
    """The Jesters that a solo player still has set aside; 0 with more players."""
    _castle: int
    _table: tuple[int, ...]
    _discard: int
    _memory: Memory = attrs.field(default=(), kw_only=True)
    _aside: Aside = attrs.field(default=(), kw_only=True)

    @property
    def players(self) -> int:
        """The number of seats, 1 to 4."""
        return len(self.yielded)

    @property
    def castle(self) -> CardSet:
        """The enemies still face down."""
        return set_of(self._castle)

    @property
    def enemy_count(self) -> int:
        """How many enemies this game has: 12, unless a variant changes that. Added in 1.2."""
        return self.rules._hooks.castle().bit_count()

    @property
    def defeated(self) -> int:
        """How many enemies have been defeated, from 0 to `enemy_count`."""
        is_fighting = self.enemy is not None and self.enemy.health > 0
        return self.enemy_count - self._castle.bit_count() - is_fighting

    @property
    def memory(self) -> Mapping[str, int]:
        """The numbers that variants keep, by key. It cannot be changed. Added in 1.2."""
        return _FrozenDict(self._memory)

    @property
    def aside(self) -> Mapping[str, CardSet]:
        """The face-up piles that variants keep, by name. It cannot be changed. Added in 1.3.

        It lists only the piles that have cards. Any other name gives the empty set.
        """
        return _NamedPiles([(name, set_of(cards)) for name, cards in self._aside])

    @property
    def table(self) -> tuple[CardSet, ...]:
        """The plays against this enemy, oldest first. Hearts cannot heal them."""
        return tuple(map(set_of, self._table))

    @property
    def discard(self) -> CardSet:
        """The discard pile, which lies face up."""
        return set_of(self._discard)

    @property
    @abstractmethod
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""

    @property
    @abstractmethod
    def tavern_size(self) -> int:
        """How many cards are left to draw."""

    @property
    def pools(self) -> tuple[Pool, ...]:
        """Where the hidden cards can be. Every seat sees the same pools.

        Pools come in the Tavern's order, top first. Pools that are wholly in hands come last,
        sorted by their lowest card.
        """
        return tuple([Pool(set_of(mask), held, left) for mask, held, left in self._count_pools()])

    @property
    def is_over(self) -> bool:
        """True exactly when nobody has a legal action."""
        return self.outcome is not None

    @property
    def won(self) -> bool:
        """Whether the last enemy has fallen. It is False while the game goes on."""
        return self.enemy is None

    @property
    def medal(self) -> Medal | None:
        """The grade of a solo win. It is `None` in every other case."""
        if not self.won or self.players > 1:
            return None
        flips = self.rules.solo_flips - self.flips_left
        return {0: Medal.GOLD, 1: Medal.SILVER}.get(flips, Medal.BRONZE)

    def _copy_to(self, draft: Any) -> Any:
        """Give these facts to the draft of a state or a view."""
        draft.rules = self.rules
        draft.turn = self.turn
        draft.phase = self.phase
        draft.outcome = self.outcome
        draft.enemy = self.enemy
        draft.yielded = self.yielded
        draft.flips_left = self.flips_left
        draft._castle = self._castle
        draft._table = self._table
        draft._discard = self._discard
        draft._memory = self._memory
        draft._aside = self._aside
        return draft

    def _movable(self) -> int:
        """The cards that a variant may name. A spectator knows where each one is, if anywhere."""
        placed = self._discard | sum(self._table) | sum([cards for _, cards in self._aside])
        fixed = self._castle | (self.enemy.card._bit if self.enemy else 0)
        for pool, in_hands, in_tavern in self._count_pools():
            fixed |= pool
            if pool.bit_count() in (in_tavern, *in_hands):
                placed |= pool
        return placed | ALL_CARDS & ~fixed

    @abstractmethod
    def _count_pools(self) -> tuple[PoolCounts, ...]:
        """The pools, in their order."""

    @abstractmethod
    def _acting_hand(self) -> int | None:
        """The hand of the seat to act, or `None` if it is hidden from here."""

    @abstractmethod
    def _acting_view(self) -> "View":
        """The view of the seat to act. Call it only if that seat's hand is not hidden."""

    _repr_svg_ = picture

    def _summary(self) -> str:
        parts = [f"turn={self.turn}", f"phase={self.phase}"]
        if self.outcome:
            parts.append(f"outcome={self.outcome}")
        if enemy := self.enemy:
            parts.append(f"enemy={enemy.card} health={enemy.health} attack={enemy.attack}")
        return " ".join([*parts, f"defeated={self.defeated} tavern_size={self.tavern_size}"])


def checked_memory(memory: Mapping[str, int]) -> Memory:
    if len(check_type("memory", memory, Mapping)) > MAX_MEMORY_KEYS:  # type: ignore[type-abstract]
        raise InvalidSetup(f"memory may have at most {MAX_MEMORY_KEYS} keys")
    items = []
    for key, number in memory.items():
        if len(check_type("a key of memory", key, str)) > MAX_KEY_LENGTH:
            raise InvalidSetup(f"a key of memory may have at most {MAX_KEY_LENGTH} characters")
        limit = _MAX_REMEMBERED
        items.append((str(key), check_range("a number in memory", number, -limit, limit)))
    return tuple(sorted(items))


def checked_pile_name(name: str) -> str:
    if not NAME.fullmatch(check_type("a pile's name", name, str).replace("_", "x", 1)):
        raise InvalidSetup(
            f"a pile's name has {NAME_RULE}, and does not start with a digit: not {quote(name)}"
        )
    if name in PLACES:
        raise InvalidSetup(f"a pile cannot be named {quote(name)}: turn.move puts cards there")
    return str(name)
