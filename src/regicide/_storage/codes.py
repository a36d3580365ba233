"""Share codes: a whole game or position, short enough for a chat message or a URL.

After the start, each move is stored as its place in `legal_actions`, whose order never changes.
Each answer of a dealer is stored as its place among the candidates.
"""

from regicide._checks import check_type, wrong_type
from regicide._core.cards import Card
from regicide._core.chance import CardRequest, Dealer, NeedCard
from regicide._core.engine import apply, legal_actions
from regicide._core.game import Game, Move, apply_and_record, game_of
from regicide._core.state import State
from regicide._errors import FormatError, InvalidSetup, translatable
from regicide._storage.digits import Reader, Writer
from regicide._storage.limits import check_moves


def to_code(value: Game | State) -> str:
    """A game or a position as one word of ASCII letters and digits. Added in 1.1.

    The code holds the seed and every hand, so keep it secret while the game goes on.

    >>> state = rg.new_game(players=2, seed=7)
    >>> rg.from_code(rg.to_code(state)).start == state
    True

    Raises:
        FormatError: The game has more than 10,000 moves.
    """
    from regicide._storage.code_start import write_start

    game = Game(value) if isinstance(value, State) else value
    if not isinstance(game, Game):
        raise wrong_type("value", "a Game or a State", value)
    check_moves(len(game.moves))
    out = Writer(1)
    write_start(out, game.start)
    out.number(len(game.moves))
    out.flag(seeded := game.seeded)
    state = game.start
    for move in game.moves:
        legal = legal_actions(state)
        out.choice(legal.index(move.action), len(legal))
        if not seeded:
            out.flag(move.dealt is not None)
        dealer = None if move.dealt is None else _writing_dealer(out, move.dealt)
        state = apply(state, move.action, dealer=dealer)
    return out.text()


def from_code(text: str) -> Game:
    """Open a share code. A position comes back as a game with no moves. Added in 1.1.

    The code may stand in other text, such as a chat message or a link, and may be broken by
    spaces or line breaks. Capital and small letters differ.

    >>> game = rg.from_code("R13XlQTKYw2qic2S")
    >>> game.start.seed, len(game.moves)
    ('7', 2)

    Raises:
        FormatError: The code is damaged, or the text has several codes or over 50,000 characters.
    """
    source = Reader(check_type("text", text, str))
    try:
        return _read_game(source)
    except (InvalidSetup, NeedCard):  # the checksum is right, but no game has this code
        raise translatable(FormatError, "code.damaged") from None


def _read_game(source: Reader) -> Game:
    from regicide._storage.code_start import read_start

    def dealer(request: CardRequest) -> Card:
        return tuple(request.cards)[source.choice(len(request.cards))]

    states = [read_start(source)]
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
