"""Calling the hooks of a game's variants in order, and checking what they return."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from regicide._checks import MAX_HAND, bounded, check_range, check_type, wrong_type
from regicide._core.actions import Action, Use
from regicide._core.cards import ROYALS, Card, Suit, mask_of, set_of
from regicide._core.variant import IN_PLAY, SET_UP, EnemyRule, Variant
from regicide._errors import InvalidSetup
from regicide._languages.messages import quote
from regicide._languages.speaker import printable

if TYPE_CHECKING:
    from regicide._core.board import Board
    from regicide._core.view import View

T = TypeVar("T")

MAX_STRENGTH = 9_999
"""The highest health or attack that the `enemy` hook may give."""
MAX_AMOUNT = 10**9
"""The highest number that a hook in play may return, or pass to a method of `Turn`."""
MAX_OFFERS = 1000
MAX_DEALS = 1000


class Hooks:
    """The hooks of one `Rules`. Set-up hooks are asked only once for each answer."""

    def __init__(self, variants: tuple[Variant, ...]) -> None:
        self.users = {hook: [v for v in variants if v._uses(hook)] for hook in SET_UP + IN_PLAY}
        """For each hook, the variants that use it."""
        self.in_play = tuple([v for v in variants if any(map(v._uses, IN_PLAY))])
        self.forbids, self.offers = self.users["forbids"], self.users["offers"]
        self.can_forbid_every_action = not all(isinstance(v, EnemyRule) for v in self.forbids)
        self.need_views = not all(isinstance(v, EnemyRule) for v in self.in_play)
        """Whether a hook may read more than the enemy."""
        self._castle = 0
        self._taverns: dict[int, int] = {}
        self._enemies: dict[Card, tuple[int, int]] = {}
        self._acting: dict[Card, frozenset[str]] = {}

    def acting_on(self, royal: Card) -> frozenset[str]:
        """The hooks in play that may do something while this royal is the enemy."""
        if royal not in self._acting:
            acting = [v for v in self.in_play if v._acts_against(royal)]
            self._acting[royal] = frozenset(h for h in IN_PLAY if any(v._uses(h) for v in acting))
        return self._acting[royal]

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
        """A number, after each variant's `play_value`, `power`, `damage` or `owed`."""
        for variant in self.users[hook]:
            amount = _ask(variant, hook, _amount, *facts, amount)
        return amount

    def active_suits(self, view: View, cards: int, suits: frozenset[Suit]) -> frozenset[Suit]:
        for variant in self.users["active_suits"]:
            suits = _ask(variant, "active_suits", _suits, view, set_of(cards), suits)
        return suits

    def draw_limit(self, view: View, seat: int) -> int:
        limit = view.rules.hand_limits[view.players - 1]
        for variant in self.users["draw_limit"]:
            limit = min(_ask(variant, "draw_limit", _amount, view, seat, limit), MAX_HAND)
        return limit

    def offered(self, view: View) -> dict[Use, Variant]:
        """Each offer to the seat whose view this is, and the first variant that makes it."""

        def checked(answer: Iterable[Use]) -> list[Use]:
            if not isinstance(answer, Iterable):
                raise wrong_type("its result", "a list of offers, which may be empty", answer)
            if len(uses := list(islice(answer, MAX_OFFERS + 1))) > MAX_OFFERS:
                raise InvalidSetup(f"a variant may make at most {MAX_OFFERS:,} offers at once")
            others = 0
            for use in uses:
                others |= check_type("each offer", use, Use)._mask & ~view._hand
                if use.seat is not None:
                    check_range("an offer's seat", use.seat, 0, view.players - 1)
            if others:
                check_movable(view, others)
            return uses

        found: dict[Use, Variant] = {}
        for variant in self.offers:
            for use in _ask(variant, "offers", checked, view):
                found.setdefault(use, variant)
        return found

    def forbidder(self, board: Board, action: Action) -> Variant | None:
        """The first variant that bars an action of the seat to act."""
        return next((v for v in self.forbids if not _allowed_by(v, board, [action])), None)

    def allowed(self, board: Board, actions: list[Action]) -> list[Action]:
        """The actions that no variant bars."""
        for variant in self.forbids:
            actions = _allowed_by(variant, board, actions)
        return actions


def _allowed_by(variant: Variant, board: Board, actions: list[Action]) -> list[Action]:
    """A hand can have hundreds of actions, so for speed this does not use `_ask`."""
    if isinstance(variant, EnemyRule):
        forbids = partial(variant.forbids, board)
    else:
        forbids = partial(variant.forbids, board._acting_view())
    try:
        return [action for action in actions if (no := forbids(action)) is False or not _bool(no)]
    except Exception as error:
        raise failure(variant, "forbids", error) from error


def check_movable(board: Board, cards: int) -> None:
    """The error depends only on what a spectator sees, so it gives no secret away."""
    if others := set_of(cards & ~board._movable()):
        raise InvalidSetup(
            f"a variant cannot take {others}: it may take only a card whose place everyone knows,"
            " and never the enemy or a card of the Castle"
        )


def words_of(variant: Variant, hook: str, *facts: object) -> str:
    """What `describe`, `label_for` or `ability_of` says, on one line. It is empty for no answer."""

    def text(answer: object) -> str:
        is_silent = answer is None and hook != "describe"
        return "" if is_silent else printable(check_type("its result", answer, str))

    return _ask(variant, hook, text, *facts) if callable(getattr(variant, hook)) else ""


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


def _suits(answer: object) -> frozenset[Suit]:
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise wrong_type("its result", "a set of suits", answer)
    return frozenset([check_type("each suit", suit, Suit) for suit in bounded("suits", answer)])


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
