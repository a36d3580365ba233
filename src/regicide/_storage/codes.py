"""Share codes: a whole game or position, short enough for a chat message or a URL.

After the start, each move is stored as its place in `legal_actions`, whose order never changes.
Each answer of a dealer is stored as its place among the candidates. An R2 or R3 code ends with
the checksum of the game's states.
"""

from regicide._core.cards import Card
from regicide._core.chance import CardRequest, Dealer, NeedCard
from regicide._core.engine import apply, legal_actions
from regicide._core.game import Game, Move, apply_and_record, game_of
from regicide._core.rules import RULEBOOK, Rules
from regicide._errors import FormatError, InvalidSetup, translatable
from regicide._storage.checksums import changed_variant, game_checksum
from regicide._storage.code_start import read_rules, read_start, write_start
from regicide._storage.digits import Reader, Writer
from regicide._storage.limits import check_moves
from regicide._storage.records import format_of_game

_CHECKSUMS = 2**32
_VERSION_OF_FORMAT = {1: 1, 2: 1, 3: 2, 4: 3}


def write_code(game: Game) -> str:
    check_moves(len(game.moves))
    out = Writer(_VERSION_OF_FORMAT[format_of_game(game)])
    write_start(out, game.start)
    out.number(len(game.moves))
    out.flag(seeded := game.seeded)
    for state, move in zip(game._states, game.moves, strict=False):
        legal = legal_actions(state)
        out.choice(legal.index(move.action), len(legal))
        if not seeded:
            out.flag(move.dealt is not None)
        if move.dealt is not None:
            apply(state, move.action, dealer=_writing_dealer(out, move.dealt))
    if out.version > 1:
        out.choice(game_checksum(game._states), _CHECKSUMS)
    return out.text()


def read_code(text: str) -> Game:
    source, rules = Reader(text), RULEBOOK
    try:
        rules = read_rules(source)
        return _read_game(source, rules)
    except (FormatError, InvalidSetup, NeedCard) as error:
        # The characters are right, but no game has this code.
        if rules.variants:
            raise changed_variant() from error
        if isinstance(error, FormatError):
            raise
        raise translatable(FormatError, "code.damaged") from None


def _read_game(source: Reader, rules: Rules) -> Game:
    def dealer(request: CardRequest) -> Card:
        return tuple(request.cards)[source.choice(len(request.cards))]

    states = [read_start(source, rules)]
    moves: list[Move] = []
    count, seeded = source.number(), source.flag()
    check_moves(count)
    for _ in range(count):
        legal = legal_actions(states[-1])
        action = legal[source.choice(len(legal))]
        state, move = apply_and_record(
            states[-1], action, dealer if not seeded and source.flag() else None
        )
        states.append(state)
        moves.append(move)
    if source.version > 1 and source.choice(_CHECKSUMS) != game_checksum(states):
        raise translatable(FormatError, "code.damaged")
    source.finish()
    return game_of(states, moves)


def _writing_dealer(out: Writer, dealt: tuple[Card, ...]) -> Dealer:
    """A dealer that gives these cards again, and writes each one down."""
    cards = iter(dealt)

    def dealer(request: CardRequest) -> Card:
        card = next(cards)
        out.choice(tuple(request.cards).index(card), len(request.cards))
        return card

    return dealer
