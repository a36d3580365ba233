"""The entry points of `envs.vector_env`. Each works on many episodes.

Every array has one dimension. Those that receive results come filled with zeros, except for the
observations.
"""

from typing import Annotated, TypeAlias

from regicide._kernel.ai.expert import Workspace, best_index, consider, expert_move, score_moves
from regicide._kernel.ai.network import Network
from regicide._kernel.bits import bit_length, lowest
from regicide._kernel.rl.episode import (
    ACTION_COUNT,
    FIRST_CARD,
    PAY,
    Episode,
    Settings,
    allows,
    begin,
    key_of,
    take_step,
)
from regicide._kernel.rl.observation import Floats, write_observation
from regicide._kernel.rules.moves import DISCARD, Moves, cards_in_move, kind_of, list_moves
from regicide._kernel.rules.position import ENEMIES, OVER, WON, defeated
from regicide._kernel.rules.setup import deal
from regicide._kernel.structs import copy

Flags: TypeAlias = Annotated[list[bool], "bool"]
Bytes: TypeAlias = Annotated[list[int], "int8"]

_SPACE = ord(" ")


def step_episodes(
    episodes: list[Episode],
    settings: Settings,
    actions: list[int],
    rewards: list[float],
    terminated: Flags,
    truncated: Flags,
    won: Flags,
    illegal: Flags,
) -> None:
    """Take one step in each episode. Any integer is safe as an action."""
    scratch = Moves()
    for index in range(len(episodes)):
        episode = episodes[index]
        if not allows(episode, actions[index]):
            illegal[index] = episode.allowed_count > 0  # a variant's deal may be lost already
            episode.allowed_count = 0
            terminated[index] = True
            continue
        position = episode.position
        before = defeated(position)
        take_step(episode, settings, actions[index], scratch)
        terminated[index] = position.phase == OVER
        truncated[index] = position.phase != OVER and episode.moves >= settings.max_moves
        won[index] = position.outcome == WON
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
) -> None:
    """Begin the episodes in `new`, and then show those in `which`.

    That writes each one's observation, its mask and the enemies defeated.
    """
    _begin_episodes(episodes, settings, new, seeds)
    at = 0
    for row in range(len(which)):
        episode = episodes[which[row]]
        at = write_observation(episode.position, episode.chosen, observations, at)
        for index in range(episode.allowed_count):
            masks[row * ACTION_COUNT + episode.allowed[index]] = 1
        scores[row] = defeated(episode.position)


def advise_episodes(
    episodes: list[Episode], settings: Settings, network: Network, numbers: list[int]
) -> None:
    """Write the number of the expert's next step in each episode."""
    workspace = Workspace()
    for index in range(len(episodes)):
        if episodes[index].allowed_count:  # a variant's deal can be lost before its first move
            numbers[index] = _expert_step(episodes[index], settings, network, workspace)


def _begin_episodes(
    episodes: list[Episode], settings: Settings, new: list[int], seeds: Bytes
) -> None:
    """Each seed is its digits and then a space. With no seeds, the games are dealt already."""
    scratch, at = Moves(), 0
    for index in new:
        position, seed = episodes[index].position, episodes[index].seed
        if len(seeds):
            seed.length = 0
            while seeds[at + seed.length] != _SPACE:
                seed.text[seed.length] = seeds[at + seed.length]
                seed.length += 1
            at += seed.length + 1
            copy(settings.rules, position.rules)
            position.players = settings.players
            deal(position, seed, 0)
        begin(episodes[index], settings, scratch)


def _expert_step(
    episode: Episode, settings: Settings, network: Network, workspace: Workspace
) -> int:
    """The game is not over. The cards of a payment are chosen from the lowest up."""
    if not episode.advice:
        episode.advice = expert_move(episode.position, network, workspace)
    move = episode.advice
    if episode.chosen & ~cards_in_move(move):
        move = _best_with_chosen(episode, network, workspace)
    if kind_of(move) != DISCARD:
        return settings.numbers[key_of(move)]
    rest = cards_in_move(move) ^ episode.chosen
    return FIRST_CARD + bit_length(lowest(rest)) - 1 if rest else PAY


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
