"""`odds` in `regicide play`: the best few moves, each with its chance of winning."""

import time

import regicide as rg
from regicide._cli.play.advice import effect
from regicide._cli.terminal import speed
from regicide._cli.terminal.screen import Screen
from regicide.analysis import analyze, win_chance
from regicide.bots import Report, rate_actions

# Compiled, it plays this many fights against an enemy in all, which takes about a second.
_FIGHTS, _MOVES = 24_000, 5
# Without Numba, it tries fewer moves, and plays as many games as fit in this time.
_SLOW_SECONDS, _SLOW_MOVES = 2.5, 3


def show_odds(view: rg.View, screen: Screen) -> None:
    terminal, advice = screen.terminal, None
    liked = [action for action, _ in rate_actions(view)[:_MOVES]]
    games = _FIGHTS // len(liked) // (len(view.castle) + 1) // 100 * 100
    try:
        with speed.explained(terminal, must_compile=True):
            results = analyze(view, moves=_MOVES, games=games)
    except speed.NotCompiled as slow:
        with speed.explained(terminal, scale=0):
            results, advice = _analyze_briefly(view), str(slow)

    games = results[0][1].games
    screen.show(screen.word("odds", games=games))
    rows = []
    for action, report in results:
        hinted = f"{screen.word('is_hint')} " if action == liked[0] else ""
        meaning = terminal.text(hinted, effect(view, action, screen))
        rows.append((screen.move(action), f"{report.win_rate:>4.0%}", meaning))
    terminal.show_rows(rows)
    # The far end of the widest interval: a chance may be off by about that much.
    margin = max(abs(end - r.win_rate) for _, r in results for end in r.interval)
    screen.show(screen.word("odds_margin", points=max(round(100 * margin), 2)))
    if advice:
        screen.show(screen.word("odds_few"), "\n", advice, style="yellow")


def _analyze_briefly(view: rg.View) -> tuple[tuple[rg.Action, Report], ...]:
    """Time a few games first, because the machine and the rules both change how long one takes."""
    began, trials = time.perf_counter(), 4
    win_chance(view, games=trials)
    each = max(time.perf_counter() - began, 1e-3) / trials
    games = round(_SLOW_SECONDS / _SLOW_MOVES / each)
    return analyze(view, moves=_SLOW_MOVES, games=max(4, min(games, 200)))
