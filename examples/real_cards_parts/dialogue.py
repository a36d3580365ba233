"""The questions and answers. The game is saved after each answer that changes it."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

import regicide as rg

from . import saving
from .entries import Entry, Lost, Shown, read_cards
from .history import History
from .setup import WORDS, BadInput, Setup, explain

# Each word for a command, in any language, and the command that it stands for.
COMMANDS = {
    word: command
    for words in WORDS.values()
    for command in ("undo", "fix", "lost", "help", "quit")
    for word in words[f"command_{command}"].split(", ")
}


def talk(history: History, path: Path) -> None:
    """Go on with a game until the players leave."""
    setup = history.now.setup
    show(introduction(history, path))
    show_status(history)
    while True:
        now = history.now
        text = " ".join(input(setup.say("ask_end") if now.is_over else now.question()).split())
        word, _, rest = text.partition(" ")
        is_fix = COMMANDS.get(word.lower()) == "fix"
        command = "fix" if is_fix else COMMANDS.get(text.lower().replace("’", "'").strip(".!"))
        if command == "quit" or (now.is_over and not text):
            return
        if command == "help":
            show(instructions(setup))
            continue
        try:
            changed, lines = answer(history, command, rest if is_fix else text)
        except (BadInput, rg.RegicideError) as error:
            show([explain(error, setup.lang, setup.names)])
            continue
        if changed is not history:
            history = changed
            try:
                saving.save(history, path)
            except OSError as error:
                lines.append(setup.say("cannot_save", path=path, why=error.strerror))
            show(lines, indent="  ")
            show_status(history)


def answer(history: History, command: str | None, text: str) -> tuple[History, list[str]]:
    """The history after one typed line, and what to say about the change."""
    now, setup = history.now, history.now.setup
    if command == "undo":
        return history.undo(), [setup.say("undone", entry=in_words(history.entries[-1], setup))]
    if command == "fix":
        cards = read_cards(text, setup) if text else ()
        if len(cards) != 2:
            raise BadInput("bad_fix")
        fixed = history.fix(*cards)
        changes = [
            new for old, new in zip(history.entries, fixed.entries, strict=True) if old != new
        ]
        lines = [setup.say("fixed", entry=in_words(entry, setup)) for entry in changes]
        if fixed.entries[-1] != history.entries[-1]:  # the real cards may have to move another way
            lines += fixed.positions[-2].report(fixed.entries[-1])
        return fixed, lines
    if now.is_over:
        raise BadInput("is_over")
    entry = Lost() if command == "lost" else now.read(text)
    return (history, []) if entry is None else (history.add(entry), list(now.report(entry)))


def in_words(entry: Entry, setup: Setup) -> str:
    if isinstance(entry, Lost):
        return setup.say("could_not_pay")
    return setup.describe(entry.cards if isinstance(entry, Shown) else entry)


def introduction(history: History, path: Path) -> Iterator[str]:
    setup = history.now.setup
    if history.entries:
        yield setup.say("resumed", path=path, entry=in_words(history.entries[-1], setup))
        yield from history.positions[-2].report(history.entries[-1])
    else:
        hand = setup.count(setup.rules.hand_limits[setup.players - 1])
        yield setup.say("make_piles", jesters=setup.say(f"jesters_{setup.jesters}"))
        if setup.players > 1:
            yield setup.say("deal", cards=hand, names=", ".join(setup.names))
        else:
            yield setup.say("deal_solo", cards=hand)
            if setup.rules.solo_flips:
                yield setup.say("set_aside")
        yield setup.say("saved_in", path=path)
    yield from instructions(setup)


def instructions(setup: Setup) -> Iterator[str]:
    if setup.use == "score":
        yield setup.say("how_score")
    else:
        yield setup.say("how_table" if setup.players > 1 else "how_solo")
    if setup.jesters:
        yield setup.say("how_jester_score" if setup.use == "score" else "how_jester")
    yield setup.say("how_commands")
    if setup.seat is not None and setup.players > 1:
        yield setup.say("keep_secret", name=setup.names[setup.seat])


def show_status(history: History) -> None:
    if lines := list(history.now.status()):
        show(["", *lines])


def show(lines: Iterable[str], indent: str = "") -> None:
    width = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else sys.maxsize
    for line in lines:
        print(textwrap.fill(indent + line, max(width, 20), subsequent_indent=indent * 2))
