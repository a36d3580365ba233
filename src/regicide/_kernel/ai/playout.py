"""One game that the library's bots play to its end, from a guess at the hidden cards."""

import attrs

from regicide._kernel.ai.expert import Workspace, expert_move
from regicide._kernel.ai.games import EXPERT, move_by_chance
from regicide._kernel.ai.guess import guess
from regicide._kernel.ai.network import Network
from regicide._kernel.bits import count, mix
from regicide._kernel.rules.cards import DIAMONDS, worth
from regicide._kernel.rules.moves import DISCARD, FLIP, cards_in_move, kind_of
from regicide._kernel.rules.position import OVER, WON, Position, Seed, cards_in_hands, defeated
from regicide._kernel.rules.turn import apply

# In place of a first move, this lets a bot make that one too.
NO_MOVE = -1
# Where a game that has not ended is stopped. `play_out` and `simulate` stop there too.
MAX_GAME_MOVES = 2000
# A game is watched until this many enemies have fallen.
WATCHED_ENEMIES = 2
# What can be seen in that time. Each is one bit.
EARLY_LOSS, EXACT_KILL, NO_DIAMOND, EMPTY_TAVERN, FLIPPED = 1, 2, 4, 8, 16
# A guess uses the series of its seed bits that have small numbers, so the bots use this one.
_FOR_BOTS = 99


@attrs.define
class Watch:
    """What a game has shown so far."""

    fallen: int = 0
    seen: int = 0
    cards_paid: int = 0
    cards_left: int = 0
    worth_left: int = 0
    tavern_left: int = 0


def play_guess(
    position: Position,
    seat: int,
    first: int,
    bots: list[int],
    seed_bits: int,
    number: int,
    network: Network,
) -> tuple[int, bool, int, int, int, int, int]:
    """Deal guess `number` of the cards that `seat` cannot see, make the move `first`, and play on.

    The guess does not depend on the move, so moves can be compared on the same cards.
    Return how many enemies were defeated, whether the game ended, and what the `Watch` found.
    """
    game, workspace, unused_seed, watch = Position(), Workspace(), Seed(), Watch()
    guess(position, seat, mix(seed_bits, number), game)
    rolls = mix(mix(seed_bits, number), _FOR_BOTS)
    for made in range(MAX_GAME_MOVES):
        if game.phase == OVER:
            break
        bot, enemy = bots[game.turn], game.enemy
        if not made and first != NO_MOVE:
            move = first
        elif bot == EXPERT:
            move = expert_move(game, network, workspace)
        else:
            roll = (mix(rolls, made) >> 9) / (1 << 53)
            move = move_by_chance(bot, game, network, workspace, roll)
        apply(game, unused_seed, move)
        if watch.fallen < WATCHED_ENEMIES:
            _look(watch, game, move, enemy)
    return (
        defeated(game),
        game.phase == OVER,
        watch.seen,
        watch.cards_paid,
        watch.cards_left,
        watch.worth_left,
        watch.tavern_left,
    )


def _look(watch: Watch, game: Position, move: int, enemy: int) -> None:
    """Note what a move against `enemy` has led to."""
    held = cards_in_hands(game)
    if kind_of(move) == DISCARD and not watch.fallen:
        watch.cards_paid += count(cards_in_move(move))
    if kind_of(move) == FLIP:
        watch.seen |= FLIPPED
    if game.enemy != enemy:
        if not watch.fallen:
            watch.seen |= EXACT_KILL if game.tavern & enemy else 0
            watch.cards_left = count(held)
            watch.worth_left = worth(held, game.rules.companion_value)
        else:
            watch.tavern_left = count(game.tavern)
        watch.fallen += 1
    if game.outcome != WON:
        watch.seen |= EARLY_LOSS if game.phase == OVER and watch.fallen < WATCHED_ENEMIES else 0
        watch.seen |= 0 if held & DIAMONDS else NO_DIAMOND
        watch.seen |= 0 if game.tavern else EMPTY_TAVERN
