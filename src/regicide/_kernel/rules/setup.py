"""Dealing a new game from a seed."""

from regicide._kernel.bits import count
from regicide._kernel.rules.cards import ACES_TO_TENS, FIRST_JESTER, JACK, ROYALS, of_rank
from regicide._kernel.rules.piles import add_pool, deal_round_table, put_under_tavern, reveal_enemy
from regicide._kernel.rules.position import MAX_PLAYERS, PLAYING, UNDECIDED, Position, Seed
from regicide._kernel.rules.shuffle import Shuffle, shuffle


def deal(position: Position, seed: Seed, first: int) -> None:
    """Start the game that `new_game` would. Only `rules` and `players` need to be set before.

    It knows no variant that changes the Tavern or deals again: the core deals those games.
    """
    _clear(position)
    position.turn = first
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


def _clear(position: Position) -> None:
    position.phase = PLAYING
    position.outcome = UNDECIDED
    position.yielded = position.table = position.discard = position.tavern = 0
    position.pool_count = position.heals = 0
    position.is_guess = False
    for seat in range(MAX_PLAYERS):
        position.hands[seat] = 0
