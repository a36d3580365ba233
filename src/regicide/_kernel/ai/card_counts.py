"""The card counting that all the moves of one decision share.

It reads only what the seat to act can see. Of another hand, or of the Tavern, it uses just how
many cards of each pool are there.
"""

import attrs

from regicide._kernel.bits import count, lowest
from regicide._kernel.rules.cards import CLUBS, DECK_SIZE, DIAMONDS, HEARTS, JESTERS, SPADES, worth
from regicide._kernel.rules.moves import PLAY, Moves, cards_in_move, kind_of
from regicide._kernel.rules.position import (
    MAX_PLAYERS,
    Position,
    full_attack,
    full_health,
    next_rank,
    pool_of,
)
from regicide._kernel.structs import floats, ints

# Ten cards make at most 52 plays, as four Aces, four 2s and two 3s do.
MAX_PLAYS = 64
MAX_HAND = 10


@attrs.define
class CardCounts:
    """What the seat to act can expect of the cards that it does not see."""

    # In the Castle: the totals, the means for the next enemy, and the attack of the one after it
    castle_health: int = 0
    castle_attack: int = 0
    next_health: int = 0
    next_attack: int = 0
    later_attack: int = 0
    # For each other seat
    worth: list[float] = floats(MAX_PLAYERS)
    diamonds_worth: list[float] = floats(MAX_PLAYERS)
    no_diamond: list[float] = floats(MAX_PLAYERS)
    """The chance that its hand has no Diamond."""
    no_spade: list[float] = floats(MAX_PLAYERS)
    pool_count: list[int] = ints(MAX_PLAYERS)
    pool_cards: list[int] = ints(MAX_PLAYERS * MAX_HAND)
    """From `seat * MAX_HAND` on, the unseen cards of each pool that the seat holds some of."""
    pool_share: list[float] = floats(MAX_PLAYERS * MAX_HAND)
    """The share of those cards that it holds."""
    # In all the other hands together
    hearts: float = 0.0
    jesters: float = 0.0
    # In the first n cards to be drawn. The discards follow the Tavern, as they would after a heal.
    worth_in: list[float] = floats(DECK_SIZE + 1)
    diamonds_in: list[float] = floats(DECK_SIZE + 1)
    hearts_in: list[float] = floats(DECK_SIZE + 1)
    known_card: list[int] = ints(DECK_SIZE + 1)
    """The card that is drawn after n others if counting tells which it is, and otherwise 0."""
    # The plays that the seat's own hand can make, and what each does if no immunity stops it
    play_count: int = 0
    play_cards: list[int] = ints(MAX_PLAYS)
    play_value: list[int] = ints(MAX_PLAYS)
    play_damage: list[int] = ints(MAX_PLAYS)
    play_damage_without_clubs: list[int] = ints(MAX_PLAYS)
    play_shield: list[int] = ints(MAX_PLAYS)
    play_loss: list[int] = ints(MAX_PLAYS)
    """How much a variant takes off each play's damage. `lost_damage` is the most of those."""
    lost_damage: int = 0


def count_cards(position: Position, counts: CardCounts, moves: Moves) -> None:
    """Count the cards as the seat to act can. `moves` starts with the plays of its hand."""
    _count_castle(position, counts)
    _count_hands(position, counts)
    _count_draws(position, counts)
    _count_plays(position, counts, moves)


def strength_of(position: Position, royals: int) -> tuple[int, int]:
    """The total health and the total attack of these royals."""
    health = attack = 0
    while royals:
        royal = lowest(royals)
        royals ^= royal
        health += full_health(position, royal)
        attack += full_attack(position, royal)
    return health, attack


def _count_castle(position: Position, counts: CardCounts) -> None:
    castle = position.castle
    counts.castle_health, counts.castle_attack = strength_of(position, castle)
    counts.next_health, counts.next_attack = _next_strength(position, castle)
    counts.later_attack = counts.next_attack
    if count(next_rank(castle)) == 1:
        counts.later_attack = _next_strength(position, castle ^ lowest(castle))[1]


