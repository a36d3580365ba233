"""What `regicide play` tells a player about their moves. It sees only that player's view."""

import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from rich.text import Text

import regicide as rg
from regicide._cli import waiting
from regicide._cli.screen import Screen
from regicide._cli.terminal import Terminal
from regicide.analysis import analyze, explain, win_chance
from regicide.bots import expert_bot, rate_actions, warm_up

# Compiled, a job plays this many fights against an enemy in all, which takes about a second.
_FIGHTS, _MOVES = 24_000, 5
# Otherwise it tries fewer moves, and plays as many games as fit in this time, up to `ENOUGH`.
_SECONDS, _SLOW_MOVES = 2.5, 3
ENOUGH = 200
_COMPILE = (sys.executable, "-Pc", "import regicide.bots as b; raise SystemExit(not b.warm_up())")


class Size(NamedTuple):
    moves: int
    games: int  # for each move


def show_hint(view: rg.View, screen: Screen, rng: random.Random) -> None:
    action = expert_bot(view, rng)
    screen.show(screen.word("hint", move=screen.in_words(action)))
    screen.terminal.show_rows([(screen.move(action), effect(view, action, screen))])


def show_moves(view: rg.View, screen: Screen) -> None:
    """The moves with the fewest cards come first, and a yield or a flip comes last."""
    actions = sorted(rg.legal_actions(view), key=lambda a: (not a.cards, len(a.cards)))
    screen.terminal.show_rows([(screen.move(a), effect(view, a, screen)) for a in actions])


def show_choices(view: rg.View, choices: dict[str, rg.Action], screen: Screen) -> None:
    """List the readings of an unclear text, each beside the label that picks it."""
    rows = [(label, screen.move(a), effect(view, a, screen)) for label, a in choices.items()]
    screen.terminal.show_rows(rows)
    screen.show(screen.word("pick_choice" if len(rows) > 1 else "pick_only_choice"))


def effect(view: rg.View, action: rg.Action, screen: Screen) -> Text:
    """What an action would do, in red if it is certain to lose; or why it is not allowed."""
    try:
        preview = rg.preview(view, action)
    except rg.IllegalAction as error:
        return screen.terminal.text(screen.in_words(error), style="dim")
    return screen.terminal.text(screen.in_words(preview), style="red" if preview.doomed else "")


def loses_needlessly(view: rg.View, action: rg.Action) -> bool:
    """Whether this move is certain to lose while another move is not."""
    if not rg.preview(view, action).doomed:
        return False
    return not all(rg.preview(view, other).doomed for other in rg.legal_actions(view))


def show_odds(view: rg.View, own: rg.Action | None, size: Size, screen: Screen) -> None:
    """The expert's favourite moves and the player's own, each with its chance of winning."""
    liked = [action for action, _ in rate_actions(view)[: size.moves]]
    actions = liked if own is None or own in liked else [*liked[:-1], own]
    results = analyze(view, actions=actions, games=size.games)
    chances = [(action, report.win_rate) for action, report in results]
    _show_chances(view, chances, size.games, screen, hint=liked[0], own=own)
    # The far end of the widest interval: a chance may be off by about that much.
    margin = max(abs(end - r.win_rate) for _, r in results for end in r.interval)
    screen.show(screen.word("odds_margin", points=max(round(100 * margin), 2)))


def show_why(view: rg.View, own: rg.Action | None, size: Size, screen: Screen) -> None:
    """Compare a move with the best other one."""
    liked = [action for action, _ in rate_actions(view)]
    action, versus = own or liked[0], None
    if size.games < ENOUGH:  # there is no time to look for the best, so take the expert's word
        versus = next((other for other in liked if other != action), None)
    found = explain(view, action, versus=versus, games=size.games)
    chances = [(action, found.chance)]
    if found.versus is not None and found.versus_chance is not None:
        chances.append((found.versus, found.versus_chance))
    _show_chances(view, chances, size.games, screen, hint=liked[0], own=own)
    screen.show(screen.in_words(found), style="bold")


def _show_chances(
    view: rg.View,
    chances: Sequence[tuple[rg.Action, float]],
    games: int,
    screen: Screen,
    **marked: rg.Action | None,
) -> None:
    rows = []
    for action, chance in chances:
        marks = [screen.word(f"is_{name}") + " " for name, move in marked.items() if move == action]
        meaning = screen.terminal.text(*marks, effect(view, action, screen))
        rows.append((screen.move(action), f"{chance:>4.0%}", meaning))
    screen.show(screen.word("odds", games=games))
    screen.terminal.show_rows(rows)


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
        with waiting.explained(self.terminal, scale=0) as listener, ExitStack() as stack:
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
                self.terminal.show_whole(waiting.why(reason, self.terminal))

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
