"""`regicide play`: people and bots at one screen."""

from itertools import chain
from typing import Annotated

from typer import Context, Option

import regicide as rg
from regicide import analysis
from regicide._cli import options
from regicide._cli.save_file import SaveFile
from regicide._cli.screen import Screen
from regicide._cli.session import Session
from regicide._cli.terminal import command_line, file_word

_STATS = ("damage", "kills", "exact_kills", "cards_paid", "cards_drawn", "healed", "shield")


def play(
    context: Context,
    players: options.Players = None,
    bots: Annotated[int, Option(min=0, max=4, metavar="N", help="Bots take the last N seats.")] = 0,
    bot: options.Bots = None,
    program: options.Programs = None,
    timeout: options.Timeout = 10,
    seed: options.Seed = None,
    daily: options.Daily = False,
    first: options.First = None,
    rules: options.Rules = None,
    lang: options.Lang = None,
    save: Annotated[str | None, Option(metavar="FILE", help="Save after every move.")] = None,
    resume: Annotated[
        str | None,
        Option(metavar="FILE|CODE", help="Go on with a game. A file is saved after every move."),
    ] = None,
    at: options.At = None,
    variants: options.Variants = None,
) -> int:
    """Play a game, alone or with people and bots at this screen."""
    terminal = options.start(context, lang, variants)
    deal = options.DealOptions(players, seed, daily or None, first, rules)
    game, path = deal.game(resume, at, "not_with_resume", terminal)
    game = game if at is None else options.before_move(game, at, terminal)
    if bots > game.state.players:
        raise terminal.error("bad_bots", bots=bots, players=game.state.players)
    given = options.in_typed_order(bot, program)
    with options.seated(given, bots, timeout, terminal) as partners:
        save_file = SaveFile(terminal, path, game, read_only=at is not None)
        if save is not None:
            save_file.claim(save, game)
        if given and not bots:
            terminal.show(terminal.word("bot_has_no_seat", option=given[0].flag), style="yellow")
        session = Session(game, partners, terminal, save_file)
        status = session.run()

    game, screen, saved = session.game, session.screen, save_file.saved
    file = file_word(save_file.path or "")
    again = options.to_repeat(lang, [*(variants or ()), *options.file_of_rules(rules)])
    if game.state.is_over:
        _show_ending(game, screen)
        command = command_line("review", file if saved is game else rg.to_code(game), *again)
        terminal.show_whole(terminal.word("how_to_review", command=command))
    elif saved is not None:
        # The seed tells every card, so it is not shown while the game can go on.
        key = "saved" if saved is game else "partly_saved"
        lead = terminal.word(key, saved=len(saved.moves), made=len(game.moves))
        seats = ["--bots", str(bots), *chain(*given)] if bots else []
        seats += ["--timeout", f"{timeout:g}"] if program and timeout != 10 else []
        command = command_line("play", "--resume", file, *seats, *again)
        advice = terminal.word("go_on", command=command)
        terminal.show_whole(terminal.speaker.paragraph([lead, advice]))
    else:
        screen.result(game.state)
        if resume is None:
            screen.seed(game)
        screen.code(game)
    return status


def _show_ending(game: rg.Game, screen: Screen) -> None:
    screen.result(game.state)
    seats = analysis.stats(game)
    rows = [[screen.word(f"stats.{n}"), *(str(getattr(s, n)) for s in seats)] for n in _STATS]
    screen.show()
    screen.terminal.show_rows([["", *screen.names], *rows][len(seats) == 1 :], numbers=True)
    screen.show()
    screen.seed(game)
    screen.code(game)
