"""Moving cards between hands and piles: draw, heal and reveal."""

from regicide._kernel.bits import count
from regicide._kernel.rules.position import Position, Seed, full_health, hand_limit, next_seat
from regicide._kernel.rules.shuffle import Shuffle, shuffle


def take_from_hand(position: Position, cards: int) -> None:
    """The seat to act shows these cards to everyone, so they leave their pools too."""
    position.hands[position.turn] ^= cards
    pools = position.pool_count
    position.pool_count = 0
    for index in range(pools):
        left = position.pools[index] & ~cards
        if left:
            add_pool(position, left)


def add_pool(position: Position, pool: int) -> None:
    pools, place = position.pools, position.pool_count
    while place and pools[place - 1] > pool:
        pools[place] = pools[place - 1]
        place -= 1
    pools[place] = pool
    position.pool_count += 1


def deal_round_table(position: Position, seat: int, cards: int) -> None:
    """Deal up to this many cards, one at a time from `seat` on, passing over full hands."""
    limit, size, room = hand_limit(position), count(position.tavern), 0
    for other in range(position.players):
        room += max(limit - count(position.hands[other]), 0)
    last = size - min(cards, size, room)
    while size > last:
        if count(position.hands[seat]) < limit:
            size -= 1
            card = position.tavern_order[size]
            position.tavern ^= card
            position.hands[seat] |= card
        seat = next_seat(position, seat)


def heal(position: Position, seed: Seed, cards: int) -> None:
    """Put this many random discards under the Tavern, or all of them if there are no more."""
    cards = min(cards, count(position.discard))
    if not cards:
        return
    position.heals += 1
    order = Shuffle()
    shuffle(position, seed, position.discard, position.heals, order)
    layer = put_under_tavern(position, order, cards)
    position.discard ^= layer
    add_pool(position, layer)


def put_under_tavern(position: Position, order: Shuffle, cards: int) -> int:
    """Put the first cards of a shuffle under the Tavern, and return them as a mask."""
    tavern = position.tavern_order
    for place in range(count(position.tavern) - 1, -1, -1):
        tavern[place + cards] = tavern[place]
    layer = 0
    for place in range(cards):
        tavern[cards - 1 - place] = order.cards[place]
        layer |= order.cards[place]
    position.tavern |= layer
    return layer


def put_on_tavern(position: Position, card: int) -> None:
    position.tavern_order[count(position.tavern)] = card
    position.tavern |= card
    add_pool(position, card)


def reveal_enemy(position: Position) -> None:
    card = position.castle_order[count(position.castle) - 1]
    position.castle ^= card
    position.enemy = card
    position.health = full_health(position, card)
    position.spades = 0
    position.immune = True
