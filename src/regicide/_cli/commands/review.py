"""`regicide review`: a chart of the chance of winning over a game, and the game's mistakes."""

import json
import math
from collections.abc import Sequence

import regicide as rg
from regicide import analysis
from regicide._cli.terminal import speed
from regicide._cli.terminal.console import Terminal
from regicide._cli.terminal.progress import progress_bar
from regicide._cli.terminal.screen import Screen

_HEIGHT = 8
_AXIS_WIDTH = 6


def review(game: rg.Game, games: int, terminal: Terminal) -> Sequence[analysis.Verdict]:
    with (
        speed.explained(terminal),
        progress_bar(terminal, terminal.word("reviewing"), len(game.moves)) as update,
    ):
        return analysis.review(game, games=games, progress=update).moves


def print_json(verdicts: Sequence[analysis.Verdict]) -> None:
    moves = [
        {
            "seat": verdict.seat,
            "action": str(verdict.action),
            "chance": verdict.chance,
            "best": str(verdict.best),
            "best_chance": verdict.best_chance,
            "is_mistake": verdict.is_mistake,
        }
        for verdict in verdicts
    ]
    print(json.dumps({"moves": moves}))


def show_review(game: rg.Game, verdicts: Sequence[analysis.Verdict], terminal: Terminal) -> None:
    screen = Screen(terminal, game.start.players)
    if not verdicts:
        terminal.show(terminal.word("nothing_to_review"))
        return
    terminal.heading(terminal.word("chart_title"))
    _show_chart(verdicts, terminal)
    mistakes = [number for number, verdict in enumerate(verdicts) if verdict.is_mistake]
    if mistakes:
        terminal.heading(terminal.word("mistakes", count=len(mistakes)))
    else:
        terminal.show("\n", terminal.word("no_mistakes"))
    for number in mistakes:
        if number != mistakes[0]:
            terminal.show()
        _show_mistake(number, verdicts[number], game.at(number).state, screen)
    screen.result(game.state)
    terminal.show(terminal.word("about_chances"), style="dim")


def _show_chart(verdicts: Sequence[analysis.Verdict], terminal: Terminal) -> None:
    """Each move has a column. If they do not fit, a column shows the lowest of several moves."""
    step = math.ceil(len(verdicts) / max(terminal.console.width - _AXIS_WIDTH, 1))
    groups = [verdicts[first : first + step] for first in range(0, len(verdicts), step)]
    columns = [(min(v.chance for v in g), any(v.is_mistake for v in g)) for g in groups]
    blocks = " ▁▂▃▄▅▆▇█" if terminal.has("▁▂▃▄▅▆▇█") else " .:#"
    tick, side, corner, line = "┤│└─" if terminal.has("┤│└─") else "+|+-"
    full = len(blocks) - 1
    for row in reversed(range(_HEIGHT)):
        cells = []
        for chance, is_mistake in columns:
            filled = min(max(round((chance * _HEIGHT - row) * full), 0), full)
            cells.append(terminal.text(blocks[filled], style="red" if is_mistake else "green"))
        top = (row + 1) / _HEIGHT
        terminal.show(f"{top:>4.0%} {tick}" if top in (0.5, 1) else f"     {side}", *cells)
    marks = [terminal.text("!", style="bold red") if bad else line for _, bad in columns]
    terminal.show(f"  0% {corner}", *marks)
    numbers = "".join(f"{1 + column * step:<10}" for column in range(0, len(columns), 10))
    room = terminal.console.width - _AXIS_WIDTH + 1
    terminal.show(" " * _AXIS_WIDTH, numbers[:room].rpartition(" ")[0].rstrip())


def _show_mistake(number: int, verdict: analysis.Verdict, state: rg.State, screen: Screen) -> None:
    word, enemy = screen.word, state.enemy
    assert enemy is not None
    chance, best_chance = round(100 * verdict.chance), round(100 * verdict.best_chance)
    facts = {"seat": screen.names[verdict.seat], "points": best_chance - chance}
    screen.show(word("mistake", number=number + 1, **facts), style="bold")
    numbers = word("enemy_numbers", health=enemy.health, attack=enemy.attack)
    rows = [
        (word("row_enemy"), screen.terminal.text(screen.cards([enemy.card]), " ", numbers)),
        (word("row_hand"), screen.cards(state.hands[verdict.seat]) or word("empty")),
        (word("row_made"), f"{screen.describe(verdict.action)}: {chance}%"),
        (word("row_better"), f"{screen.describe(verdict.best)}: {best_chance}%"),
    ]
    screen.terminal.show_rows(rows)
