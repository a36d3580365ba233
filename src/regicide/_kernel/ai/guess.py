"""Guessing the cards that a seat cannot see, as `determinize` does in the core.

A guess reads only what the seat knows: its own hand, the pools, and how many cards of each pool
are where. So positions that give one view give the same guesses.
"""

from regicide._kernel.bits import count, lowest, mix, scale_to
from regicide._kernel.rules.cards import dearest, worth
from regicide._kernel.rules.position import PAYING, Position, attack, cards_in_hands, pool_of
from regicide._kernel.rules.setup import stack_castle
from regicide._kernel.rules.shuffle import Shuffle
from regicide._kernel.structs import copy

# In place of a seat: one who sees no hand, and one who sees them all.
SPECTATOR, SEES_ALL = -1, -2

# Dealing again is exact, and quick if many hands can pay. Swapping cards works even if few can.
_DEALS_BEFORE_SWAPPING = 200
_SWAPS = 1000
# Each use of chance has a series of its own.
_FOR_HEALS, _FOR_CASTLE, _FOR_PAYER, _FOR_HANDS, _FOR_TAVERN = range(5)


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
        _stack_tavern(position, cards_in_hands(position), mix(seed_bits, _FOR_TAVERN), into)
        return
    known = position.hands[seat] if seat != SPECTATOR else 0
    payer = SPECTATOR
    if position.phase == PAYING and not position.flips_left and seat != position.turn:
        payer = position.turn
        into.hands[payer] = _hand_that_can_pay(position, known, mix(seed_bits, _FOR_PAYER))
        known |= into.hands[payer]
    for other in range(position.players):
        if other != seat and other != payer:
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


def _random_card(cards: int, random: int) -> int:
    for _ in range(scale_to(count(cards), random)):
        cards &= cards - 1
    return lowest(cards)


def _random_hand(position: Position, seat: int, known: int, seed_bits: int) -> int:
    """As many cards of each pool as the seat holds, none of them among `known`."""
    hand = 0
    for index in range(position.pool_count):
        pool = position.pools[index]
        for _ in range(count(pool & position.hands[seat])):
            hand |= _random_card(pool & ~known & ~hand, mix(seed_bits, count(hand)))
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


def _hand_that_can_pay(position: Position, known: int, seed_bits: int) -> int:
    """The game has not ended, so the seat that owes has enough to pay."""
    ace, owed = position.rules.companion_value, attack(position)
    for number in range(_DEALS_BEFORE_SWAPPING):
        hand = _random_hand(position, position.turn, known, mix(seed_bits, number))
        if worth(hand, ace) >= owed:
            return hand
    # A swap is as likely as its reverse, so in the long run all hands that can pay are as likely.
    hand = _richest_hand(position, known)
    for number in range(_DEALS_BEFORE_SWAPPING, _DEALS_BEFORE_SWAPPING + _SWAPS):
        random = mix(seed_bits, number)
        card = _random_card(hand, random)
        choices = pool_of(position, card) & ~known & ~hand | card
        swapped = hand ^ card | _random_card(choices, mix(random, 0))
        if worth(swapped, ace) >= owed:
            hand = swapped
    return hand


def _richest_hand(position: Position, known: int) -> int:
    hand = 0
    for index in range(position.pool_count):
        pool = position.pools[index]
        for _ in range(count(pool & position.hands[position.turn])):
            hand |= dearest(pool & ~known & ~hand)
    return hand
