"""One game that the expert plays to its end, from a guess at the hidden cards."""

from regicide._kernel.ai.expert import Workspace, expert_move
from regicide._kernel.ai.guess import guess
from regicide._kernel.ai.network import Network
from regicide._kernel.bits import mix
from regicide._kernel.rules.position import OVER, Position, Seed, defeated
from regicide._kernel.rules.turn import apply

# In place of a first move, this lets the expert make that one too.
NO_MOVE = -1
# Where a game that has not ended is stopped. `play_out` and `simulate` stop there too.
MAX_GAME_MOVES = 2000


def play_guess(
    position: Position, seat: int, first: int, seed_bits: int, number: int, network: Network
) -> tuple[int, bool]:
    """Deal guess `number` of the cards that `seat` cannot see, make the move `first`, and play on.

    The guess does not depend on the move, so moves can be compared on the same cards.
    Return how many enemies were defeated, and whether the game ended.
    """
    game, workspace, unused_seed = Position(), Workspace(), Seed()
    guess(position, seat, mix(seed_bits, number), game)
    move = first
    for _ in range(MAX_GAME_MOVES):
        if game.phase == OVER:
            break
        apply(game, unused_seed, expert_move(game, network, workspace) if move == NO_MOVE else move)
        move = NO_MOVE
    return defeated(game), game.phase == OVER
