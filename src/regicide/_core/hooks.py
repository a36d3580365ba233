"""Calling the hooks of a game's variants in order, and checking what they return."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from regicide._checks import check_range, check_type, wrong_type
from regicide._core.cards import ROYALS, Card, mask_of, set_of
from regicide._core.variant import Variant
from regicide._errors import InvalidSetup
from regicide._languages.messages import quote

if TYPE_CHECKING:
    from regicide._core.actions import Action
    from regicide._core.board import Board
    from regicide._core.view import View

T = TypeVar("T")

MAX_STRENGTH = 9_999
"""The highest health or attack that the `enemy` hook may give."""
MAX_AMOUNT = 10**9
"""The highest number that a hook in play may return, or pass to a method of `Turn`."""

_SET_UP = ("castle", "tavern", "enemy", "accepts_deal")
_MOMENTS = ("on_reveal", "on_play", "on_jester", "on_attack", "on_defeat")
_IN_PLAY = ("power", "damage", "owed", "forbids", *_MOMENTS)


class Hooks:
    """The hooks of one `Rules`. Set-up hooks are asked only once for each answer."""

    __slots__ = (
        "_castle",
        "_enemies",
        "_taverns",
        "can_forbid_every_action",
        "forbids",
        "in_play",
        "need_views",
        "users",
    )

    def __init__(self, variants: tuple[Variant, ...]) -> None:
        self.users = {hook: [v for v in variants if v._uses(hook)] for hook in _SET_UP + _IN_PLAY}
        """For each hook, the variants that use it."""
        self.in_play = tuple([v for v in variants if any(map(v._uses, _IN_PLAY))])
        self.forbids = self.users["forbids"]
        self.can_forbid_every_action = not all(variant._is_simple for variant in self.forbids)
        """Whether a variant may leave a seat with no legal action."""
        self.need_views = not all(variant._is_simple for variant in self.in_play)
        """Whether a hook may read more than the enemy and the number of players."""
        self._castle = 0
        self._taverns: dict[int, int] = {}
        self._enemies: dict[Card, tuple[int, int]] = {}

    def castle(self) -> int:
        if not self._castle:
            cards = ROYALS
            for variant in self.users["castle"]:
                cards = _ask(variant, "castle", _royals, set_of(cards))
            self._castle = cards
        return self._castle

    def tavern(self, usual: int) -> int:
        def outside_castle(answer: Any) -> int:
            cards = mask_of(answer)
            if both := set_of(cards & castle):
                raise InvalidSetup(f"the Tavern cannot have {both}, which the Castle has")
            return cards

        if usual not in self._taverns:
            cards, castle = usual, self.castle()
            for variant in self.users["tavern"]:
                cards = _ask(variant, "tavern", outside_castle, set_of(cards))
            self._taverns[usual] = cards
        return self._taverns[usual]

    def enemy(self, card: Card, health: int, attack: int) -> tuple[int, int]:
        if card not in self._enemies:
            for variant in self.users["enemy"]:
                health, attack = _ask(variant, "enemy", _strength, card, health, attack)
            self._enemies[card] = health, attack
        return self._enemies[card]

    def rejecter(self, hands: Iterable[int]) -> Variant | None:
        """The first variant that does not accept a deal."""
        for variant in self.users["accepts_deal"]:
            if not _ask(variant, "accepts_deal", _bool, tuple(map(set_of, hands))):
                return variant
        return None

    def amount(self, hook: str, amount: int, *facts: object) -> int:
        """A number, after each variant's `power`, `damage` or `owed`."""
        for variant in self.users[hook]:
            amount = _ask(variant, hook, _amount, *facts, amount)
        return amount

    def forbidder(self, board: Board, action: Action) -> Variant | None:
        """The first variant that bars an action of the seat to act."""
        view = self._shown(board)
        for variant in self.forbids:
            if _ask(variant, "forbids", _bool, view, action):
                return variant
        return None

    def allowed(self, board: Board, actions: list[Action]) -> list[Action]:
        """The actions that no variant bars. A hand can have hundreds, so this calls `_ask` less."""
        view = self._shown(board)
        for variant in self.forbids:
            forbids = variant.forbids
            try:
                actions = [a for a in actions if (no := forbids(view, a)) is False or not _bool(no)]
            except Exception as error:
                raise failure(variant, "forbids", error) from error
        return actions

    def _shown(self, board: Board) -> View:
        return board._acting_view() if self.can_forbid_every_action else cast("View", board)


def failure(variant: Variant, hook: str, error: Exception) -> InvalidSetup:
    cause = f"{type(error).__name__}: {quote(str(error), 200)[1:-1]}"
    return InvalidSetup(f"the variant {quote(variant.name)} failed in its {hook} hook ({cause})")


def _ask(variant: Variant, hook: str, check: Callable[[Any], T], *facts: object) -> T:
    try:
        return check(getattr(variant, hook)(*facts))
    except Exception as error:
        raise failure(variant, hook, error) from error


def _bool(answer: object) -> bool:
    return check_type("its result", answer, bool)


def _amount(answer: int) -> int:
    return max(check_range("its result", answer, -MAX_AMOUNT, MAX_AMOUNT), 0)


def _royals(answer: Any) -> int:
    cards = mask_of(answer)
    if not cards or cards & ~ROYALS:
        raise InvalidSetup("the Castle must have one or more royals, and no other card")
    return cards


def _strength(answer: object) -> tuple[int, int]:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise wrong_type("its result", "two ints, the health and the attack", answer)
    health = check_range("the health", _amount(answer[0]), 0, MAX_STRENGTH)
    return max(health, 1), check_range("the attack", _amount(answer[1]), 0, MAX_STRENGTH)
