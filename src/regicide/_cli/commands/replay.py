"""`regicide replay`: a saved game told move by move, with every hand open."""

import regicide as rg
from regicide._cli.terminal.console import Terminal
from regicide._cli.terminal.screen import Screen


def replay(game: rg.Game, terminal: Terminal) -> None:
    screen = Screen(terminal, game.start.players)
    tell_moves(game, screen)
    screen.result(game.state)
    screen.seed(game)


def tell_moves(game: rg.Game, screen: Screen) -> None:
    terminal = screen.terminal
    screen.board(rg.observe(game.start, None))
    terminal.heading(terminal.word("start"))
    for name, hand in zip(screen.names, game.start.hands, strict=True):
        terminal.show(f"{name}  ", screen.cards(hand) or terminal.word("empty"))
    for number, move in enumerate(game.moves, start=1):
        terminal.heading(terminal.word("move_number", number=number))
        screen.events(move.events)
