"""The four steps of a turn again, where variants take part. Their hooks are called from here."""

from regicide._core.actions import Action, Use
from regicide._core.board import DISCARD, PLAY
from regicide._core.cards import OF_SUIT, SPADES, Suit, set_of, suits_of
from regicide._core.chance import Chooser
from regicide._core.enemy import Enemy, adjusted, with_owed
from regicide._core.events import Event, PowerBlocked, Shielded, Triggered, TurnStarted, Used
from regicide._core.hooks import failure
from regicide._core.legality import any_allowed, can_act, offers_to
from regicide._core.rules import worth
from regicide._core.state import State
from regicide._core.turn import TurnRunner
from regicide._core.variant import Fight, Variant
from regicide._core.variant_turn import Turn
from regicide._core.view import View


def runner_for(state: State, choose: Chooser, events: list[Event] | None) -> TurnRunner:
    """A working copy of the state. A game with no hook in play does not pay for hooks."""
    return (VariantRunner if state.rules._hooks.in_play else TurnRunner)(state, choose, events)


class VariantRunner(TurnRunner):
    """The same steps, with the hooks called at the places that `TurnRunner` leaves for them.

    Any `on_` hook can kill the enemy with `Turn.hurt`, so each step looks at its health afterwards.
    """

    __slots__ = ("damage", "hooks", "named_cards", "played", "suits")

    def __init__(self, state: State, choose: Chooser, events: list[Event] | None) -> None:
        TurnRunner.__init__(self, state, choose, events)
        self.hooks = state.rules._hooks
        self.played = self.suits = self.damage = 0
        """This move's play, all the cards of the suits that it used, and its usual damage."""
        self.named_cards = 0
        """The cards that hooks have taken from their places in this move."""

    def freeze(self) -> State:
        if self.gaps:
            self.forget_old_gaps()
        return super().freeze()

    def view(self) -> View:
        """A spectator's view."""
        return self.freeze()._view_of(None)

    def acting_view(self) -> View:
        return self.freeze()._acting_view()

    def trigger(self, hook: str, *facts: object) -> None:
        for variant in self.hooks.users[hook]:
            if variant._acts_against(self.enemy.card):
                self.call(variant, hook, *facts)

    def call(self, variant: Variant, hook: str, *facts: object) -> None:
        events = self.events
        turn, enemy, told = Turn(self, hook), self.enemy, len(events or ())
        try:
            if getattr(variant, hook)(turn, *facts) is not None:
                raise TypeError("it must return nothing")
        except Exception as error:
            if error is turn._outside_error:
                raise
            raise failure(variant, hook, error) from error
        if events is not None and (len(events) > told or self.enemy != enemy):
            events.insert(told, Triggered(variant.name))

    def ask(self, hook: str, amount: int, *facts: object) -> int:
        """A number, as the variants change it."""
        if not self.hooks.users[hook]:
            return amount
        seen: Fight = self.view() if self.hooks.need_views else self
        return self.hooks.amount(hook, amount, seen, *facts)

    def take(self, cards: int) -> None:
        self.named_cards |= cards
        super().take(cards)

    def draw_limits(self) -> tuple[int, ...]:
        if not self.hooks.users["draw_limit"]:
            return super().draw_limits()
        view = self.view()
        return tuple([self.hooks.draw_limit(view, seat) for seat in range(view.players)])

    # An offer comes at step 1 or step 4, and the same step then goes on

    def perform(self, action: Action) -> None:
        if isinstance(action, Use):
            self.use(action)
        else:
            super().perform(action)

    def use(self, use: Use) -> None:
        variant = self.hooks.offered(self.acting_view())[use]
        seat, owed = self.seat, self.enemy.attack
        self.make_public(use._mask & self.hands[seat])
        self.tell(Used(seat, use))
        self.call(variant, "on_use", use)
        if self.played:
            self.play(self.played, worth(self.played, self.rules))
        elif not self.enemy.health:
            self.defeat_enemy()
        elif self.phase is DISCARD and (self.seat, self.enemy.attack) != (seat, owed):
            super().suffer_damage()
        else:
            if self.seat != seat:
                self.tell(TurnStarted(self.seat))
            self.end_if_lost()

    # Step 1: play or yield

    def start_turn(self, seat: int) -> None:
        self.seat, self.phase = seat, PLAY
        if self.enemy.health:
            self.trigger("on_turn")
        if self.enemy.health:
            super().start_turn(self.seat)
        else:
            self.defeat_enemy()

    def play(self, cards: int, value: int) -> None:
        self.played = cards
        super().play(cards, self.ask("play_value", value, set_of(cards)))

    # Step 2: suit powers

    def active_cards(self, cards: int) -> int:
        if not self.hooks.users["active_suits"]:
            self.suits = super().active_cards(cards)
            return self.suits
        suits = self.hooks.active_suits(self.view(), cards, suits_of(cards & ~self.immune_to()))
        for suit in sorted(suits_of(cards) - suits):
            self.tell(PowerBlocked(suit))
        self.suits = sum([OF_SUIT[suit] for suit in suits])
        return self.suits

    def power(self, suit: Suit, amount: int) -> int:
        changed = self.ask("power", amount, suit)
        if amount and not changed and self.suits & OF_SUIT[suit]:
            self.tell(PowerBlocked(suit))
        return changed

    def use_spades(self, value: int) -> None:
        if not self.immune_to() & SPADES:
            self.add_spades(value)
        elif value and self.enemy.health:  # a variant lets them through, though it is immune
            self.enemy = adjusted(self.enemy, 0, -value)
            self.tell(Shielded(value, self.enemy.attack))

    def add_shield(self, enemy: Enemy) -> None:
        super().add_shield(self.still_owing(enemy))

    # Step 3: damage

    def deal_damage(self, damage: int) -> None:
        self.damage, cards = damage, set_of(self.played)
        if self.enemy.health:
            self.trigger("on_play", cards)
        if self.enemy.health:
            self.hurt(self.ask("damage", damage, cards))

    def hurt(self, damage: int) -> None:
        before = self.enemy
        super().deal_damage(damage)
        if before._owed_change and self.enemy.health:
            self.enemy = with_owed(self.enemy, before.attack)

    def defeat_enemy(self) -> None:
        self.phase = PLAY
        super().defeat_enemy()

    # Step 4: suffer damage

    def suffer_damage(self) -> None:
        self.trigger("on_attack")
        if self.enemy.health:
            self.ask_owed()
            super().suffer_damage()
        else:
            self.defeat_enemy()

    def ask_owed(self) -> None:
        if self.hooks.users["owed"]:
            self.enemy = with_owed(self.enemy, self.ask("owed", self.enemy.attack))

    def still_owing(self, enemy: Enemy) -> Enemy:
        """A changed enemy. An unusual amount that is owed moves by as much as its attack has."""
        before = self.enemy
        if not before._owed_change:
            return enemy
        change = enemy.base_attack - before.base_attack - (enemy.shield - before.shield)
        return with_owed(enemy, max(before.attack + change, 0))

    def pass_turn(self) -> None:
        if self.enemy._owed_change:
            self.enemy = with_owed(self.enemy, None)
        super().pass_turn()

    # The end

    def is_lost(self) -> bool:
        if not super().is_lost():
            return self.hooks.can_forbid_every_action and not can_act(self.acting_view())
        return not (self.hooks.offers and any_allowed(view := self.acting_view(), offers_to(view)))
