"""`regicide review`: the chance of winning over a game, its mistakes, and its bad luck."""

import json
import math
from collections.abc import Iterator, Sequence
from statistics import median_low
from typing import Annotated, NamedTuple

from rich.text import Text
from typer import Context, Option

import regicide as rg
from regicide import analysis
from regicide._cli import options
from regicide._cli.screen import Screen
from regicide._cli.terminal import Terminal, command_line, file_word
from regicide._cli.waiting import long_job
from regicide.analysis import Verdict

_SECONDS_UNDER_A_VARIANT = 120
_HEIGHT = 8
_AXIS_WIDTH = 6
_BLOCKS = " ▁▂▃▄▅▆▇█"


class Fall(NamedTuple):
    """The chance was `before` with move `first`, and `after` once move `last` had been made."""

    first: int
    last: int
    before: float
    after: float


def review(
    context: Context,
    file: Annotated[str, options.SOURCE],
    games: Annotated[
        int, Option(min=1, max=options.MAX_GAMES, help="How many games each chance comes from.")
    ] = 200,
    seconds: Annotated[
        float | None,
        Option(min=0, help="Play fewer games, to end in time. Under a variant the default is 120."),
    ] = None,
    as_json: options.Json = False,
    variants: options.Variants = None,
    lang: options.Lang = None,
) -> None:
    """Chart a game's chance of winning, and list its mistakes."""
    terminal = options.start(context, lang, variants)
    game, path = options.read_game(file, terminal)
    if seconds is None and game.start.rules.variants:
        seconds = _SECONDS_UNDER_A_VARIANT
    with long_job(terminal.word("reviewing"), len(game.moves), terminal) as update:
        verdicts = analysis.review(game, games=games, seconds=seconds, progress=update).moves
    played = median_low([verdict.games for verdict in verdicts] or [games])
    is_lost = bool(verdicts) and game.state.is_over and not game.state.won
    falls, screen = list(bad_luck(verdicts, played, is_lost)), Screen(terminal, game.start)
    if as_json:
        _print_json(verdicts, falls, screen)
    elif not verdicts:
        terminal.show(terminal.word("nothing_to_review"))
    else:
        terminal.heading(terminal.word("chart_title"))
        show_chart(verdicts, terminal)
        count = sum(verdict.is_mistake for verdict in verdicts)
        terminal.show("\n", terminal.word("mistakes" if count else "no_mistakes", count=count))
        key = "review_few_games" if played < games else "review_games"
        terminal.show(terminal.word(key, games=played))
        source = rg.to_code(game) if path is None else file_word(path)
        resume = ["play", "--resume", source, *options.to_repeat(lang, variants or [])]
        _show_setbacks(game, verdicts, falls, resume, screen)
        screen.result(game.state)
        terminal.show(terminal.word("about_chances"), style="dim")


def _print_json(verdicts: Sequence[Verdict], falls: Sequence[Fall], screen: Screen) -> None:
    moves = []
    for number, verdict in enumerate(verdicts):
        explanation = verdict.explanation
        reasons = [
            {"cause": point.cause.value, "value": point.value, "best_value": point.versus_value}
            for point in (explanation.points if explanation else ())
        ]
        moves.append(
            {
                "seat": verdict.seat,
                "action": str(verdict.action),
                "chance": verdict.chance,
                "best": str(verdict.best),
                "best_chance": verdict.best_chance,
                "games": verdict.games,
                "is_mistake": verdict.is_mistake,
                "reasons": reasons,
                "explanation": explanation and screen.in_words(explanation),
                "bad_luck": any(fall.first <= number <= fall.last for fall in falls),
            }
        )
    print(json.dumps({"moves": moves}))


def _show_setbacks(
    game: rg.Game, verdicts: Sequence[Verdict], falls: list[Fall], resume: list[str], screen: Screen
) -> None:
    """Each mistake and each fall. `resume` has the words of the command that opens the game."""
    for number, verdict in enumerate(verdicts):
        fall = next((fall for fall in falls if fall.first == number), None)
        if verdict.is_mistake:
            _show_mistake(number, verdict, screen)
        elif fall:
            _show_bad_luck(fall, "fall", game, screen)
        if fall or verdict.is_mistake:
            again = command_line(*resume, "--at", str(number + 1))
            screen.terminal.show_whole(screen.word("try_again", command=again))
        if fall and verdict.is_mistake:
            _show_bad_luck(fall, "fall_after_mistake", game, screen)


def _show_mistake(number: int, verdict: Verdict, screen: Screen) -> None:
    word, seat = screen.word, screen.names[verdict.seat]
    made, best = round(100 * verdict.chance), round(100 * verdict.best_chance)
    screen.terminal.heading(word("mistake", number=number + 1, seat=seat, points=best - made))
    assert verdict.view is not None
    rows = [
        *_situation(verdict.view, screen),
        (word("row_made"), word("chance", move=screen.in_words(verdict.action), percent=made)),
        (word("row_better"), word("chance", move=screen.in_words(verdict.best), percent=best)),
    ]
    if verdict.explanation and verdict.explanation.points:
        rows.append((word("row_why"), screen.in_words(verdict.explanation)))
    screen.terminal.show_rows(rows)


def _show_bad_luck(fall: Fall, sentence: str, game: rg.Game, screen: Screen) -> None:
    """Show where the luck led, since that is what lowered the chance."""
    key = "bad_luck_at" if fall.first == fall.last else "bad_luck"
    screen.terminal.heading(screen.word(key, first=fall.first + 1, last=fall.last + 1))
    screen.show(
        screen.word(sentence, before=round(100 * fall.before), after=round(100 * fall.after))
    )
    state = game.at(fall.last + 1).state
    screen.terminal.show_rows(_situation(rg.observe(state, state.turn), screen))


def _situation(view: rg.View, screen: Screen) -> list[tuple[str, str | Text]]:
    word, enemy = screen.word, view.enemy
    assert enemy is not None
    key = "enemy_numbers" if enemy.immune else "enemy_numbers_not_immune"
    numbers = word(key, health=enemy.health, attack=enemy.attack)
    rows: list[tuple[str, str | Text]] = [
        (word("row_enemy"), screen.terminal.text(screen.cards([enemy.card]), " ", numbers)),
        (word("traits"), screen.abilities(enemy.card)),
        (word("row_hand"), screen.cards(view.hand) or word("empty")),
        (word("hands"), screen.hand_sizes(view)),
        (word("row_piles"), screen.pile_sizes(view)),
        *(("", line) for line in screen.extras(view)),
    ]
    return [(label, value) for label, value in rows if value]


def bad_luck(verdicts: Sequence[Verdict], games: int, is_lost: bool) -> Iterator[Fall]:
    """Each fall goes from a high point to a low one. A mistake or a large rise ends it."""
    large = max(0.2, 2.5 / math.sqrt(games))  # chances from few games also fall by themselves
    # What a mistake costs is not luck, so a fall that ends at one ends at the better move.
    following = [v.best_chance if v.is_mistake else v.chance for v in verdicts[1:]]
    top, fall = 0, None
    for number, after in enumerate([*following, 0.0] if is_lost else following):
        if fall and (verdicts[number].is_mistake or verdicts[number].chance >= fall.after + large):
            yield fall
            top, fall = number, None
        if verdicts[number].is_mistake or verdicts[number].chance >= verdicts[top].chance:
            top = number
        if after <= (fall.after - 0.05 if fall else verdicts[top].chance - large):
            fall = Fall(top, number, verdicts[top].chance, after)
    if fall:
        yield fall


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
