"""The chart of `regicide review`: the chance of winning with each move."""

import math
from collections.abc import Sequence

from regicide._cli.terminal.console import Terminal
from regicide.analysis import Verdict

_HEIGHT = 8
_AXIS_WIDTH = 6
_BLOCKS = " ▁▂▃▄▅▆▇█"


def show_chart(verdicts: Sequence[Verdict], terminal: Terminal) -> None:
    """Each move has a column. If they do not fit, a column shows the lowest of several moves."""
    step = math.ceil(len(verdicts) / max(terminal.console.width - _AXIS_WIDTH, 1))
    groups = [verdicts[first : first + step] for first in range(0, len(verdicts), step)]
    columns = [(min(v.chance for v in g), any(v.is_mistake for v in g)) for g in groups]
    full = len(_BLOCKS) - 1
    for row in reversed(range(_HEIGHT)):
        cells = []
        for chance, is_mistake in columns:
            filled = min(max(round((chance * _HEIGHT - row) * full), 0), full)
            cells.append(terminal.text(_BLOCKS[filled], style="red" if is_mistake else "green"))
        top = (row + 1) / _HEIGHT
        terminal.show(f"{top:>4.0%} ┤" if top in (0.5, 1) else "     │", *cells)
    marks = [terminal.text("!", style="bold red") if bad else "─" for _, bad in columns]
    terminal.show("  0% └", *marks)
    numbers = "".join(f"{1 + column * step:<10}" for column in range(0, len(columns), 10))
    room = terminal.console.width - _AXIS_WIDTH + 1
    terminal.show(" " * _AXIS_WIDTH, numbers[:room].rpartition(" ")[0].rstrip())
