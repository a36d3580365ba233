"""`regicide solve`: whether a deal can be won, and how hard it is."""

import json
from functools import reduce
from typing import Annotated

from typer import Context, Option

import regicide as rg
from regicide import analysis
from regicide._cli import options
from regicide._cli.replay import tell_moves
from regicide._cli.screen import Screen
from regicide._cli.simulate import as_data
from regicide._cli.waiting import long_job

# Each grade begins at this win rate of the casual bot.
_GRADES = {"easy": 0.7, "medium": 0.35, "hard": 0.1, "very_hard": 0.0}


def solve(
    context: Context,
    file: Annotated[str | None, options.SOURCE] = None,
    players: options.Players = None,
    seed: options.Seed = None,
    daily: options.Daily = False,
    first: options.First = None,
    rules: options.Rules = None,
    at: options.At = None,
    moves: Annotated[bool, Option("--moves", help="Show the win. It spoils the deal.")] = False,
    effort: Annotated[int, Option(min=1, max=10_000, help="How hard to search.")] = 128,
    games: Annotated[
        int, Option(min=1, max=options.MAX_GAMES, help="How many games the difficulty comes from.")
    ] = 200,
    as_json: options.Json = False,
    variants: options.Variants = None,
    lang: options.Lang = None,
) -> None:
    """Find out whether a deal can be won, and how hard it is.

    Give a game, or describe a deal with the same options as for play.
    """
    terminal = options.start(context, lang, variants)
    deal = options.DealOptions(players, seed, daily or None, first, rules)
    game, _ = deal.game(file, at, "not_with_game", terminal)
    if not game.seeded or game.start.seed is None:
        raise terminal.error("not_seeded")
    game = game.at(0) if at is None else options.before_move(game, at, terminal)
    # The search has no measure of progress, so the bar counts it as one more game.
    with long_job(terminal.word("solving"), games + 1, terminal) as update:
        if game.state.rules.variants:  # if the search refuses one, it should do so before any wait
            analysis.solve(game.state, effort=1)
        report = analysis.difficulty(game.state, games=games, progress=update)
        rest = analysis.solve(game.state, effort=effort)
    win = rest and reduce(rg.Game.play, (move.action for move in rest.moves), game)
    grade = next(name for name, least in _GRADES.items() if report.win_rate >= least)
    # The seed of a saved game may be a secret. That of a new deal is needed to play it.
    if as_json:
        data: dict[str, object] = {"solved": win is not None, "medal": win and win.state.medal}
        data |= {"grade": grade, "difficulty": as_data(report)}
        if file is None:
            data["seed"] = game.start.seed
        if moves:
            data["moves"] = rest and [str(move.action) for move in rest.moves]
            data["code"] = win and rg.to_code(win)
        print(json.dumps(data))
        return
    screen = Screen(terminal, game.start)
    if win is None:
        screen.show(screen.word("not_solved"), style="bold yellow")
    else:
        _show_win(win, len(game.moves), moves, screen)
    facts = {"wins": report.wins, "games": report.games, "rate": f"{report.win_rate:.0%}"}
    screen.show(screen.word("difficulty", grade=screen.word(f"grade.{grade}"), **facts))
    if win is not None and moves:
        screen.code(win)
    elif win is not None:
        screen.show(screen.word("moves_hidden"), style="dim")
    if file is None:
        screen.seed(game)


def _show_win(win: rg.Game, given: int, with_moves: bool, screen: Screen) -> None:
    """The search began after the `given` number of moves."""
    if with_moves:
        tell_moves(win, screen, given)
        screen.show()
    key, moves = "solved_from" if given else "solved", len(win.moves) - given
    screen.show(screen.word(key, moves=moves, number=given + 1), style="bold green")
    if win.state.medal:
        screen.show(screen.in_words(win.state.medal))
