"""The command line: each command with its options, and the exit status."""

import errno
import io
import os
import sys
from itertools import chain
from typing import Annotated

import typer
from typer import Argument, Context, Option

import regicide as rg
from regicide._cli import review as reviewing
from regicide._cli import simulate as simulation
from regicide._cli import solve as solving
from regicide._cli.options import (
    DealOptions,
    before_move,
    file_of_rules,
    in_typed_order,
    read_game,
    read_language,
    read_rules,
    seated,
)
from regicide._cli.own_code import import_all
from regicide._cli.play import Session, show_ending
from regicide._cli.replay import replay as tell_game
from regicide._cli.save_file import SaveFile
from regicide._cli.screen import Screen
from regicide._cli.simulate import worker_count
from regicide._cli.terminal import CommandError, Terminal, file_word
from regicide._cli.waiting import compiler_log

app = typer.Typer(
    help="Play Regicide, the co-operative card game by Badgers from Mars (unofficial).",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_MAX_GAMES = 1_000_000
_RULES = Option(
    metavar="NAME|FILE", help="rulebook (the default), simplified, a TOML file, or file.py:NAME."
)
_SOURCE = Argument(metavar="FILE|CODE", help="A saved game, or a share code.", show_default=False)

Lang = Annotated[
    str | None,
    Option(
        metavar="CODE|FILE", help="en, es, fr, zh, or a TOML file. The default is the system's."
    ),
]
Variants = Annotated[
    list[str] | None,
    Option(metavar="FILE", help="A Python file that defines the game's own variants."),
]
Bots = Annotated[
    list[str] | None,
    Option(
        metavar="NAME",
        help="expert (the default), master, casual, random, or file.py:function."
        " Give one bot for all the seats, or one for each.",
    ),
]
Programs = Annotated[
    list[str] | None, Option(metavar="COMMAND", help='A bot in any language: "node bot.js".')
]
Timeout = Annotated[
    float, Option(min=0.1, metavar="SECONDS", help="How long a --program may take for one answer.")
]
At = Annotated[int | None, Option(min=1, metavar="N", help="Start just before move N of the game.")]
Json = Annotated[bool, Option("--json", help="Print the answer as JSON.")]
Players = Annotated[int | None, Option(min=1, max=4, help="The default is 1.")]
Seed = Annotated[str | None, Option(help="Any text. The same seed gives the same deal.")]
Daily = Annotated[bool, Option("--daily", help="Use today's date in UTC as the seed.")]
First = Annotated[str | None, Option(metavar="N|random", help="Who begins, counting from 1.")]


def _start(context: Context, lang: str | None, variants: list[str] | None) -> Terminal:
    """Obey the options that every command has."""
    terminal: Terminal = context.obj
    if lang is not None:
        terminal.lang = read_language(lang, terminal)
    import_all(variants or (), terminal)
    return terminal


def _options_again(lang: str | None, variants: list[str]) -> list[str]:
    """Those options, for a command that we suggest."""
    words = [word for file in dict.fromkeys(variants) for word in ("--variants", file)]
    return words if lang is None else [*words, "--lang", lang]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"regicide {rg.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the release.")
    ] = False,
) -> None:
    pass


@app.command()
def play(
    context: Context,
    players: Players = None,
    bots: Annotated[int, Option(min=0, max=4, metavar="N", help="Bots take the last N seats.")] = 0,
    bot: Bots = None,
    program: Programs = None,
    timeout: Timeout = 10,
    seed: Seed = None,
    daily: Daily = False,
    first: First = None,
    rules: Annotated[str | None, _RULES] = None,
    lang: Lang = None,
    save: Annotated[str | None, Option(metavar="FILE", help="Save after every move.")] = None,
    resume: Annotated[
        str | None,
        Option(metavar="FILE|CODE", help="Go on with a game. A file is saved after every move."),
    ] = None,
    at: At = None,
    variants: Variants = None,
) -> int:
    """Play a game, alone or with people and bots at this screen."""
    terminal = _start(context, lang, variants)
    deal = DealOptions(players, seed, daily or None, first, rules)
    if resume is None:
        if at is not None:
            raise terminal.error("at_needs_game")
        game, path = deal.game(terminal), None
    else:
        deal.refuse_any(terminal, "not_with_resume")
        game, path = read_game(resume, terminal)
        game = game if at is None else before_move(game, at, terminal)
    if bots > game.state.players:
        raise terminal.error("bad_bots", bots=bots, players=game.state.players)
    given = in_typed_order(bot, program)
    with seated(given, bots, timeout, terminal) as partners, compiler_log(terminal) as log:
        save_file = SaveFile(terminal, path, game, read_only=at is not None)
        if save is not None:
            save_file.claim(save, game)
        if given and not bots:
            terminal.show(terminal.word("bot_has_no_seat", option=given[0].flag), style="yellow")
        session = Session(game, partners, terminal, save_file, log)
        status = session.run()
    show_ending(
        session.game,
        session.screen,
        save_file,
        to_open=_options_again(lang, [*(variants or ()), *file_of_rules(rules)]),
        to_play=["--bots", str(bots), *chain(*given)] if bots else [],
        resumed=resume is not None,
    )
    return status


@app.command()
def replay(
    context: Context, file: Annotated[str, _SOURCE], variants: Variants = None, lang: Lang = None
) -> int:
    """Tell a game move by move, with every hand open."""
    terminal = _start(context, lang, variants)
    tell_game(read_game(file, terminal)[0], terminal)
    return 0


