"""A game that is played by the action numbers of `regicide.envs`, one step at a time.

This repeats `Episode` and `Decision` of that package, and lockstep tests hold the two together.
"""

import attrs

from regicide._kernel.bits import bit_length, lowest
from regicide._kernel.rules.cards import ACES, DECK_SIZE, rank_of, worth
from regicide._kernel.rules.moves import (
    DISCARD,
    FLIP,
    Moves,
    cards_in_move,
    is_payment,
    kind_of,
    list_moves,
    pack_move,
    seat_of,
)
from regicide._kernel.rules.position import PAYING, Position, Rules, Seed, attack
from regicide._kernel.rules.turn import apply
from regicide._kernel.structs import ints

# The numbers below FIRST_CARD are whole moves. The next 54 each choose a card for a payment.
FIRST_CARD = 359
PAY = FIRST_CARD + DECK_SIZE
ACTION_COUNT = PAY + 1


@attrs.define
class Settings:
    """What all the games of one environment share."""

    rules: Rules = attrs.Factory(Rules)
    players: int = 0
    max_moves: int = 0
    rewards_enemies: bool = False
    """Whether each enemy gives a reward. Otherwise only a win does."""
    moves: list[int] = ints(FIRST_CARD)
    """The move that each number stands for."""
    numbers: list[int] = ints(15 << 8)
    """The number of each of those moves, at the index that `key_of` gives."""


@attrs.define
class Episode:
    """A game, and how far the seat to act has come with its decision."""

    position: Position = attrs.Factory(Position)
    moves: int = 0
    """How many have been made. A whole payment is one move."""
    chosen: int = 0
    """The cards that have been picked so far for a payment."""
    advice: int = 0
    """The expert's move in this position, or 0 if nobody has asked for it."""
    allowed_count: int = 0
    allowed: list[int] = ints(ACTION_COUNT)
    """The numbers that the mask allows. The places from `allowed_count` on mean nothing."""
    seed: Seed = attrs.Factory(Seed)


def key_of(move: int) -> int:
    """A small number that is different for every move that is not a payment.

    A play holds cards of one rank and perhaps Aces, so the rank and two sets of suits describe it.
    """
    cards = cards_in_move(move)
    if not cards:
        return kind_of(move)
    rank = rank_of(cards)
    return rank << 8 | (cards >> 4 * (rank - 1)) << 4 | cards & ACES | seat_of(move)


def begin(episode: Episode, settings: Settings, scratch: Moves) -> None:
    """Begin with the game that is in the episode's position."""
    episode.moves = episode.chosen = episode.advice = 0
    _list_allowed(episode, settings, scratch)


def allows(episode: Episode, number: int) -> bool:
    matches = 0
    for index in range(episode.allowed_count):
        matches += episode.allowed[index] == number
    return matches > 0


def take_step(episode: Episode, settings: Settings, number: int, scratch: Moves) -> None:
    """Take a step that the mask allows."""
    if FIRST_CARD <= number < PAY:
        episode.chosen |= 1 << (number - FIRST_CARD)
    else:
        move = pack_move(DISCARD, episode.chosen, 0) if number == PAY else settings.moves[number]
        apply(episode.position, episode.seed, move)
        episode.moves += 1
        episode.chosen = episode.advice = 0
    _list_allowed(episode, settings, scratch)


def _list_allowed(episode: Episode, settings: Settings, scratch: Moves) -> None:
    episode.allowed_count = 0
    if episode.position.phase == PAYING:
        _allow_payment_steps(episode)
        if episode.position.flips_left and not episode.chosen:
            _allow(episode, settings.numbers[key_of(pack_move(FLIP, 0, 0))])
    else:
        list_moves(episode.position, scratch)
        for index in range(scratch.length):
            _allow(episode, settings.numbers[key_of(scratch.items[index])])


def _allow_payment_steps(episode: Episode) -> None:
    """Allow each card that some payment holds together with the chosen cards.

    There is no need to list the payments. If the hand can pay at all, cards that are worth too
    little can always be completed, by adding more until they are worth enough. Cards that are
    worth enough and are not a payment have one to spare, and adding more does not mend that.
    """
    position, rules = episode.position, episode.position.rules
    hand, owed = position.hands[position.turn], attack(position)
    if worth(hand, rules.companion_value) < owed:
        return
    if is_payment(episode.chosen, owed, rules):
        _allow(episode, PAY)
    rest = hand ^ episode.chosen
    while rest:
        card = lowest(rest)
        rest ^= card
        cards = episode.chosen | card
        if worth(cards, rules.companion_value) < owed or is_payment(cards, owed, rules):
            _allow(episode, FIRST_CARD + bit_length(card) - 1)


def _allow(episode: Episode, number: int) -> None:
    episode.allowed[episode.allowed_count] = number
    episode.allowed_count += 1
