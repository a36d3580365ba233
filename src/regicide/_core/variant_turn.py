"""A turn in which variants take part, and the `Turn` that their `on_` hooks are given."""

from collections.abc import Callable
from typing import cast, final

from regicide._checks import check_range
from regicide._core.board import DISCARD, OVER, Outcome, checked_memory
from regicide._core.cards import Suit, set_of
from regicide._core.chance import Chooser
from regicide._core.enemy import adjusted, with_owed
from regicide._core.events import EnemyChanged, Event, Triggered
from regicide._core.hooks import MAX_AMOUNT, failure
from regicide._core.legality import can_act
from regicide._core.state import State
from regicide._core.turn import TurnRunner
from regicide._core.view import View


def runner_for(state: State, choose: Chooser, events: list[Event] | None) -> TurnRunner:
    """A working copy of the state. A game with no hook in play does not pay for hooks."""
    return (VariantRunner if state.rules._hooks.in_play else TurnRunner)(state, choose, events)


class VariantRunner(TurnRunner):
    """The same steps, with the hooks called at the places that `TurnRunner` leaves for them."""

    __slots__ = ()

    @property
    def players(self) -> int:
        return len(self.hands)

    def view(self) -> View:
        """A spectator's view. The runner itself has all that simple variants read."""
        return self.freeze()._view_of(None) if self.rules._hooks.need_views else cast(View, self)

    def power(self, suit: Suit, amount: int) -> int:
        hooks = self.rules._hooks
        return hooks.amount("power", amount, self.view(), suit) if hooks.users["power"] else amount

    def deal_damage(self, cards: int, damage: int) -> None:
        hooks = self.rules._hooks
        if hooks.users["on_play"]:
            self.trigger("on_play", set_of(cards))
        if hooks.users["damage"]:
            damage = hooks.amount("damage", damage, self.view(), set_of(cards))
        super().deal_damage(cards, damage)

    def suffer_damage(self) -> None:
        self.trigger("on_attack")
        self.ask_owed()
        super().suffer_damage()

    def ask_owed(self) -> None:
        hooks = self.rules._hooks
        if hooks.users["owed"]:
            self.enemy = with_owed(self.enemy, hooks.amount("owed", self.enemy.attack, self.view()))

    def pass_turn(self) -> None:
        if self.enemy._owed_change:
            self.enemy = with_owed(self.enemy, None)
        super().pass_turn()

    def trigger(self, hook: str, *facts: object) -> None:
        events = self.events
        for variant in self.rules._hooks.users[hook]:
            turn, enemy, told = Turn(self), self.enemy, len(events or ())
            try:
                if getattr(variant, hook)(turn, *facts) is not None:
                    raise TypeError("it must return nothing")
            except Exception as error:
                if error is turn._dealers_error:
                    raise
                raise failure(variant, hook, error) from error
            if events is not None and (len(events) > told or self.enemy != enemy):
                events.insert(told, Triggered(variant.name))

    def end_if_lost(self) -> None:
        super().end_if_lost()
        if (
            self.rules._hooks.can_forbid_every_action
            and self.phase is not OVER
            and self.is_barred()
        ):
            self.end(Outcome.OVERWHELMED if self.phase is DISCARD else Outcome.STUCK)

    def is_barred(self) -> bool:
        """Whether the variants forbid all that the seat to act could do."""
        return not can_act(self.freeze()._acting_view())


@final
class Turn:
    """What an `on_` hook may see and do. Use it only during that call. Added in 1.2.

    A count or an amount below 0 counts as 0. If a pile or a hand has too few cards, all of them
    are taken.
    """

    __slots__ = ("_dealers_error", "_runner")

    def __init__(self, runner: "VariantRunner") -> None:
        self._runner = runner
        self._dealers_error: Exception | None = None

    @property
    def view(self) -> View:
        """A spectator's view at this moment."""
        return self._runner.view()

    def draw(self, seat: int, count: int) -> None:
        """That seat alone draws, up to its hand limit."""
        self._move(self._runner.deal_to, self._seat(seat), _count(count))

    def heal(self, count: int) -> None:
        """Random cards go from the discard pile to the bottom of the Tavern, as with Hearts."""
        self._move(self._runner.heal, _count(count))

    def mill(self, count: int) -> None:
        """Cards go from the top of the Tavern to the discard pile."""
        self._move(self._runner.mill, _count(count))

    def discard_random(self, seat: int, count: int) -> None:
        """Random cards go from that seat's hand to the discard pile."""
        self._move(self._runner.discard_random, self._seat(seat), _count(count))

    def shield(self, amount: int) -> None:
        """Lower the enemy's attack, as Spades do. An immune Spades enemy holds this back too."""
        amount = max(_number("amount", amount), 0)
        if self._runner.enemy.health:
            self._runner.add_spades(amount)

    def change_enemy(self, *, health: int = 0, attack: int = 0) -> None:
        """Add to the health that is left, and to the attack before shields.

        Health stays between 1 and its maximum, so only a play defeats an enemy.
        """
        runner, before = self._runner, self._runner.enemy
        after = adjusted(before, _number("health", health), _number("attack", attack))
        if before.health and after != before:
            runner.enemy = after
            if runner.events is not None:
                runner.events.append(EnemyChanged(after.health, after.attack))

    def remember(self, key: str, number: int) -> None:
        """Keep a public number in `memory`. All variants share the keys."""
        self._runner.memory = checked_memory({**dict(self._runner.memory), key: number})

    def _seat(self, seat: int) -> int:
        return check_range("seat", seat, 0, len(self._runner.hands) - 1)

    def _move(self, step: Callable[..., None], *numbers: int) -> None:
        """Move cards. An error comes from the dealer, so the variant must not be blamed for it."""
        try:
            step(*numbers)
        except Exception as error:
            self._dealers_error = error
            raise

    def __repr__(self) -> str:
        return f"<Turn {self.view._summary()}>"


def _number(name: str, number: int) -> int:
    return check_range(name, number, -MAX_AMOUNT, MAX_AMOUNT)


def _count(count: int) -> int:
    return max(_number("count", count), 0)
