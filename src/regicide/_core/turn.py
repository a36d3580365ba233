"""The four steps of a turn, and the end of the game. Actions come here already checked."""

from regicide._checks import MAX_HAND
from regicide._core.actions import Action, Discard, Play, PlayJester, Yield
from regicide._core.board import DISCARD, OVER, PLAY, Outcome
from regicide._core.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    OF_SUIT,
    SPADES,
    Card,
    Suit,
    set_of,
    suits_of,
)
from regicide._core.chance import Chooser
from regicide._core.enemy import Enemy, changed, enemy_of
from regicide._core.events import (
    Attacked,
    Damaged,
    Discarded,
    EnemyDefeated,
    EnemyRevealed,
    Event,
    GameEnded,
    JesterFlipped,
    JesterPlayed,
    Played,
    PowerBlocked,
    Shielded,
    TurnStarted,
    Yielded,
)
from regicide._core.legality import may_yield
from regicide._core.piles import CardMover
from regicide._core.rules import worth
from regicide._core.state import State, StateDraft

_WON = Outcome.WON
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = Suit


class TurnRunner(CardMover):
    """A private working copy of a state: change it a step at a time, then `freeze` it.

    `VariantRunner` overrides some of the steps, to call the hooks of variants.
    """

    __slots__ = ("enemy", "flips_left", "memory", "outcome", "phase", "seat", "seed", "yielded")

    enemy: Enemy

    def __init__(self, state: State, choose: Chooser, events: list[Event] | None) -> None:
        CardMover.__init__(self, state, choose, events)
        self.seed = state.seed
        self.seat = state.turn
        self.phase = state.phase
        self.outcome = state.outcome
        self.yielded = state.yielded
        self.flips_left = state.flips_left
        self.memory = state._memory
        if state.enemy is not None:  # a new game has yet to reveal one
            self.enemy = state.enemy

    def freeze(self) -> State:
        state = StateDraft()
        state.rules = self.rules
        state.turn = self.seat
        state.phase = self.phase
        state.outcome = self.outcome
        state.enemy = None if self.outcome is _WON else self.enemy
        state.yielded = self.yielded
        state.flips_left = self.flips_left
        state.seed = self.seed
        state._castle = self.castle
        state._table = self.table
        state._discard = self.discard
        state._memory = self.memory
        state._aside = self.aside
        state._hands = tuple(self.hands)
        state._tavern = self.tavern
        state._pools = self.pools
        state._heals = self.heals
        state._redeals = self.redeals
        state._random_discards = self.random_discards
        state._rolls = self.rolls
        state._gaps = self.gaps
        state.__class__ = State
        return state  # type: ignore[no-any-return]

    def perform(self, action: Action) -> None:
        if type(action) is Play:
            self.lay_down(action._mask)
            self.play(action._mask, worth(action._mask, self.rules))
        elif type(action) is Discard:
            self.pay(action._mask)
        elif type(action) is Yield:
            self.yield_turn()
        elif type(action) is PlayJester:
            self.play_jester(action.card, action.next_seat)
        else:
            self.flip_jester()

    def trigger(self, hook: str, *facts: object) -> None:
        """A moment at which a variant may act."""

    def power(self, suit: Suit, amount: int) -> int:
        """The strength of a suit's power, which a variant may change."""
        return amount

    # Step 1: play or yield

    def start_turn(self, seat: int) -> None:
        self.seat = seat
        self.phase = PLAY
        if self.events is not None:
            self.events.append(TurnStarted(seat))
        self.end_if_lost()

    def play(self, cards: int, value: int) -> None:
        """Go through the rest of the turn with cards that have been laid down."""
        if self.events is not None:
            self.events.append(Played(self.seat, set_of(cards), value))
        self.deal_damage(self.use_powers(cards, value))
        if self.enemy.health == 0:
            self.defeat_enemy()
        else:
            self.suffer_damage()

    def play_jester(self, card: Card, next_seat: int) -> None:
        self.lay_down(card._bit)
        if self.events is not None:
            self.events.append(JesterPlayed(self.seat, card, next_seat))
        self.add_shield(changed(self.enemy, jester=True))
        self.trigger("on_jester")
        self.start_turn(next_seat)

    def yield_turn(self) -> None:
        self.mark_yielded(True)
        if self.events is not None:
            self.events.append(Yielded(self.seat))
        self.suffer_damage()

    def lay_down(self, cards: int) -> None:
        self.take_from_hand(self.seat, cards)
        self.put_on_table(cards)

    def put_on_table(self, cards: int) -> None:
        self.table = (*self.table, cards)
        if self.yielded[self.seat]:
            self.mark_yielded(False)

    def mark_yielded(self, flag: bool) -> None:
        self.yielded = (*self.yielded[: self.seat], flag, *self.yielded[self.seat + 1 :])

    # Step 2: suit powers

    def use_powers(self, cards: int, value: int) -> int:
        """Use each suit's power once, and return the damage that the play deals."""
        powers = self.active_cards(cards)
        if powers & HEARTS:
            self.heal(self.power(_HEARTS, value))
        if powers & DIAMONDS:
            count = self.seats_with_room() if self.rules.draw_one_each else value
            self.deal_round_table(self.seat, self.power(_DIAMONDS, count))
        if powers & SPADES:
            self.use_spades(self.power(_SPADES, value))
        elif cards & SPADES and self.immune_to() & SPADES:  # a Jester may free them later
            self.add_spades(self.power(_SPADES, value))
        return value + self.power(_CLUBS, value) if powers & CLUBS else value

    def active_cards(self, cards: int) -> int:
        """The cards whose suits have their powers."""
        blocked = cards & self.immune_to()
        if blocked and self.events is not None:
            self.events += map(PowerBlocked, suits_of(blocked))
        return cards ^ blocked

    def immune_to(self) -> int:
        """The cards of the suit that the enemy's immunity stops."""
        return OF_SUIT[self.enemy.card.suit] if self.enemy.immune else 0

    def use_spades(self, value: int) -> None:
        self.add_spades(value)

    def add_spades(self, value: int) -> None:
        self.add_shield(changed(self.enemy, spades=value))

    def add_shield(self, enemy: Enemy) -> None:
        gained, self.enemy = enemy.shield - self.enemy.shield, enemy
        if gained and self.events is not None:
            self.events.append(Shielded(gained, enemy.attack))

    # Step 3: damage

    def deal_damage(self, damage: int) -> None:
        self.enemy = changed(self.enemy, damage=damage)
        if self.events is not None:
            self.events.append(Damaged(damage, self.enemy.health))

    def defeat_enemy(self) -> None:
        card, exact = self.enemy.card, self.enemy.damage == self.enemy.max_health
        if exact:
            self.put_on_tavern(card)
        else:
            self.discard |= card._bit
        self.discard |= sum(self.table)
        self.table = ()
        if self.events is not None:
            self.events.append(EnemyDefeated(card, exact))
        if self.castle:
            self.trigger("on_defeat", card, exact)
            self.reveal_enemy()
            self.start_fight()
        else:
            self.end(_WON)

    def reveal_enemy(self) -> None:
        self.enemy = enemy_of(self.take_from_castle(), self.rules)
        if self.events is not None:
            self.events.append(EnemyRevealed(self.enemy.card))

    def start_fight(self) -> None:
        self.trigger("on_reveal")
        self.start_turn(self.seat)

    # Step 4: suffer damage

    def suffer_damage(self) -> None:
        attack = self.enemy.attack
        if self.events is not None:
            self.events.append(Attacked(self.seat, attack))
        if attack:
            self.phase = DISCARD
            self.end_if_lost()
        else:
            self.pass_turn()

    def pay(self, cards: int) -> None:
        self.discard_from_hand(cards)
        if self.events is not None:
            self.events.append(Discarded(self.seat, set_of(cards)))
        self.pass_turn()

    def discard_from_hand(self, cards: int) -> None:
        self.take_from_hand(self.seat, cards)
        self.discard |= cards

    def pass_turn(self) -> None:
        self.start_turn((self.seat + 1) % len(self.hands))

    # Solo: a flip comes before step 1 or step 4, and the same step then goes on

    def flip_jester(self) -> None:
        hand = self.hands[self.seat]
        self.flips_left -= 1
        self.discard_from_hand(hand)
        if self.events is not None:
            self.events.append(JesterFlipped(self.seat, set_of(hand)))
        self.deal_round_table(self.seat, MAX_HAND)
        self.end_if_lost()

    # The end

    def end_if_lost(self) -> None:
        """End the game if the step that is about to begin cannot be done."""
        if self.is_lost():
            self.end(Outcome.OVERWHELMED if self.phase is DISCARD else Outcome.STUCK)

    def is_lost(self) -> bool:
        if self.flips_left:
            return False
        hand = self.hands[self.seat]
        if self.phase is DISCARD:
            return worth(hand, self.rules) < self.enemy.attack
        if hand:
            return False
        if self.rules.free_yield:  # yielding for ever leads nowhere if nobody has a card
            return not any(self.hands)
        return not may_yield(self.rules, self.yielded, self.seat)

    def end(self, outcome: Outcome) -> None:
        self.phase = OVER
        self.outcome = outcome
        if self.events is not None:
            self.events.append(GameEnded(outcome))
