"""Running examples/real_cards.py, and typing a true game into it as the people at a table would."""

import contextlib
import importlib
import io
import sys
from unittest import mock

import regicide as rg
from tests.helpers import ROOT

with mock.patch.object(sys, "path", [str(ROOT / "examples"), *sys.path]):
    program = importlib.import_module("real_cards")
    history = importlib.import_module("real_cards_parts.history")
    entries = importlib.import_module("real_cards_parts.entries")

NAMES = ["Ana", "Ben", "Eva", "Leo"]
SPEECH = {"en": ("jester", "yield", "flip"), "es": ("bromista", "pasar", "voltear")}


def converse(options, typed):
    """What the program prints at the start and after each typed line, with its next question."""
    screens, lines = [], iter(typed)

    def answer(question):
        screens.append(output.getvalue() + question)
        output.seek(0)
        output.truncate()
        if (line := next(lines, None)) is None:
            raise EOFError
        return line

    with (
        contextlib.redirect_stdout(io.StringIO()) as output,
        mock.patch("builtins.input", answer),
        mock.patch.object(sys, "argv", ["real_cards.py", *map(str, options)]),
        contextlib.suppress(EOFError),
    ):
        program.main()
    return screens


def spoken(cards, lang="en"):
    """Cards as people say them, so without telling one Jester from the other."""
    words = [str(card)[:-1] + card.suit.symbol if card.suit else SPEECH[lang][0] for card in cards]
    return " ".join(words)


def spoken_move(action, lang="en"):
    if isinstance(action, rg.PlayJester):
        return f"{spoken(action.cards, lang)} {NAMES[action.next_seat]}"
    return spoken(action.cards, lang) or SPEECH[lang][1 if isinstance(action, rg.Yield) else 2]


def opening(game, seat, lang="en"):
    hand = [] if seat is None else [spoken(game.start.hands[seat], lang)]
    return [spoken([game.start.enemy.card], lang), *hand]


def came_up(move, seat, lang="en"):
    """The lines for the new enemy and for one seat's draws. The winning move needs none."""
    if rg.GameEnded(rg.Outcome.WON) in move.events:
        return []
    enemies = [event.card for event in move.events if isinstance(event, rg.EnemyRevealed)]
    drawn = [e.card for e in move.events if isinstance(e, rg.Drew) and e.seat == seat]
    return [spoken(cards, lang) for cards in (enemies, drawn) if cards]
