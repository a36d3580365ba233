"""`regicide review`: the chance of winning over a game, its mistakes, and its bad luck."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

import regicide as rg
from regicide import analysis
from regicide._cli.commands.chart import show_chart
from regicide._cli.commands.luck import Fall, bad_luck
from regicide._cli.terminal import speed
from regicide._cli.terminal.console import Terminal
from regicide._cli.terminal.progress import progress_bar
from regicide._cli.terminal.quoting import command_line
from regicide._cli.terminal.screen import Screen


class Review(NamedTuple):
    game: rg.Game
    verdicts: Sequence[analysis.Verdict]
    falls: Sequence[Fall]


def review(game: rg.Game, games: int, terminal: Terminal) -> Review:
    with (
        speed.explained(terminal),
        progress_bar(terminal.word("reviewing"), len(game.moves)) as update,
    ):
        verdicts = analysis.review(game, games=games, progress=update).moves
    is_lost = bool(verdicts) and game.state.is_over and not game.state.won
    return Review(game, verdicts, list(bad_luck(verdicts, games, is_lost)))


def print_json(review: Review, terminal: Terminal) -> None:
    screen, moves = Screen(terminal, review.game.start.players), []
    for number, verdict in enumerate(review.verdicts):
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
                "is_mistake": verdict.is_mistake,
                "reasons": reasons,
                "explanation": explanation and screen.in_words(explanation),
                "bad_luck": any(fall.first <= number <= fall.last for fall in review.falls),
            }
        )
    print(json.dumps({"moves": moves}))


def show_review(review: Review, resume: Sequence[str], terminal: Terminal) -> None:
    """`resume` has the words of the command that opens the game."""
    game, verdicts, falls = review
    screen = Screen(terminal, game.start.players)
    if not verdicts:
        terminal.show(terminal.word("nothing_to_review"))
        return
    terminal.heading(terminal.word("chart_title"))
    show_chart(verdicts, terminal)
    count = sum(verdict.is_mistake for verdict in verdicts)
    terminal.show("\n", terminal.word("mistakes" if count else "no_mistakes", count=count))
    for number, verdict in enumerate(verdicts):
        fall = next((fall for fall in falls if fall.first == number), None)
        if verdict.is_mistake:
            _show_mistake(number, verdict, screen)
        elif fall:
            _show_bad_luck(fall, "fall", game, screen)
        if fall or verdict.is_mistake:
            again = command_line(*resume, "--at", str(number + 1))
            terminal.show_whole(terminal.word("try_again", command=again))
        if fall and verdict.is_mistake:
            _show_bad_luck(fall, "fall_after_mistake", game, screen)
    screen.result(game.state)
    terminal.show(terminal.word("about_chances"), style="dim")


def _show_mistake(number: int, verdict: analysis.Verdict, screen: Screen) -> None:
    word, seat = screen.word, screen.names[verdict.seat]
    chance, best_chance = round(100 * verdict.chance), round(100 * verdict.best_chance)
    screen.terminal.heading(
        word("mistake", number=number + 1, seat=seat, points=best_chance - chance)
    )
    assert verdict.view is not None
    rows = [
        *_situation(verdict.view, screen),
        (word("row_made"), word("chance", move=screen.in_words(verdict.action), percent=chance)),
        (
            word("row_better"),
            word("chance", move=screen.in_words(verdict.best), percent=best_chance),
        ),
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
        (word("traits"), screen.traits(enemy.card, view.rules)),
        (word("row_hand"), screen.cards(view.hand) or word("empty")),
        (word("hands"), screen.hand_sizes(view)),
        (word("row_piles"), screen.piles(view)),
    ]
    return [(label, value) for label, value in rows if value]
