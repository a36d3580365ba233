"""One game that the library's bots play to its end, from a guess at the hidden cards."""

from regicide._kernel.ai.expert import Workspace
from regicide._kernel.ai.games import bot_move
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
# The places in `found`, the list of what a game has shown. They are the fields of `Playout`.
DEFEATED, IS_OVER, EARLY_LOSS, EXACT_KILL, NO_DIAMOND, EMPTY_TAVERN, FLIPPED = range(7)
CARDS_PAID, CARDS_LEFT, WORTH_LEFT, TAVERN_LEFT = range(7, 11)
# A guess uses the series of its seed bits that have small numbers, so the bots use this one.
_FOR_BOTS = 99


def play_guess(
    position: Position,
    seat: int,
    first: int,
    bots: list[int],
    seed_bits: int,
    number: int,
    network: Network,
    found: list[int],
) -> None:
    """Deal guess `number` of the cards that `seat` cannot see, make the move `first`, and play on.

    The guess does not depend on the move, so moves can be compared on the same cards.
    """
    game, workspace, unused_seed = Position(), Workspace(), Seed()
    guess(position, seat, mix(seed_bits, number), game)
    rolls = mix(mix(seed_bits, number), _FOR_BOTS)
    for made in range(MAX_GAME_MOVES):
        if game.phase == OVER:
            break
        move, enemy, roll = first, game.enemy, (mix(rolls, made) >> 9) / (1 << 53)
        if made or first == NO_MOVE:
            move = bot_move(bots[game.turn], game, network, workspace, roll)
        apply(game, unused_seed, move)
        if found[DEFEATED] < WATCHED_ENEMIES:
            held = cards_in_hands(game)
            value, is_exact = worth(held, game.rules.companion_value), game.tavern & enemy != 0
            note_move(found, move, int(game.enemy != enemy), is_exact, held, value, game.tavern)
            if game.outcome != WON:
                note_troubles(found, game.phase == OVER, held, game.tavern)
    found[DEFEATED], found[IS_OVER] = defeated(game), int(game.phase == OVER)


def note_move(
    found: list[int], move: int, kills: int, is_exact: bool, held: int, value: int, tavern: int
) -> None:
    """Note a move. After it, the hands have the cards `held`, which are worth `value`."""
    found[FLIPPED] |= kind_of(move) == FLIP
    if not found[DEFEATED]:
        found[CARDS_PAID] += count(cards_in_move(move)) if kind_of(move) == DISCARD else 0
        if kills:
            found[EXACT_KILL], found[CARDS_LEFT] = int(is_exact), count(held)
            found[WORTH_LEFT] = value
    found[DEFEATED] += kills  # until the game ends, this counts from the first move
    if found[DEFEATED] >= WATCHED_ENEMIES:
        found[TAVERN_LEFT] = count(tavern)


def note_troubles(found: list[int], is_lost: bool, held: int, tavern: int) -> None:
    """Note what has gone wrong in a game that is not won."""
    found[EARLY_LOSS] |= is_lost and found[DEFEATED] < WATCHED_ENEMIES
    found[NO_DIAMOND] |= not held & DIAMONDS
    found[EMPTY_TAVERN] |= not tavern
