"""Keeping `odds` and `why` short. They never wait for a compile, and play as many games as fit."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import regicide as rg
from regicide._cli.terminal import speed
from regicide._cli.terminal.console import Terminal
from regicide.analysis import win_chance
from regicide.bots import warm_up

# Compiled, a job plays this many fights against an enemy in all, which takes about a second.
_FIGHTS, _MOVES = 24_000, 5
# Otherwise it tries fewer moves, and plays as many games as fit in this time, up to `ENOUGH`.
_SECONDS, _SLOW_MOVES = 2.5, 3
ENOUGH = 200
_COMPILE = (sys.executable, "-Pc", "import regicide.bots as b; raise SystemExit(not b.warm_up())")


class Size(NamedTuple):
    moves: int
    games: int  # for each move


class Pace:
    """Use it in a `with` block. A compile that it began in the background ends with the block."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.compiler: subprocess.Popen[bytes] | None = None
        self.reasons_told: set[str | None] = set()

    def __enter__(self) -> "Pace":
        return self

    def __exit__(self, *_: object) -> None:
        if self.compiler is not None:
            self.compiler.kill()
            self.compiler.wait()

    @contextmanager
    def short_job(self, view: rg.View) -> Iterator[Size]:
        """Give the size of a job that fits. If it was a small one, say why afterwards, once."""
        with speed.explained(self.terminal, scale=0) as listener, ExitStack() as stack:
            is_compiled, reason = warm_up(compile=False), listener.reason
            if not is_compiled:
                stack.enter_context(_compiling_off())
            size = _size_for(view, is_compiled)
            yield size
        if listener.reason == "variant":  # then compiled code would not help
            reason = listener.reason
        elif not is_compiled:
            reason = reason or self._compile_in_background()
        if (size.games < ENOUGH or not is_compiled) and reason not in self.reasons_told:
            self.reasons_told |= {reason, None}
            self.terminal.show(self.terminal.word("few_games"), style="yellow")
            if reason:
                self.terminal.show_whole(speed.why(reason, self.terminal))

    def _compile_in_background(self) -> str | None:
        """Start it, and return how it stands. A script would be over too soon, so it gets none."""
        if not self.terminal.interactive:
            return None
        if self.compiler is None:
            null = subprocess.DEVNULL  # and a session of its own keeps Ctrl-C away from it
            self.compiler = subprocess.Popen(
                _COMPILE, stdin=null, stdout=null, stderr=null, start_new_session=True
            )
        return {None: "compiling", 1: "broken"}.get(self.compiler.poll())


@contextmanager
def _compiling_off() -> Iterator[None]:
    """Many short jobs add up, until the library decides that a compile is worth the wait."""
    before = os.environ.get("REGICIDE_COMPILE")
    os.environ["REGICIDE_COMPILE"] = "0"
    try:
        yield
    finally:
        del os.environ["REGICIDE_COMPILE"]
        if before is not None:
            os.environ["REGICIDE_COMPILE"] = before


def _size_for(view: rg.View, is_compiled: bool) -> Size:
    usual = Size(_MOVES, _FIGHTS // (len(view.castle) + 1) // _MOVES // 100 * 100)
    if is_compiled and not view.rules.variants:
        return usual
    # Time two games, because the machine and the variants both change how long one takes.
    win_chance(view, games=1)  # the first also loads the bot
    began = time.perf_counter()
    win_chance(view, games=2)
    fit = int(_SECONDS * 2 / max(time.perf_counter() - began, 1e-6))
    if is_compiled and fit >= _MOVES * ENOUGH:
        return usual
    return Size(_SLOW_MOVES, max(4, min(fit // _SLOW_MOVES, ENOUGH)))
