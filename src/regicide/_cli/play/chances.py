"""`odds` and `why` in `regicide play`. Both judge the hint, or a move that the player names."""

from collections.abc import Sequence

import regicide as rg
from regicide._cli.play.advice import effect
from regicide._cli.play.pace import ENOUGH, Size
from regicide._cli.terminal.screen import Screen
from regicide.analysis import analyze, explain
from regicide.bots import rate_actions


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
