"""What a move is certain to do, worked out without dealing a card."""

import attrs

from regicide._kernel.bits import count
from regicide._kernel.rules.cards import CLUBS, DIAMONDS, HEARTS, SPADES, worth
from regicide._kernel.rules.moves import DISCARD, FLIP, JESTER, PLAY, kind_of, seat_of
from regicide._kernel.rules.position import (
    MAX_PLAYERS,
    PAYING,
    Position,
    attack,
    blocked_cards,
    hand_limit,
    held_back,
    next_seat,
)
from regicide._kernel.rules.turn import cards_spent, cards_to_draw
from regicide._kernel.structs import ints


@attrs.define
class Effect:
    """The kernel's `Preview`. Its numbers about the enemy are for the one that was attacked."""

    kind: int = PLAY
    spent: int = 0
    """The cards that leave the hand."""
    hand: int = 0
    """The cards that stay in it."""
    flips_left: int = 0
    healed: int = 0
    draws: int = 0
    drawn: list[int] = ints(MAX_PLAYERS)
    """For each seat, a mask of the `draws` that it gets. Bit 0 is the first card to be drawn."""
    health: int = 0
    """What the enemy has left. It is 0 after an exact kill, and below 0 after any other."""
    attack: int = 0
    blocked: int = 0
    """The cards whose power the enemy still stops."""
    held_back: int = 0
    owed: int = 0
    """What the player has to pay straight afterwards."""
    next_turn: int = 0
    """The seat that will be the next to play or yield."""
    # Only a variant makes the rest differ from 0.
    gained: list[int] = ints(MAX_PLAYERS)
    """For each other seat, the cards that it gets besides its draws, less those that it loses."""
    next_damage: int = 0
    """After a kill, the health that the next enemy loses as it is turned up."""
    next_extra_attack: int = 0


def foresee(position: Position, move: int, effect: Effect) -> None:
    """Fill in the effect of a legal move."""
    seat = position.turn
    effect.kind = kind = kind_of(move)
    effect.spent = cards_spent(position, move)
    effect.hand = position.hands[seat] ^ effect.spent
    effect.flips_left = position.flips_left - (kind == FLIP)
    effect.healed = effect.draws = effect.owed = effect.next_damage = effect.next_extra_attack = 0
    effect.gained[0] = effect.gained[1] = effect.gained[2] = effect.gained[3] = 0
    effect.drawn[0] = effect.drawn[1] = effect.drawn[2] = effect.drawn[3] = 0
    effect.health = position.health
    effect.attack = attack(position)
    effect.blocked = blocked_cards(position)
    effect.held_back = held_back(position)
    effect.next_turn = next_seat(position, seat)
    if kind == PLAY:
        _foresee_play(position, effect)
    elif kind == JESTER:
        effect.attack = max(effect.attack - effect.held_back, 0)
        effect.blocked = effect.held_back = 0
        effect.next_turn = seat_of(move)
    elif kind == FLIP:
        _foresee_draws(position, effect, hand_limit(position))
        effect.owed = effect.attack if position.phase == PAYING else 0
    elif kind != DISCARD:
        effect.owed = effect.attack


def _foresee_play(position: Position, effect: Effect) -> None:
    value = worth(effect.spent, position.rules.companion_value)
    powers = effect.spent & ~effect.blocked
    if powers & HEARTS:
        effect.healed = min(value, count(position.discard))
    if powers & DIAMONDS:
        _foresee_draws(position, effect, cards_to_draw(position, effect.hand, value))
    if powers & SPADES:
        effect.attack = max(effect.attack - value, 0)
    elif effect.spent & SPADES:
        effect.held_back += value
    effect.health -= 2 * value if powers & CLUBS else value
    if effect.health > 0:
        effect.owed = effect.attack
    else:
        effect.next_turn = position.turn


def _foresee_draws(position: Position, effect: Effect, cards: int) -> None:
    cards = min(cards, count(position.tavern) + effect.healed)
    limit = hand_limit(position)
    seat, full_in_a_row = position.turn, 0
    while effect.draws < cards and full_in_a_row < position.players:
        held = effect.hand if seat == position.turn else position.hands[seat]
        if count(held) + count(effect.drawn[seat]) < limit:
            effect.drawn[seat] |= 1 << effect.draws
            effect.draws += 1
            full_in_a_row = 0
        else:
            full_in_a_row += 1
        seat = next_seat(position, seat)
