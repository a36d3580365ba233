"""Games that the library's own bots play inside the kernel."""

import attrs

from regicide._kernel.ai.expert import Workspace, casual_move, expert_move
from regicide._kernel.ai.network import Network
from regicide._kernel.bits import seed_bits_of
from regicide._kernel.rules.moves import list_moves
from regicide._kernel.rules.position import MAX_PLAYERS, OVER, Position, Seed, defeated
from regicide._kernel.rules.setup import deal
from regicide._kernel.rules.turn import apply
from regicide._kernel.structs import ints

# The bots.
RANDOM, CASUAL, EXPERT = range(3)
HISTORY = 64


@attrs.define
class Match:
    """A game, and the bot in each of its seats."""

    position: Position = attrs.Factory(Position)
    seed: Seed = attrs.Factory(Seed)
    bots: list[int] = ints(MAX_PLAYERS)
    moves: int = 0
    """How many have been made."""
    max_moves: int = 0
    history: list[int] = ints(HISTORY)
    """The latest moves. Move `n`, counted from 0, is at `n % HISTORY`."""


def play_match(
    match: Match, network: Network, rolls: list[float], is_new: bool
) -> tuple[bool, bool, int]:
    """Deal if the game is new, and play until it ends or reaches `max_moves`.

    Each decision of a bot other than the expert takes one of `rolls`, which are results of
    `random.random()`. Play stops early when they run out, which keeps each call short.

    Return whether more rolls are needed, whether the game is over, and the enemies defeated.
    """
    position, workspace, used = match.position, Workspace(), 0
    if is_new:
        deal(position, match.seed, 0)
        match.moves = 0
    while position.phase != OVER and match.moves < match.max_moves:
        bot = match.bots[position.turn]
        if bot == EXPERT:
            move = expert_move(position, network, workspace)
        elif used < len(rolls):
            move = move_by_chance(bot, position, network, workspace, rolls[used])
            used += 1
        else:
            return True, False, defeated(position)
        apply(position, match.seed, move)
        match.history[match.moves % HISTORY] = move
        match.moves += 1
    return False, position.phase == OVER, defeated(position)


def move_by_chance(
    bot: int, position: Position, network: Network, workspace: Workspace, roll: float
) -> int:
    if bot == CASUAL:
        return casual_move(position, network, workspace, seed_bits_of(roll))
    list_moves(position, workspace.moves)
    return workspace.moves.items[
        min(int(roll * workspace.moves.length), workspace.moves.length - 1)
    ]
