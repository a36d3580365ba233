"""The structs that hold a game, and the facts that follow directly from them."""

import attrs

from regicide._kernel.bits import bit_length, count, lowest
from regicide._kernel.rules.cards import DECK_SIZE, FIRST_ROYAL, SPADES, of_rank, rank_of, suit_of
from regicide._kernel.structs import ints

MAX_PLAYERS = 4
# The most enemies that a game can have. `enemy_count` tells how many this one has.
ENEMIES = 12
# A seed has at most 1,000 characters, and each takes at most four bytes.
MAX_SEED_BYTES = 4000

# The phases.
PLAYING, PAYING, OVER = range(3)
# The outcomes.
UNDECIDED, WON, OVERWHELMED, STUCK = range(4)


@attrs.define
class Rules:
    """The fields of the library's `Rules`, and what its variants make of the royals."""

    hand_limits: list[int] = ints(MAX_PLAYERS)
    jesters: list[int] = ints(MAX_PLAYERS)
    solo_flips: int = 0
    castle: int = 0
    """The royals to fight."""
    enemy_health: list[int] = ints(ENEMIES)
    """For each royal, in the order of the deck. So is `enemy_attack`."""
    enemy_attack: list[int] = ints(ENEMIES)
    combo_limit: int = 0
    companion_value: int = 0
    companion_limit: int = 0
    draw_one_each: bool = False
    free_yield: bool = False
    no_yield: bool = False
    overpay: bool = False


@attrs.define
class Seed:
    """A game's seed in UTF-8. It is kept apart from the position, which is copied often."""

    length: int = 0
    text: bytearray = attrs.Factory(lambda: bytearray(MAX_SEED_BYTES))


@attrs.define
class Position:
    """A whole game at one moment. Unlike a `State`, it holds its face-down cards in order."""

    rules: Rules = attrs.Factory(Rules)
    players: int = 0
    turn: int = 0
    phase: int = PLAYING
    outcome: int = UNDECIDED
    yielded: int = 0
    """One bit for each seat that yielded on its latest turn."""
    flips_left: int = 0

    enemy: int = 0
    """The enemy's card, or 0 after a win."""
    health: int = 0
    """What the enemy has left."""
    spades: int = 0
    immune: bool = False

    hands: list[int] = ints(MAX_PLAYERS)
    table: int = 0
    discard: int = 0
    castle: int = 0
    castle_order: list[int] = ints(ENEMIES)
    """The cards of `castle` from the bottom up. The places after them mean nothing."""
    tavern: int = 0
    tavern_order: list[int] = ints(DECK_SIZE)
    """The cards of `tavern` from the bottom up. The places after them mean nothing."""
    pool_count: int = 0
    pools: list[int] = ints(DECK_SIZE)
    """What is left of each layer, in the Tavern or in hands. The masks are in ascending order."""

    heals: int = 0
    """How many layers Hearts have made. Each is dealt by a shuffle of its own."""
    is_guess: bool = False
    """In a guess, `seed_bits` decides the shuffles to come, and the seed is not read."""
    seed_bits: int = 0


def hand_limit(position: Position) -> int:
    return position.rules.hand_limits[position.players - 1]


def next_seat(position: Position, seat: int) -> int:
    return seat + 1 if seat + 1 < position.players else 0


def cards_in_hands(position: Position) -> int:
    hands = position.hands
    return hands[0] | hands[1] | hands[2] | hands[3]


def enemy_count(position: Position) -> int:
    return count(position.rules.castle)


def defeated(position: Position) -> int:
    return enemy_count(position) - count(position.castle | position.enemy)


def next_rank(castle: int) -> int:
    """The royals of a Castle that can be the next to be turned up."""
    return castle & of_rank(rank_of(lowest(castle))) if castle else 0


def royal_number(royal: int) -> int:
    """From 0 for the Jack of Clubs to 11 for the King of Spades."""
    return bit_length(royal) - 1 - FIRST_ROYAL


def full_health(position: Position, royal: int) -> int:
    return position.rules.enemy_health[royal_number(royal)]


def full_attack(position: Position, royal: int) -> int:
    return position.rules.enemy_attack[royal_number(royal)]


def blocked_cards(position: Position) -> int:
    """The cards whose power the enemy's immunity stops."""
    return suit_of(position.enemy) if position.immune else 0


def held_back(position: Position) -> int:
    """The shield that a Jester would free."""
    return position.spades if position.immune and position.enemy & SPADES else 0


def attack(position: Position) -> int:
    """The enemy's attack, less the shield. There must be an enemy."""
    shield = position.spades - held_back(position)
    return max(full_attack(position, position.enemy) - shield, 0)


def pool_of(position: Position, card: int) -> int:
    """The pool of a card that is in the Tavern or in a hand."""
    for index in range(position.pool_count):
        if position.pools[index] & card:
            return position.pools[index]
    return 0
