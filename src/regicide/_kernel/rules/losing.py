"""Whether a move is certain to lose, as far as the seat that makes it can tell."""

from regicide._kernel.bits import bit_length, count, lowest
from regicide._kernel.rules.cards import cheapest, dearest, worth
from regicide._kernel.rules.effect import Effect
from regicide._kernel.rules.moves import may_yield
from regicide._kernel.rules.position import Position, full_attack, next_rank, next_seat, pool_of
from regicide._kernel.rules.turn import is_stuck_without_cards, yielded_after

# How a move ends. `LOSES` is `Preview.loses`, and `IS_DOOMED` is the rest of `Preview.doomed`.
GOES_ON, IS_DOOMED, LOSES = range(3)


def fate_of(position: Position, effect: Effect) -> int:
    """How the move with this effect ends, if it draws the best cards that it can. It is no win."""
    if effect.flips_left:
        return GOES_ON
    ace, hand = position.rules.companion_value, effect.hand
    if effect.drawn[position.turn]:
        hand = _luckiest_hand(position, effect)
    spare = worth(hand, ace) - effect.owed
    if spare < 0:
        return LOSES
    keeps_a_card = hand != 0 and spare >= worth(cheapest(hand), ace)
    seat, holders = effect.next_turn, int(keeps_a_card) << position.turn
    for other in range(position.players):
        held = count(position.hands[other]) + effect.gained[other]
        if other != position.turn and held | effect.drawn[other]:
            holders |= 1 << other
    if holders >> seat & 1:
        return GOES_ON
    yielded = yielded_after(position, effect.kind)
    if not effect.owed and is_stuck_without_cards(position, yielded, seat, holders):
        return LOSES
    # A seat with no cards can only yield, and it survives that only if the enemy is harmless.
    if not holders or _least_attack(position, effect):
        return IS_DOOMED
    while not holders >> seat & 1:
        if not may_yield(position, yielded, seat):
            return IS_DOOMED
        yielded |= 1 << seat
        seat = next_seat(position, seat)
    return GOES_ON


def _luckiest_hand(position: Position, effect: Effect) -> int:
    hand, size = effect.hand, count(position.tavern)
    places, seen = effect.drawn[position.turn], position.hands[position.turn]
    while places:
        above = bit_length(lowest(places)) - 1
        places &= places - 1
        pool = position.discard
        if above < size:
            pool = pool_of(position, position.tavern_order[size - 1 - above])
        if pool & ~seen & ~hand:  # a variant may have given the hand the rest of the pool
            hand |= dearest(pool & ~seen & ~hand)
    return hand


def _least_attack(position: Position, effect: Effect) -> int:
    """The attack of the enemy to face, or the lowest that the next enemy can have."""
    if effect.health > 0:
        return effect.attack
    royals = next_rank(position.castle)
    least = full_attack(position, lowest(royals))
    while royals:
        least = min(least, full_attack(position, lowest(royals)))
        royals &= royals - 1
    return least
