"""A move as one integer, and which moves are legal.

The integer holds the kind, then the cards, then the seat that a Jester names. So moves in
ascending order are in the order of `legal_actions`.
"""

import attrs

from regicide._kernel.bits import count, highest, lowest
from regicide._kernel.rules.cards import ACES, DECK_SIZE, JESTERS, ROYALS, of_rank, rank_of, worth
from regicide._kernel.rules.position import OVER, PLAYING, Position, Rules, attack
from regicide._kernel.structs import ints

# The kinds of move.
PLAY, JESTER, YIELD, DISCARD, FLIP = range(5)
# Under `overpay`, ten cards can make 1,023 payments, and a flip is one move more.
MAX_MOVES = 1024

_ALL_CARDS = (1 << DECK_SIZE) - 1


@attrs.define
class Moves:
    """A list of moves."""

    length: int = 0
    items: list[int] = ints(MAX_MOVES)


def pack_move(kind: int, cards: int, seat: int) -> int:
    return kind << 56 | cards << 2 | seat


def kind_of(move: int) -> int:
    return move >> 56


def cards_in_move(move: int) -> int:
    return move >> 2 & _ALL_CARDS


def seat_of(move: int) -> int:
    return move & 3


def add_move(moves: Moves, kind: int, cards: int, seat: int) -> None:
    moves.items[moves.length] = pack_move(kind, cards, seat)
    moves.length += 1


def list_moves(position: Position, moves: Moves) -> None:
    """Fill `moves` with the legal moves, in ascending order."""
    moves.length = 0
    if position.phase == OVER:
        return
    if position.phase == PLAYING:
        add_plays(position, moves)
        _add_jesters(position, moves)
        if may_yield(position, position.yielded, position.turn):
            add_move(moves, YIELD, 0, 0)
    else:
        _add_payments(position, moves)
    add_flip(position, moves)


def add_flip(position: Position, moves: Moves) -> None:
    if position.flips_left:
        add_move(moves, FLIP, 0, 0)


def others_yielded(position: Position, yielded: int, seat: int) -> bool:
    """Whether every other seat is among `yielded`. In a solo game that is always true."""
    return yielded | 1 << seat == (1 << position.players) - 1


def may_yield(position: Position, yielded: int, seat: int) -> bool:
    if position.rules.no_yield:
        return False
    return position.rules.free_yield or not others_yielded(position, yielded, seat)


def add_plays(position: Position, moves: Moves) -> None:
    """Each card alone, and with each group of lower cards that may join it."""
    hand = position.hands[position.turn]
    rest = hand & ~JESTERS
    while rest:
        card = lowest(rest)
        rest ^= card
        add_move(moves, PLAY, card, 0)
        partners = hand & (ACES | of_rank(rank_of(card))) & (card - 1)
        group = lowest(partners)
        while group:
            if _go_together(card | group, position.rules):
                add_move(moves, PLAY, card | group, 0)
            group = (group - partners) & partners  # the next subset


def _go_together(cards: int, rules: Rules) -> bool:
    """Whether two or more cards are a play. All but the Aces among them have one rank."""
    if cards & ACES:
        return count(cards) == 2 and rank_of(cards) <= rules.companion_limit
    return not cards & ROYALS and worth(cards, 0) <= rules.combo_limit


def _add_jesters(position: Position, moves: Moves) -> None:
    jesters = position.hands[position.turn] & JESTERS
    while jesters:
        card = lowest(jesters)
        jesters ^= card
        for seat in range(position.players):
            add_move(moves, JESTER, card, seat)


def _add_payments(position: Position, moves: Moves) -> None:
    hand, owed = position.hands[position.turn], attack(position)
    cards = lowest(hand)
    while cards:
        if is_payment(cards, owed, position.rules):
            add_move(moves, DISCARD, cards, 0)
        cards = (cards - hand) & hand  # the next subset


def is_payment(cards: int, owed: int, rules: Rules) -> bool:
    """Whether the cards may be discarded for an attack of `owed`, which is at least 1."""
    total = worth(cards, rules.companion_value)
    if total < owed:
        return False
    return rules.overpay or total - worth(highest(cards & ~JESTERS), rules.companion_value) < owed
