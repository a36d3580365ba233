"""Games that the library's own bots play inside the kernel."""

import attrs

from regicide._kernel.ai.expert import Workspace, add_noise, best_index, expert_move
from regicide._kernel.ai.network import Network
from regicide._kernel.bits import seed_bits_of
from regicide._kernel.rules.moves import list_moves
from regicide._kernel.rules.position import MAX_PLAYERS, OVER, Position, Seed, defeated
from regicide._kernel.rules.setup import deal
from regicide._kernel.rules.turn import apply
from regicide._kernel.structs import ints

# The bots.
RANDOM, CASUAL, EXPERT = range(3)
# The standard deviation of the noise that the casual bot adds to each score, with 1 to 4 players.
# Each is chosen so that it wins about half its games.
CASUAL_NOISE = (0.42, 0.44, 0.56, 0.30)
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
        if bot != EXPERT and used == len(rolls):
            return True, False, defeated(position)
        move = bot_move(bot, position, network, workspace, 0.0 if bot == EXPERT else rolls[used])
        used += bot != EXPERT
        apply(position, match.seed, move)
        match.history[match.moves % HISTORY] = move
        match.moves += 1
    return False, position.phase == OVER, defeated(position)


def bot_move(bot: int, game: Position, network: Network, workspace: Workspace, roll: float) -> int:
    moves = workspace.moves
    if bot == RANDOM:
        list_moves(game, moves)
        return moves.items[min(int(roll * moves.length), moves.length - 1)]
    move = expert_move(game, network, workspace)
    if bot == CASUAL:
        add_noise(workspace, CASUAL_NOISE[game.players - 1], seed_bits_of(roll))
        move = moves.items[best_index(workspace, 0)]
    return move
