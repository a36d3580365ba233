"""`regicide solve`: whether a deal can be won, and how hard it is."""

import json
from functools import reduce
from typing import NamedTuple

import regicide as rg
from regicide import analysis
from regicide._cli.replay import tell_moves
from regicide._cli.screen import Screen
from regicide._cli.simulate import as_data
from regicide._cli.terminal import Terminal
from regicide._cli.waiting import long_job
from regicide.bots import Report

# Each grade begins at this win rate of the casual bot.
_GRADES = {"easy": 0.7, "medium": 0.35, "hard": 0.1, "very_hard": 0.0}


class Solution(NamedTuple):
    win: rg.Game | None  # from the deal on
    report: Report
    skipped: int  # how many of its first moves were given, and not found

    @property
    def grade(self) -> str:
        return next(name for name, least in _GRADES.items() if self.report.win_rate >= least)


def solve(game: rg.Game, games: int, effort: int, terminal: Terminal) -> Solution:
    """Search on from the end of the game's moves."""
    if game.start.seed is None:
        raise terminal.error("not_seeded")
    # The search has no measure of progress, so the bar counts it as one more game.
    with long_job(terminal.word("solving"), games + 1, terminal) as update:
        if game.state.rules.variants:  # if the search refuses one, it should do so before any wait
            analysis.solve(game.state, effort=1)
        report = analysis.difficulty(game.state, games=games, progress=update)
        rest = analysis.solve(game.state, effort=effort)
    win = rest and reduce(rg.Game.play, (move.action for move in rest.moves), game)
    return Solution(win, report, len(game.moves))


def print_json(solution: Solution, seed: str | None, with_moves: bool) -> None:
    win = solution.win
    data = {
        "solved": win is not None,
        "medal": win and win.state.medal,
        "grade": solution.grade,
        "difficulty": as_data(solution.report),
    }
    extras: dict[str, object] = {} if seed is None else {"seed": seed}
    if with_moves:
        extras["moves"] = win and [str(move.action) for move in win.moves[solution.skipped :]]
        extras["code"] = win and rg.to_code(win)
    print(json.dumps(data | extras))


def show_solution(solution: Solution, screen: Screen, with_moves: bool) -> None:
    win, report, skipped = solution
    if win is None:
        screen.show(screen.word("not_solved"), style="bold yellow")
    else:
        if with_moves:
            tell_moves(win, screen, skipped)
            screen.show()
        key, moves = "solved_from" if skipped else "solved", len(win.moves) - skipped
        screen.show(screen.word(key, moves=moves, number=skipped + 1), style="bold green")
        if win.state.medal:
            screen.show(screen.in_words(win.state.medal))
    facts = {"wins": report.wins, "games": report.games, "rate": f"{report.win_rate:.0%}"}
    screen.show(screen.word("difficulty", grade=screen.word(f"grade.{solution.grade}"), **facts))
    if win is not None and with_moves:
        screen.code(win)
    elif win is not None:
        screen.show(screen.word("moves_hidden"), style="dim")
