"""Making a position: by dealing a new game from a seed, or from a view."""

from regicide._kernel.bits import count, highest, lowest
from regicide._kernel.rules.cards import ACES_TO_TENS, FIRST_JESTER, JACK, ROYALS, of_rank
from regicide._kernel.rules.piles import add_pool, deal_round_table, put_under_tavern, reveal_enemy
from regicide._kernel.rules.position import (
    MAX_PLAYERS,
    PLAYING,
    UNDECIDED,
    Position,
    Rules,
    Seed,
    royal_number,
)
from regicide._kernel.rules.shuffle import Shuffle, shuffle
from regicide._kernel.structs import copy


def deal(position: Position, seed: Seed, first: int) -> None:
    """Start the game that `new_game` would. Only `rules` and `players` need to be set before.

    It knows no variant that changes the Tavern or deals again: the core deals those games.
    """
    position.phase, position.outcome, position.turn = PLAYING, UNDECIDED, first
    position.yielded = position.table = position.discard = position.tavern = 0
    position.pool_count = position.heals = 0
    position.is_guess = False
    for seat in range(MAX_PLAYERS):
        position.hands[seat] = 0
    position.flips_left = position.rules.solo_flips if position.players == 1 else 0
    jesters = position.rules.jesters[position.players - 1]
    cards = ACES_TO_TENS | ((1 << jesters) - 1) * FIRST_JESTER

    # The Castle and the Tavern share shuffle 0, so it is made once and then split.
    order = Shuffle()
    shuffle(position, seed, cards | ROYALS, 0, order)
    position.castle = position.rules.castle
    stack_castle(position, order, count(cards | ROYALS))
    size = 0
    for place in range(count(cards | ROYALS)):
        if order.cards[place] & cards:
            order.cards[size] = order.cards[place]
            size += 1
    add_pool(position, put_under_tavern(position, order, size))

    reveal_enemy(position)
    deal_round_table(position, 0, size)


def stack_castle(position: Position, order: Shuffle, size: int) -> None:
    """Put Jacks over Queens over Kings, each rank as it comes in the first `size` of `order`."""
    height = count(position.castle)
    for rank in range(JACK, JACK + 3):
        for place in range(size):
            if order.cards[place] & position.castle & of_rank(rank):
                height -= 1
                position.castle_order[height] = order.cards[place]


def unpack_view(rules: Rules, numbers: list[int], position: Position) -> int:
    """Fill a blank position from the numbers of `pack_view`, and return how many those are.

    It has the view's hand and card counts, with stand-ins for the hidden cards. The expert can
    decide in it. To play on from it, make a `guess` first.
    """
    copy(rules, position.rules)
    position.is_guess = True
    position.players, position.turn, position.yielded = numbers[0], numbers[1], numbers[2]
    position.phase, position.outcome, position.flips_left = numbers[3], numbers[4], numbers[5]
    position.table, position.discard, position.castle = numbers[6], numbers[7], numbers[8]
    position.enemy, position.health, position.spades = numbers[9], numbers[10], numbers[11]
    position.immune = numbers[12] != 0
    if position.enemy:  # a variant may have changed its attack during the fight
        position.rules.enemy_attack[royal_number(position.enemy)] = numbers[13]
    viewer, hand, height, at = numbers[14], numbers[15], numbers[16], 18
    for _ in range(numbers[17]):  # each pool, and how many of its cards each seat holds
        add_pool(position, numbers[at])
        unseen = numbers[at] & ~hand
        for seat in range(position.players):
            if seat == viewer:
                position.hands[seat] = hand
            else:
                for _ in range(numbers[at + 1 + seat]):
                    position.hands[seat] |= lowest(unseen)
                    unseen &= unseen - 1
        position.tavern |= unseen
        while unseen:
            height -= 1
            position.tavern_order[height] = lowest(unseen)
            unseen &= unseen - 1
        at += 1 + position.players
    castle = position.castle
    for place in range(count(castle)):
        position.castle_order[place] = highest(castle)
        castle ^= highest(castle)
    return at