@app.command()
def review(
    context: Context,
    file: Annotated[str, _SOURCE],
    games: Annotated[
        int, Option(min=1, max=_MAX_GAMES, help="How many games each chance comes from.")
    ] = 200,
    seconds: Annotated[
        float | None,
        Option(min=0, help="Play fewer games, to end in time. Under a variant the default is 120."),
    ] = None,
    as_json: Json = False,
    variants: Variants = None,
    lang: Lang = None,
) -> int:
    """Chart a game's chance of winning, and list its mistakes."""
    terminal = _start(context, lang, variants)
    game, path = read_game(file, terminal)
    findings = reviewing.review(game, games, seconds, terminal)
    if as_json:
        reviewing.print_json(findings, terminal)
    else:
        source = rg.to_code(game) if path is None else file_word(path)
        resume = ["play", "--resume", source, *_options_again(lang, variants or [])]
        reviewing.show_review(findings, resume, terminal)
    return 0


@app.command()
def solve(
    context: Context,
    file: Annotated[str | None, _SOURCE] = None,
    players: Players = None,
    seed: Seed = None,
    daily: Daily = False,
    first: First = None,
    rules: Annotated[str | None, _RULES] = None,
    at: At = None,
    moves: Annotated[bool, Option("--moves", help="Show the win. It spoils the deal.")] = False,
    effort: Annotated[int, Option(min=1, max=10_000, help="How hard to search.")] = 128,
    games: Annotated[
        int, Option(min=1, max=_MAX_GAMES, help="How many games the difficulty comes from.")
    ] = 200,
    as_json: Json = False,
    variants: Variants = None,
    lang: Lang = None,
) -> int:
    """Find out whether a deal can be won, and how hard it is.

    Give a game, or describe a deal with the same options as for play.
    """
    terminal = _start(context, lang, variants)
    deal = DealOptions(players, seed, daily or None, first, rules)
    if file is None:
        if at is not None:
            raise terminal.error("at_needs_game")
        game = deal.game(terminal)
    else:
        deal.refuse_any(terminal, "not_with_game")
        game = read_game(file, terminal)[0]
        if not game.seeded:
            raise terminal.error("not_seeded")
        game = game.at(0) if at is None else before_move(game, at, terminal)
    solution = solving.solve(game, games, effort, terminal)
    # The seed of a saved game may be a secret. That of a new deal is needed to play it.
    if as_json:
        solving.print_json(solution, game.start.seed if file is None else None, moves)
    else:
        screen = Screen(terminal, game.start)
        solving.show_solution(solution, screen, moves)
        if file is None:
            screen.seed(game)
    return 0


@app.command()
def simulate(
    context: Context,
    games: Annotated[int, Option(min=1, help="How many games to play.")] = 200,
    players: Annotated[
        int | None, Option(min=1, max=4, help="The default is 1, or the number of bots given.")
    ] = None,
    bot: Bots = None,
    program: Programs = None,
    timeout: Timeout = 10,
    rules: Annotated[str, _RULES] = "rulebook",
    against: Annotated[
        str | None, Option(metavar="NAME|FILE", help="Other rules to compare the win rate with.")
    ] = None,
    seed: Annotated[str, Option(help="Runs with the same seed get the same deals.")] = "0",
    workers: Annotated[
        int | None, Option(min=1, max=256, help="Processes. The default is one for each core.")
    ] = None,
    as_json: Json = False,
    variants: Variants = None,
    lang: Lang = None,
) -> int:
    """Measure a bot, or how hard a house rule is."""
    terminal = _start(context, lang, variants)
    names = [rules] if against is None else [rules, against]
    rule_sets = [read_rules(name, terminal) for name in names]
    given = in_typed_order(bot, program)
    with seated(given, players or len(given) or 1, timeout, terminal) as team:
        reports = simulation.simulate(
            team,
            rule_sets,
            games=games,
            seed=seed,
            processes=worker_count(workers, games),
            files=[*(variants or ()), *file_of_rules(rules), *file_of_rules(against)],
            terminal=terminal,
        )
    if as_json:
        simulation.print_json(*reports)
    elif against is None:
        simulation.show_report(reports[0], terminal)
    else:
        simulation.show_comparison(names, reports, terminal)
    return 0


def run() -> int:
    has_output = sys.stdout is not None
    _prepare_streams()
    terminal = Terminal()
    try:
        if not has_output:
            raise terminal.error("no_output")
        return _run(terminal)
    except KeyboardInterrupt:
        return 130
    except CommandError as error:
        terminal.complain(str(error))
    except rg.RegicideError as error:
        terminal.complain(terminal.cause(error))
    except OSError as error:
        if not _reader_has_left(error):
            terminal.complain(terminal.word("io_failed", cause=terminal.cause(error)))
    finally:
        _drop_unwritable_output()
    return 1


def _run(terminal: Terminal) -> int:
    command = typer.main.get_command(app)
    try:
        status = command(
            sys.argv[1:] or ["--help"], "regicide", standalone_mode=False, obj=terminal
        )
    except typer.Abort:
        return 130
    except Exception as error:
        # Typer has no public name for the base class of its usage errors.
        if not hasattr(error, "format_message"):
            raise
        terminal.complain(error.format_message())
        return 2
    sys.stdout.flush()
    return int(status)


def _prepare_streams() -> None:
    """Give each standard stream a file, and make it UTF-8. A script may start with a mark."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 (it stays open)
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            is_script = mode == "r" and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if is_script else "utf-8", errors="replace")


def _reader_has_left(error: OSError) -> bool:
    """Whether the output went to a program like `head`, which has read all that it wants."""
    windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or windows_pipe


def _drop_unwritable_output() -> None:
    """Otherwise Python would try to write it again on its way out, and report the failure."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
