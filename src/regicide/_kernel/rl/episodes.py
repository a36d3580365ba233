"""The entry points of `vector_env`: games that are played by action numbers, one step at a time.

This repeats `Episode` and `Decision` of `regicide.envs`, and lockstep tests hold the two together.
Every array has one dimension. Those that receive results come filled with zeros, except for the
observations.
"""

from typing import Annotated, TypeAlias

import attrs

from regicide._kernel.ai.expert import Workspace, best_index, consider, expert_move, score_moves
from regicide._kernel.ai.network import Network
from regicide._kernel.bits import bit_length, lowest
from regicide._kernel.rl.observation import Floats, write_observation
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
from regicide._kernel.rules.position import (
    ENEMIES,
    OVER,
    PAYING,
    WON,
    Position,
    Rules,
    Seed,
    attack,
    defeated,
)
from regicide._kernel.rules.setup import deal
from regicide._kernel.rules.turn import apply
from regicide._kernel.structs import copy, ints

Flags: TypeAlias = Annotated[list[bool], "bool"]
Bytes: TypeAlias = Annotated[list[int], "int8"]

# The numbers below FIRST_CARD are whole moves. The next 54 each choose a card for a payment.
FIRST_CARD = 359
PAY = FIRST_CARD + DECK_SIZE
ACTION_COUNT = PAY + 1
_SPACE = ord(" ")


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
    broke_mask: bool = False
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


def step_episodes(
    episodes: list[Episode],
    settings: Settings,
    actions: list[int],
    rewards: list[float],
    terminated: Flags,
    truncated: Flags,
) -> None:
    """Take one step in each episode. Any integer is safe as an action."""
    scratch = Moves()
    for index in range(len(episodes)):
        episode, number, matches = episodes[index], actions[index], 0
        for place in range(episode.allowed_count):
            matches += episode.allowed[place] == number
        if not matches:
            episode.broke_mask = episode.allowed_count > 0  # a variant's deal may be lost already
            episode.allowed_count, terminated[index] = 0, True
            continue
        position, before = episode.position, defeated(episode.position)
        _take_step(episode, settings, number)
        _list_allowed(episode, settings, scratch)
        terminated[index] = position.phase == OVER
        truncated[index] = position.phase != OVER and episode.moves >= settings.max_moves
        if settings.rewards_enemies:
            rewards[index] = (defeated(position) - before) / ENEMIES
        elif position.outcome == WON:
            rewards[index] = 1.0


def show_episodes(
    episodes: list[Episode],
    settings: Settings,
    new: list[int],
    seeds: Bytes,
    which: list[int],
    observations: Floats,
    masks: Bytes,
    scores: list[int],
    won: Flags,
    illegal: Flags,
) -> None:
    """Begin the episodes in `new`, and then show those in `which`.

    Each seed is its digits and then a space. With no seeds, the games are dealt already. The
    observations follow one another, and every other result goes to its episode's own place.
    """
    scratch, at = Moves(), 0
    for index in new:
        episode = episodes[index]
        if len(seeds):
            at = _deal(episode, settings, seeds, at)
        episode.moves = episode.chosen = episode.advice = 0
        episode.broke_mask = False
        _list_allowed(episode, settings, scratch)
    at = 0
    for index in which:
        episode = episodes[index]
        at = write_observation(episode.position, episode.chosen, observations, at)
        for place in range(episode.allowed_count):
            masks[index * ACTION_COUNT + episode.allowed[place]] = 1
        scores[index] = defeated(episode.position)
        won[index], illegal[index] = episode.position.outcome == WON, episode.broke_mask


def advise_episodes(
    episodes: list[Episode], settings: Settings, network: Network, numbers: list[int]
) -> None:
    """Write the expert's next step in each episode. It picks a payment's lowest card first."""
    workspace = Workspace()
    for index in range(len(episodes)):
        episode = episodes[index]
        if not episode.allowed_count:  # a variant's deal can be lost before its first move
            continue
        move = episode.advice = episode.advice or expert_move(episode.position, network, workspace)
        if episode.chosen & ~cards_in_move(move):
            move = _best_with_chosen(episode, network, workspace)
        if kind_of(move) != DISCARD:
            numbers[index] = settings.numbers[key_of(move)]
        else:
            rest = cards_in_move(move) ^ episode.chosen
            numbers[index] = FIRST_CARD + bit_length(lowest(rest)) - 1 if rest else PAY


def _best_with_chosen(episode: Episode, network: Network, workspace: Workspace) -> int:
    """The best payment that holds the chosen cards, which the expert would not have chosen."""
    moves, kept = workspace.moves, 0
    consider(episode.position, workspace)
    list_moves(episode.position, moves)
    for index in range(moves.length):
        if not episode.chosen & ~cards_in_move(moves.items[index]):
            moves.items[kept] = moves.items[index]
            kept += 1
    moves.length = kept
    score_moves(episode.position, network, workspace)
    return moves.items[best_index(workspace, 0)]


def _deal(episode: Episode, settings: Settings, seeds: Bytes, at: int) -> int:
    """Deal from the seed that starts at `at`, and return where the next one starts."""
    position, seed = episode.position, episode.seed
    seed.length = 0
    while seeds[at + seed.length] != _SPACE:
        seed.text[seed.length] = seeds[at + seed.length]
        seed.length += 1
    copy(settings.rules, position.rules)
    position.players = settings.players
    deal(position, seed, 0)
    return at + seed.length + 1


def _take_step(episode: Episode, settings: Settings, number: int) -> None:
    if FIRST_CARD <= number < PAY:
        episode.chosen |= 1 << (number - FIRST_CARD)
    else:
        move = pack_move(DISCARD, episode.chosen, 0) if number == PAY else settings.moves[number]
        apply(episode.position, episode.seed, move)
        episode.moves += 1
        episode.chosen = episode.advice = 0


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
