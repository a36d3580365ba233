"""The four steps of a turn, and the end of the game. Moves come here already checked."""

from regicide._kernel.bits import count
from regicide._kernel.rules.cards import CLUBS, DIAMONDS, HEARTS, SPADES, worth
from regicide._kernel.rules.moves import (
    DISCARD,
    FLIP,
    JESTER,
    PLAY,
    cards_in_move,
    kind_of,
    may_yield,
    seat_of,
)
from regicide._kernel.rules.piles import (
    deal_round_table,
    heal,
    put_on_tavern,
    reveal_enemy,
    take_from_hand,
)
from regicide._kernel.rules.position import (
    OVER,
    OVERWHELMED,
    PAYING,
    PLAYING,
    STUCK,
    WON,
    Position,
    Seed,
    attack,
    blocked_cards,
    cards_in_hands,
    hand_limit,
    next_seat,
)


def apply(position: Position, seed: Seed, move: int) -> None:
    """Make a legal move, and go on to the next decision."""
    kind = kind_of(move)
    cards = cards_spent(position, move)
    take_from_hand(position, cards)
    position.yielded = yielded_after(position, kind)
    if kind == PLAY:
        _play(position, seed, cards)
    elif kind == JESTER:
        position.table |= cards
        position.immune = False
        position.turn = seat_of(move)
    elif kind == DISCARD:
        position.discard |= cards
        _pass_turn(position)
    elif kind == FLIP:
        position.discard |= cards
        position.flips_left -= 1
        deal_round_table(position, position.turn, hand_limit(position))
    else:
        _suffer_damage(position)
    _end_if_lost(position)


def cards_spent(position: Position, move: int) -> int:
    """The cards that a move takes out of the hand."""
    return position.hands[position.turn] if kind_of(move) == FLIP else cards_in_move(move)


def yielded_after(position: Position, kind: int) -> int:
    """The seats that will count as having yielded after a move of this kind."""
    if kind >= DISCARD:  # a payment or a flip
        return position.yielded
    seat = 1 << position.turn
    return position.yielded & ~seat if kind <= JESTER else position.yielded | seat


def cards_to_draw(position: Position, hand: int, value: int) -> int:
    """The most that Diamonds of this value draw, where `hand` is what their player has left."""
    if not position.rules.draw_one_each:
        return value
    seats = 0
    for seat in range(position.players):
        held = hand if seat == position.turn else position.hands[seat]
        seats += count(held) < hand_limit(position)
    return seats


def _play(position: Position, seed: Seed, cards: int) -> None:
    position.table |= cards
    value = worth(cards, position.rules.companion_value)
    powers = cards & ~blocked_cards(position)
    if powers & HEARTS:
        heal(position, seed, value)
    if powers & DIAMONDS:
        seat = position.turn
        deal_round_table(position, seat, cards_to_draw(position, position.hands[seat], value))
    if cards & SPADES:  # blocked ones count too, since a Jester may free them
        position.spades += value
    position.health -= 2 * value if powers & CLUBS else value
    if position.health <= 0:
        _defeat_enemy(position)
    else:
        _suffer_damage(position)


def _defeat_enemy(position: Position) -> None:
    if position.health == 0:
        put_on_tavern(position, position.enemy)
    else:
        position.discard |= position.enemy
    position.discard |= position.table
    position.table = 0
    if position.castle:
        reveal_enemy(position)
    else:
        position.enemy = position.health = position.spades = 0
        position.immune = False
        position.phase, position.outcome = OVER, WON


def _suffer_damage(position: Position) -> None:
    if attack(position):
        position.phase = PAYING
    else:
        _pass_turn(position)


def _pass_turn(position: Position) -> None:
    position.turn = next_seat(position, position.turn)
    position.phase = PLAYING


def _end_if_lost(position: Position) -> None:
    """End the game if the step that is about to begin cannot be done."""
    if position.flips_left or position.phase == OVER:
        return
    hand = position.hands[position.turn]
    if position.phase == PAYING:
        if worth(hand, position.rules.companion_value) < attack(position):
            position.phase, position.outcome = OVER, OVERWHELMED
    elif not hand and is_stuck_without_cards(
        position, position.yielded, position.turn, cards_in_hands(position)
    ):
        position.phase, position.outcome = OVER, STUCK


def is_stuck_without_cards(position: Position, yielded: int, seat: int, held: int) -> bool:
    """Whether a seat with no cards and no flip has lost. `held` is 0 if no seat has a card."""
    if position.rules.free_yield:  # yielding for ever leads nowhere if nobody has a card
        return not held
    return not may_yield(position, yielded, seat)
