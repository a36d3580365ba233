"""`regicide replay`: a saved game told move by move, with every hand open."""

from typing import Annotated

from typer import Context

import regicide as rg
from regicide._cli import options
from regicide._cli.screen import Screen


def replay(
    context: Context,
    file: Annotated[str, options.SOURCE],
    variants: options.Variants = None,
    lang: options.Lang = None,
) -> None:
    """Tell a game move by move, with every hand open."""
    terminal = options.start(context, lang, variants)
    game, _ = options.read_game(file, terminal)
    screen = Screen(terminal, game.start)
    tell_moves(game, screen)
    screen.result(game.state)
    screen.seed(game)


def tell_moves(game: rg.Game, screen: Screen, skip: int = 0) -> None:
    """Show the board and the hands after `skip` moves, and then tell the rest."""
    terminal, start = screen.terminal, game.at(skip).state
    screen.board(rg.observe(start, None))
    terminal.heading(terminal.word("start"))
    for name, hand in zip(screen.names, start.hands, strict=True):
        terminal.show(f"{name}  ", screen.cards(hand) or terminal.word("empty"))
    for number, move in enumerate(game.moves[skip:], start=skip + 1):
        terminal.heading(terminal.word("move_number", number=number))
        screen.events(move.events)
