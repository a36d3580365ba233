"""`Turn`: what a variant's `on_` hooks may see and do."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypeVar, final

from regicide._checks import check_range, check_type
from regicide._core.board import DISCARD, PLAY, checked_memory, checked_pile_name
from regicide._core.cards import DECK, Card, Cards, CardSet, Suit, list_cards, set_of, suits_of
from regicide._core.enemy import adjusted, changed, with_owed
from regicide._core.events import EnemyChanged
from regicide._core.hooks import MAX_AMOUNT, check_movable
from regicide._core.view import View
from regicide._errors import InvalidSetup
from regicide._languages.messages import quote

if TYPE_CHECKING:
    from regicide._core.variant_runner import VariantRunner

T = TypeVar("T")


@final
class Turn:
    """What an `on_` hook may see and do. Use it only during that call. Added in 1.2.

    A count or an amount below 0 counts as 0. If a pile or a hand has too few cards, all of them
    are taken.

    `move`, `set_aside` and `play` take a card only if a spectator knows its place, and never the
    enemy or a card of the Castle. They can bring in a card that is not in the game. The cards of
    an offer that was just chosen are known to all.
    """

    __slots__ = ("_hook", "_outside_error", "_runner")

    def __init__(self, runner: Any, hook: str) -> None:
        self._runner: VariantRunner = runner
        self._hook = hook
        self._outside_error: Exception | None = None

    # Reading

    @property
    def view(self) -> View:
        """A spectator's view at this moment."""
        return self._runner.view()

    @property
    def played(self) -> CardSet:
        """The cards of this move's play. It is empty if there is no play yet. Added in 1.3."""
        return set_of(self._runner.played)

    @property
    def suits(self) -> frozenset[Suit]:
        """The suits whose powers this move's play used. Added in 1.3."""
        return suits_of(self._runner.suits)

    @property
    def damage(self) -> int:
        """The damage of this move's play, before the `damage` hooks. Added in 1.3."""
        return self._runner.damage

    # Chance

    def draw(self, seat: int, count: int) -> None:
        """That seat alone draws, up to its hand limit."""
        self._by_chance(self._runner.deal_to, self._seat(seat), _count(count))

    def heal(self, count: int) -> None:
        """Random cards go from the discard pile to the bottom of the Tavern, as with Hearts."""
        self._by_chance(self._runner.heal, _count(count))

    def mill(self, count: int) -> None:
        """Cards go from the top of the Tavern to the discard pile."""
        self._by_chance(self._runner.mill, _count(count))

    def discard_random(self, seat: int, count: int) -> None:
        """Random cards go from that seat's hand to the discard pile."""
        self._by_chance(self._runner.discard_random, self._seat(seat), _count(count))

    def show(self, count: int) -> tuple[Card, ...]:
        """Show the Tavern's top cards to all, and return them, top first. Added in 1.3.

        They stay where they are.
        """
        return tuple(self._by_chance(self._runner.show, _count(count)))

    def roll(self, sides: int) -> int:
        """A public random number from 1 to `sides`, which is at most 54. Added in 1.3."""
        return self._by_chance(self._runner.roll, check_range("sides", sides, 1, len(DECK)))

    # Cards that everyone sees

    def move(self, cards: Cards, to: int | Literal["discard", "top", "bottom"] | None) -> None:
        """Move cards to a seat's hand, to the discard pile, or to the Tavern. Added in 1.3.

        In the Tavern they lie in the order given, with the first uppermost. Cards that would take
        a hand past 10 stay where they are. `None` is an error: it is in the type only so that you
        can pass the `seat` of an offer that has one.
        """
        if not isinstance(to, str):
            self._runner.move(self._named(cards), "hand", self._seat(to))
        elif to in ("discard", "top", "bottom"):
            self._runner.move(self._named(cards), to)
        else:
            raise InvalidSetup(
                f"cards move to a seat, 'discard', 'top' or 'bottom', not {quote(to)}:"
                " use set_aside for a pile of your own"
            )

    def set_aside(self, cards: Cards, pile: str) -> None:
        """Move cards, face up, to the pile of `view.aside` that has this name. Added in 1.3.

        The name follows the rule for a `Use`. It may also start with `_`, and then players are not
        shown the pile. It is not `hand`, `discard`, `top` or `bottom`.
        """
        self._runner.move(self._named(cards), checked_pile_name(pile))

    # The enemy

    def shield(self, amount: int) -> None:
        """Lower the enemy's attack, as Spades do. An immune Spades enemy holds this back too."""
        if (amount := _count(amount, "amount")) and self._runner.enemy.health:
            self._runner.add_spades(amount)

    def hurt(self, amount: int) -> None:
        """Deal damage that can kill, exactly or not. No `damage` hook is asked. Added in 1.3.

        The enemy falls when the hooks of this moment have returned, and cannot be healed before
        that. The rest of the turn's damage and its payment are skipped, and step 1 begins.
        """
        if (amount := _count(amount, "amount")) and self._runner.enemy.health:
            self._runner.hurt(amount)

    def change_enemy(self, *, health: int = 0, attack: int = 0, expose: bool = False) -> None:
        """Add to the health that is left, and to the attack before shields.

        Health stays between 1 and its maximum: only a play or `hurt` defeats an enemy.
        `expose=True` ends the immunity, as a Jester does (added in 1.3).
        """
        runner, before = self._runner, self._runner.enemy
        after = adjusted(before, _number("health", health), _number("attack", attack))
        check_type("expose", expose, bool)
        if before.health:
            runner.enemy = runner.still_owing(after)
            if expose:
                runner.add_shield(changed(runner.enemy, jester=True))
            if runner.enemy != before:
                runner.tell(EnemyChanged(runner.enemy.health, runner.enemy.attack))

    # The turn

    def remember(self, key: str, number: int) -> None:
        """Keep a public number in `memory`. All variants share the keys.

        Players are not shown a key that starts with `_`.
        """
        self._runner.memory = checked_memory({**dict(self._runner.memory), key: number})

    def pass_to(self, seat: int | None) -> None:
        """Let that seat act, in the same step. Play goes on from it. Added in 1.3.

        Call it only in `on_use`, `on_turn`, `on_defeat` or `on_reveal`. It does not cause another
        call of `on_turn`. As for `move`, `None` is an error.
        """
        if self._hook not in ("on_use", "on_turn", "on_defeat", "on_reveal"):
            raise InvalidSetup("pass_to works only in on_use, on_turn, on_defeat and on_reveal")
        self._runner.seat = self._seat(seat)

    def play(self, cards: Cards) -> None:
        """Put cards on the table, to be played when the hook returns. Added in 1.3.

        They are played even if the rules would refuse them. Call it only once, with at least one
        card, in `on_use` at step 1.
        """
        runner = self._runner
        if self._hook != "on_use" or runner.phase is not PLAY or runner.played:
            raise InvalidSetup("play works only once, in on_use at step 1")
        if not (mask := sum([card._bit for card in self._named(cards)])):
            raise InvalidSetup("play needs at least one card")
        runner.take(mask)
        runner.put_on_table(mask)
        runner.played = mask

    def owe(self, amount: int) -> None:
        """Set what is owed now. At 0 the turn passes. Only in `on_use` at step 4. Added in 1.3."""
        runner = self._runner
        if self._hook != "on_use" or runner.phase is not DISCARD:
            raise InvalidSetup("owe works only in on_use at step 4")
        runner.enemy = with_owed(runner.enemy, _count(amount, "amount"))

    def _seat(self, seat: Any) -> int:
        return check_range("seat", seat, 0, len(self._runner.hands) - 1)

    def _named(self, cards: Cards) -> list[Card]:
        """The cards in the order given, once each, if a hook may take them."""
        named = list(dict.fromkeys(list_cards(cards)))
        check_movable(self._runner.freeze(), sum([card._bit for card in named]))
        return named

    def _by_chance(self, step: Callable[..., T], *numbers: int) -> T:
        """An error here comes from the dealer or another hook, so this one is not blamed for it."""
        try:
            return step(*numbers)
        except Exception as error:
            self._outside_error = error
            raise

    def __repr__(self) -> str:
        return f"<Turn {self.view._summary()}>"


def _number(name: str, number: int) -> int:
    return check_range(name, number, -MAX_AMOUNT, MAX_AMOUNT)


def _count(count: int, name: str = "count") -> int:
    return max(_number(name, count), 0)
