"""The commands and their options."""

from typing import Annotated

import typer
from typer import Argument, Context, Option

import regicide as rg
from regicide._cli.commands import review as reviewing
from regicide._cli.commands import simulate as simulation
from regicide._cli.commands import solve as solving
from regicide._cli.commands.replay import replay as tell_game
from regicide._cli.commands.workers import worker_count
from regicide._cli.options.bots import find_bot, find_partner
from regicide._cli.options.sources import Deal, read_game, read_rules
from regicide._cli.play.ending import show_ending
from regicide._cli.play.keeper import Keeper
from regicide._cli.play.session import Partners, Session
from regicide._cli.terminal import speed
from regicide._cli.terminal.console import Terminal
from regicide._cli.terminal.screen import Screen

app = typer.Typer(
    help="Play Regicide, the co-operative card game by Badgers from Mars (unofficial).",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_MAX_GAMES = 1_000_000
_RULES = Option(metavar="NAME|FILE", help="rulebook (the default), simplified, or a TOML file.")
_SOURCE = Argument(metavar="FILE|CODE", help="A saved game, or a share code.", show_default=False)

Lang = Annotated[str | None, Option(metavar="en|es", help="The default is the system's language.")]
Json = Annotated[bool, Option("--json", help="Print the answer as JSON.")]
Players = Annotated[int | None, Option(min=1, max=4, help="The default is 1.")]
Seed = Annotated[str | None, Option(help="Any text. The same seed gives the same deal.")]
Daily = Annotated[bool, Option("--daily", help="Use today's date in UTC as the seed.")]
First = Annotated[str | None, Option(metavar="N|random", help="Who begins, counting from 1.")]


def _terminal(context: Context, lang: str | None) -> Terminal:
    terminal: Terminal = context.obj
    return terminal.speak(lang)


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
    bot: Annotated[
        str | None,
        Option(metavar="NAME", help="Which bot: expert (the default), master or casual."),
    ] = None,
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
) -> int:
    """Play a game, alone or with people and bots at this screen."""
    terminal = _terminal(context, lang)
    deal = Deal(players, seed, daily or None, first, rules)
    partners = Partners(find_partner("expert" if bot is None else bot, terminal), bots)
    if resume is None:
        game, path = deal.game(terminal), None
    else:
        deal.refuse_any(terminal, "not_with_resume")
        game, path = read_game(resume, terminal)
    if bots > game.state.players:
        raise terminal.refusal("bad_bots", bots=bots, players=game.state.players)
    keeper = Keeper(terminal, path, game)
    if save is not None:
        keeper.claim(save, game)
    if bot is not None and not bots:
        terminal.show(terminal.word("bot_has_no_seat"), style="yellow")

    session = Session(game, partners, terminal, keeper)
    with speed.explained(terminal):
        status = session.run()
    again = {"bots": bots, "bot": bots and bot and bot.lower(), "lang": lang and terminal.lang}
    options = "".join(f" --{name} {value}" for name, value in again.items() if value)
    show_ending(session.game, session.screen, keeper, options, resumed=resume is not None)
    return status


@app.command()
def replay(context: Context, file: Annotated[str, _SOURCE], lang: Lang = None) -> int:
    """Tell a game move by move, with every hand open."""
    terminal = _terminal(context, lang)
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
    lang: Lang = None,
) -> int:
    """Chart a game's chance of winning, and list its mistakes."""
    terminal = _terminal(context, lang)
    game = read_game(file, terminal)[0]
    verdicts = reviewing.review(game, games, terminal)
    if as_json:
        reviewing.print_json(verdicts)
    else:
        reviewing.show_review(game, verdicts, terminal)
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
    moves: Annotated[bool, Option("--moves", help="Show the win. It spoils the deal.")] = False,
    effort: Annotated[int, Option(min=1, max=10_000, help="How hard to search.")] = 128,
    games: Annotated[
        int, Option(min=1, max=_MAX_GAMES, help="How many games the difficulty comes from.")
    ] = 200,
    as_json: Json = False,
    lang: Lang = None,
) -> int:
    """Find out whether a deal can be won, and how hard it is.

    Give a game, or describe a deal with the same options as for play.
    """
    terminal = _terminal(context, lang)
    deal = Deal(players, seed, daily or None, first, rules)
    if file is None:
        game = deal.game(terminal)
    else:
        deal.refuse_any(terminal, "not_with_game")
        game = read_game(file, terminal)[0]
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
    players: Annotated[int, Option(min=1, max=4)] = 1,
    bot: Annotated[
        str, Option(metavar="NAME", help="expert, master, casual, random, or module:function.")
    ] = "expert",
    rules: Annotated[str, _RULES] = "rulebook",
    against: Annotated[
        str | None, Option(metavar="NAME|FILE", help="Other rules to compare the win rate with.")
    ] = None,
    seed: Annotated[str, Option(help="Runs with the same seed get the same deals.")] = "0",
    workers: Annotated[
        int | None, Option(min=1, max=256, help="Processes. The default is one for each core.")
    ] = None,
    as_json: Json = False,
    lang: Lang = None,
) -> int:
    """Measure a bot, or how hard a house rule is."""
    terminal = _terminal(context, lang)
    names = [rules] if against is None else [rules, against]
    variants = [read_rules(name, terminal) for name in names]
    reports = simulation.simulate(
        find_bot(bot, terminal),
        variants,
        games=games,
        players=players,
        seed=seed,
        processes=worker_count(workers, games),
        terminal=terminal,
    )
    if as_json:
        simulation.print_json(*reports)
    elif against is None:
        simulation.show_report(reports[0], terminal)
    else:
        simulation.show_comparison(names, reports, terminal)
    return 0