def _next_strength(position: Position, castle: int) -> tuple[int, int]:
    royals = next_rank(castle)
    health, attack = strength_of(position, royals)
    choices = count(royals) if royals else 1
    return health // choices, attack // choices


def _count_hands(position: Position, counts: CardCounts) -> None:
    ace = position.rules.companion_value
    counts.hearts = counts.jesters = 0.0
    for seat in range(position.players):
        counts.worth[seat] = counts.diamonds_worth[seat] = 0.0
        counts.no_diamond[seat] = counts.no_spade[seat] = 1.0
        counts.pool_count[seat] = 0
        if seat == position.turn:
            continue
        for index in range(position.pool_count):
            unseen = position.pools[index] & ~position.hands[position.turn]
            held = count(unseen & position.hands[seat])
            if held:
                share, place = held / count(unseen), seat * MAX_HAND + counts.pool_count[seat]
                counts.pool_cards[place], counts.pool_share[place] = unseen, share
                counts.pool_count[seat] += 1
                counts.worth[seat] += share * worth(unseen, ace)
                counts.diamonds_worth[seat] += share * worth(unseen & DIAMONDS, ace)
                counts.no_diamond[seat] *= _chance_of_none(unseen, DIAMONDS, held)
                counts.no_spade[seat] *= _chance_of_none(unseen, SPADES, held)
                counts.hearts += share * count(unseen & HEARTS)
                counts.jesters += share * count(unseen & JESTERS)


def _chance_of_none(cards: int, suit: int, taken: int) -> float:
    """The chance that so many random ones of `cards` include none of the suit."""
    size, others = count(cards), count(cards & ~suit)
    without, ways = 1.0, 1.0
    for before in range(taken):
        without *= max(others - before, 0)
        ways *= size - before
    return without / ways


def _count_draws(position: Position, counts: CardCounts) -> None:
    size, above = count(position.tavern), 0
    while above < size:
        pool = pool_of(position, position.tavern_order[size - 1 - above])
        layer = count(pool & position.tavern)
        _add_layer(position, counts, pool & ~position.hands[position.turn], above, layer)
        above += layer
    if position.discard:
        _add_layer(position, counts, position.discard, size, count(position.discard))
    for place in range(size, size + count(position.discard) + 1):
        counts.known_card[place] = 0


def _add_layer(position: Position, counts: CardCounts, cards: int, above: int, size: int) -> None:
    """Count `size` more draws, each of which is a random one of `cards`."""
    choices = count(cards)
    value = worth(cards, position.rules.companion_value) / choices
    diamonds, hearts = count(cards & DIAMONDS) / choices, count(cards & HEARTS) / choices
    known_card = cards if choices == 1 else 0
    worth_in = counts.worth_in[above]
    diamonds_in, hearts_in = counts.diamonds_in[above], counts.hearts_in[above]
    for place in range(above, above + size):
        worth_in += value
        diamonds_in += diamonds
        hearts_in += hearts
        counts.worth_in[place + 1] = worth_in
        counts.diamonds_in[place + 1] = diamonds_in
        counts.hearts_in[place + 1] = hearts_in
        counts.known_card[place] = known_card


def _count_plays(position: Position, counts: CardCounts, moves: Moves) -> None:
    index = 0
    while index < moves.length and kind_of(moves.items[index]) == PLAY:
        cards = cards_in_move(moves.items[index])
        value = worth(cards, position.rules.companion_value)
        counts.play_cards[index] = cards
        counts.play_value[index] = counts.play_damage_without_clubs[index] = value
        counts.play_damage[index] = 2 * value if cards & CLUBS else value
        counts.play_shield[index] = value if cards & SPADES else 0
        index += 1
    counts.play_count = index
