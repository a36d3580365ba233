"""Guessing the cards that a seat cannot see, as `determinize` does in the core.

A guess reads only what the seat knows: its own hand, the pools, and how many cards of each pool
are where. So positions that give one view give the same guesses. If the hands must fit more than
that, such as an attack that is about to be paid, the core guesses them first.
"""

from regicide._kernel.bits import count, lowest, mix, scale_to
from regicide._kernel.rules.position import Position, cards_in_hands, pool_of
from regicide._kernel.rules.setup import stack_castle
from regicide._kernel.rules.shuffle import Shuffle
from regicide._kernel.structs import copy

# In place of a seat: one who sees no hand, and one who sees them all.
SPECTATOR, SEES_ALL = -1, -2

# Each use of chance has a series of its own.
_FOR_HEALS, _FOR_CASTLE, _FOR_HANDS, _FOR_TAVERN = 0, 1, 3, 4


def guess(position: Position, seat: int, seed_bits: int, into: Position) -> None:
    """Make `into` a random position that looks like this one to `seat`, or to a `SPECTATOR`."""
    copy(position, into)
    into.is_guess = True
    into.seed_bits = mix(seed_bits, _FOR_HEALS)
    into.heals = 0

    order = Shuffle()
    _scatter(position.castle, mix(seed_bits, _FOR_CASTLE), order)
    stack_castle(into, order, count(position.castle))

    if seat == SEES_ALL:
        known = cards_in_hands(position)
    else:
        known = position.hands[seat] if seat != SPECTATOR else 0
        for other in range(position.players):
            if other != seat:
                series = mix(mix(seed_bits, _FOR_HANDS), other)
                into.hands[other] = _random_hand(position, other, known, series)
                known |= into.hands[other]
    _stack_tavern(position, known, mix(seed_bits, _FOR_TAVERN), into)


def _scatter(cards: int, seed_bits: int, order: Shuffle) -> None:
    """Put the cards into `order` at random, by the method of Fisher and Yates."""
    for size in range(count(cards)):
        place = scale_to(size + 1, mix(seed_bits, size))
        order.cards[size] = order.cards[place]
        order.cards[place] = lowest(cards)
        cards &= cards - 1


def _random_hand(position: Position, seat: int, known: int, seed_bits: int) -> int:
    """As many cards of each pool as the seat holds, none of them among `known`."""
    hand = 0
    for index in range(position.pool_count):
        pool = position.pools[index]
        for _ in range(count(pool & position.hands[seat])):
            cards = pool & ~known & ~hand
            for _ in range(scale_to(count(cards), mix(seed_bits, count(hand)))):
                cards &= cards - 1
            hand |= lowest(cards)
    return hand


def _stack_tavern(position: Position, held: int, seed_bits: int, into: Position) -> None:
    """Refill each layer with the cards of its pool that no hand got."""
    order = Shuffle()
    into.tavern = 0
    height = 0
    while height < count(position.tavern):
        layer = pool_of(position, position.tavern_order[height]) & ~held
        _scatter(layer, mix(seed_bits, height), order)
        for place in range(count(layer)):
            into.tavern_order[height + place] = order.cards[place]
        into.tavern |= layer
        height += count(layer)
