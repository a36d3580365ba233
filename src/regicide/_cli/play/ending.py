"""The last screen of `regicide play`: the result, and the commands that carry the game further."""

import regicide as rg
from regicide._cli.play.keeper import Keeper
from regicide._cli.terminal.console import Terminal
from regicide._cli.terminal.letters import shell_word
from regicide._cli.terminal.screen import Screen


def show_ending(game: rg.Game, screen: Screen, keeper: Keeper, options: str, resumed: bool) -> None:
    """The seed tells every card, so it is kept back while there is a saved game to go on with.

    Args:
        game: The game as it was left.
        screen: Where to show it.
        keeper: It knows how much of the game is in a file.
        options: What the user must give again with --resume, such as " --bots 2".
        resumed: Whether the game came from a file or a code.
    """
    terminal, saved = screen.terminal, keeper.saved
    if game.state.is_over:
        screen.result(game.state)
        screen.seed(game)
        screen.code(game)
        file = _file_word(keeper.path, terminal) if saved is game else None
        command = f"regicide review {file or rg.to_code(game)}"
        terminal.show_whole(terminal.word("how_to_review", command=command))
    elif saved is not None:
        if saved is game:
            lead = terminal.word("saved")
        else:
            lead = terminal.word("partly_saved", saved=len(saved.moves), made=len(game.moves))
        file = _file_word(keeper.path, terminal)
        command = f"regicide play --resume {file or rg.to_code(saved)}{options}"
        advice = terminal.word("go_on" if file else "go_on_by_code", command=command)
        terminal.show_whole(f"{lead} {advice}")
    else:
        screen.result(game.state)
        if not resumed:
            screen.seed(game)
        screen.code(game)


def _file_word(path: str | None, terminal: Terminal) -> str | None:
    """The path as a word of a command, or None if a copy of that word might name another file."""
    if path is None:
        return None
    word = shell_word(f"./{path}" if path.startswith(("~", "-")) else path)
    return word if word and terminal.can_copy(word) else None
