"""The commands and their options."""

import json
import os
import random
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import regicide as rg
from regicide import bots as rg_bots
from regicide._cli import simulate as simulation
from regicide._cli.files import Keeper, read_game, read_rules
from regicide._cli.play import Session
from regicide._cli.replay import replay as tell_game
from regicide._cli.terminal import Refusal, Terminal

app = typer.Typer(
    help="Play Regicide, the co-operative card game by Badgers from Mars (unofficial).",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Lang = Annotated[str | None, Option(metavar="en|es", help="Left out, the locale's language.")]
_RULES = Option(metavar="NAME|FILE", help="rulebook (the default), simplified, or a TOML file.")


@app.command()
def play(
    players: Annotated[int | None, Option(min=1, max=4, help="1 if left out.")] = None,
    bots: Annotated[int, Option(min=0, max=4, help="The expert bot takes the last N seats.")] = 0,
    seed: Annotated[str | None, Option(help="Any text; the same seed gives the same deal.")] = None,
    daily: Annotated[bool, Option("--daily", help="The seed is today's date in UTC.")] = False,
    first: Annotated[str | None, Option(metavar="N|random", help="Who begins, from 1.")] = None,
    rules: Annotated[str | None, _RULES] = None,
    lang: Lang = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save after every move.")] = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Go on, and save back.")] = None,
) -> int:
    """Play a game, alone or with people and bots at this screen."""
    terminal = Terminal(lang)
    if resume is None:
        if daily and seed is not None:
            raise terminal.refusal("seed_and_daily")
        seed = datetime.now(UTC).date().isoformat() if daily else seed
        chosen = read_rules("rulebook" if rules is None else rules, terminal)
        game = _new_game(players or 1, seed, chosen, "1" if first is None else first, terminal)
    else:
        settled = {"players": players, "seed": seed, "first": first, "rules": rules}
        for option, value in {**settled, "daily": daily or None}.items():
            if value is not None:
                raise terminal.refusal("not_with_resume", option=f"--{option}")
        game = read_game(resume, terminal)
    if bots > game.state.players:
        raise terminal.refusal("bad_bots", bots=bots, players=game.state.players)

    keeper = Keeper(terminal, resume, None if resume is None else game)
    if save is not None and (resume is None or os.path.realpath(save) != os.path.realpath(resume)):
        keeper.claim(save, game)
    return Session(game, bots, terminal, keeper).run()


def _new_game(
    players: int, seed: str | None, rules: rg.Rules, first: str, terminal: Terminal
) -> rg.Game:
    seed = rg.new_game(seed=seed).seed
    seats = {str(seat + 1): seat for seat in range(players)}
    # The seed chooses, so that the same options give the same game.
    seats["random"] = int(random.Random(seed).random() * players)
    seat = seats.get(first.strip().lower().removeprefix("p"))
    if seat is None:
        raise terminal.refusal("bad_first", players=players, value=repr(first))
    return rg.Game(rg.new_game(players, seed=seed, rules=rules, first=seat))


@app.command()
def replay(file: Annotated[Path, Argument(metavar="FILE")], lang: Lang = None) -> int:
    """Tell a saved game move by move, with every hand open."""
    terminal = Terminal(lang)
    tell_game(read_game(file, terminal), terminal)
    return 0


@app.command()
def simulate(
    games: Annotated[int, Option(min=1)] = 200,
    players: Annotated[int, Option(min=1, max=4)] = 1,
    bot: Annotated[str, Option(help="expert, random, or module:function.")] = "expert",
    rules: Annotated[str, _RULES] = "rulebook",
    seed: Annotated[str, Option(help="Two bots with one seed get the same deals.")] = "0",
    workers: Annotated[int | None, Option(min=1, max=256, help="Left out, one a core.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
    lang: Lang = None,
) -> int:
    """Measure a bot, or how hard a house rule is."""
    terminal = Terminal(lang)
    chosen, player = read_rules(rules, terminal), simulation.find_bot(bot, terminal)
    with (
        simulation.workers(min(workers or os.cpu_count() or 1, games), terminal) as executor,
        simulation.progress_bar(games, terminal) as progress,
    ):
        report = rg_bots.simulate(
            player,
            games=games,
            players=players,
            rules=chosen,
            seed=seed,
            executor=executor,
            progress=progress,
        )
    if as_json:
        print(json.dumps(simulation.as_data(report)))
    else:
        simulation.show_report(report, terminal)
    return 0


def run() -> int:
    """Run the command line, and return the exit status. Whatever is refused gets one line."""
    try:
        return int(typer.main.get_command(app)(sys.argv[1:] or ["--help"], standalone_mode=False))
    except (Refusal, rg.RegicideError) as error:
        Terminal().complain(str(error))
        return 1
    except typer.Abort:
        return 130
    except Exception as error:
        # Typer has no public name for the base of its usage errors.
        if not hasattr(error, "format_message"):
            raise
        Terminal().complain(error.format_message())
        return 2
