"""The commands and their options."""

from itertools import chain
from typing import Annotated

import typer
from typer import Argument, Context, Option

import regicide as rg
from regicide._cli.commands import review as reviewing
from regicide._cli.commands import simulate as simulation
from regicide._cli.commands import solve as solving
from regicide._cli.commands.replay import replay as tell_game
from regicide._cli.commands.workers import worker_count
from regicide._cli.options.bots import in_typed_order, seated
from regicide._cli.options.games import Deal, before_move, read_game
from regicide._cli.options.language import read_language
from regicide._cli.options.own_code import import_all
from regicide._cli.options.rules import file_of_rules, read_rules
from regicide._cli.play.ending import show_ending
from regicide._cli.play.keeper import Keeper
from regicide._cli.play.session import Session
from regicide._cli.terminal import speed
from regicide._cli.terminal.console import Terminal
from regicide._cli.terminal.quoting import file_word
from regicide._cli.terminal.screen import Screen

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
    deal = Deal(players, seed, daily or None, first, rules)
    if resume is None:
        if at is not None:
            raise terminal.refusal("at_needs_game")
        game, path = deal.game(terminal), None
    else:
        deal.refuse_any(terminal, "not_with_resume")
        game, path = read_game(resume, terminal)
        game = game if at is None else before_move(game, at, terminal)
    if bots > game.state.players:
        raise terminal.refusal("bad_bots", bots=bots, players=game.state.players)
    given = in_typed_order(bot, program)
    with seated(given, bots, terminal) as partners, speed.explained(terminal):
        keeper = Keeper(terminal, path, game, read_only=at is not None)
        if save is not None:
            keeper.claim(save, game)
        if given and not bots:
            terminal.show(terminal.word("bot_has_no_seat", option=given[0].flag), style="yellow")
        session = Session(game, partners, terminal, keeper)
        status = session.run()
    show_ending(
        session.game,
        session.screen,
        keeper,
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
    as_json: Json = False,
    variants: Variants = None,
    lang: Lang = None,
) -> int:
    """Chart a game's chance of winning, and list its mistakes."""
    terminal = _start(context, lang, variants)
    game, path = read_game(file, terminal)
    review = reviewing.review(game, games, terminal)
    if as_json:
        reviewing.print_json(review, terminal)
    else:
        source = rg.to_code(game) if path is None else file_word(path)
        resume = ["play", "--resume", source, *_options_again(lang, variants or [])]
        reviewing.show_review(review, resume, terminal)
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
    deal = Deal(players, seed, daily or None, first, rules)
    if file is None:
        if at is not None:
            raise terminal.refusal("at_needs_game")
        game = deal.game(terminal)
    else:
        deal.refuse_any(terminal, "not_with_game")
        game = read_game(file, terminal)[0]
        if not game.seeded:
            raise terminal.refusal("not_seeded")
        game = game.at(0) if at is None else before_move(game, at, terminal)
    answer = solving.solve(game, games, effort, terminal)
    # The seed of a saved game may be a secret. That of a new deal is needed to play it.
    if as_json:
        solving.print_json(answer, game.start.seed if file is None else None, moves)
    else:
        screen = Screen(terminal, game.start.players)
        solving.show_answer(answer, screen, moves)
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
    with seated(given, players or len(given) or 1, terminal) as team:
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
