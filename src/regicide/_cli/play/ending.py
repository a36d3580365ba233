"""The last screen of `regicide play`: the result, and the commands that carry the game further."""

from collections.abc import Sequence

import regicide as rg
from regicide import analysis
from regicide._cli.play.keeper import Keeper
from regicide._cli.terminal.quoting import command_line, file_word
from regicide._cli.terminal.screen import Screen

_STATS = ("damage", "kills", "exact_kills", "cards_paid", "cards_drawn", "healed", "shield")


def show_ending(
    game: rg.Game,
    screen: Screen,
    keeper: Keeper,
    *,
    to_open: Sequence[str],
    to_play: Sequence[str],
    resumed: bool,
) -> None:
    """The seed tells every card, so it is kept back while there is a saved game to go on with.

    Args:
        game: The game as it was left.
        screen: Where to show it.
        keeper: It knows how much of the game is in a file.
        to_open: The options that any command needs for this game, such as --variants.
        to_play: The options that `play` needs too, such as --bots.
        resumed: Whether the game came from a file or a code.
    """
    terminal, saved, file = screen.terminal, keeper.saved, file_word(keeper.path or "")
    if game.state.is_over:
        screen.result(game.state)
        _show_stats(game, screen)
        screen.seed(game)
        screen.code(game)
        command = command_line("review", file if saved is game else rg.to_code(game), *to_open)
        terminal.show_whole(terminal.word("how_to_review", command=command))
    elif saved is not None:
        if saved is game:
            lead = terminal.word("saved")
        else:
            lead = terminal.word("partly_saved", saved=len(saved.moves), made=len(game.moves))
        command = command_line("play", "--resume", file, *to_play, *to_open)
        advice = terminal.word("go_on", command=command)
        terminal.show_whole(terminal.speaker.paragraph([lead, advice]))
    else:
        screen.result(game.state)
        if not resumed:
            screen.seed(game)
        screen.code(game)


def _show_stats(game: rg.Game, screen: Screen) -> None:
    seats = analysis.stats(game)
    rows = [[screen.word(f"stats.{n}"), *(str(getattr(s, n)) for s in seats)] for n in _STATS]
    screen.show()
    screen.terminal.show_rows([["", *screen.names], *rows][len(seats) == 1 :], numbers=True)
    screen.show()
