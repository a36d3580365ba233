"""The expert's next step in an episode, as an action number."""

from regicide._kernel.ai.expert import Workspace, best_index, consider, expert_move, score_moves
from regicide._kernel.ai.network import Network
from regicide._kernel.bits import bit_length, lowest
from regicide._kernel.rl.episode import FIRST_CARD, PAY, Episode, Settings, key_of
from regicide._kernel.rules.moves import DISCARD, cards_in_move, kind_of, list_moves


def expert_step(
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
