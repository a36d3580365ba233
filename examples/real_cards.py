"""A companion for a game with a real deck, for 1 to 4 players.

    python examples/real_cards.py                                 advise a solo player
    python examples/real_cards.py --players 3 --use score         keep only the enemy's score
    python examples/real_cards.py --names Ana Ben Eva             follow the whole table
    python examples/real_cards.py --names Ana Ben Eva --seat Ben  also advise Ben
    python examples/real_cards.py --resume                        go on with a stopped game

This file reads the options. The rest of the program is in `real_cards_parts/`.
"""

import argparse
import contextlib
import io
import os
import sys
from pathlib import Path

from real_cards_parts import saving
from real_cards_parts.dialogue import talk
from real_cards_parts.history import History
from real_cards_parts.setup import RULES, USES, WORDS, BadInput, Setup, explain


def read_options() -> argparse.Namespace:
    """The language is read first, so that `--help` can speak it."""
    language = argparse.ArgumentParser(add_help=False)
    language.add_argument("--lang", choices=WORDS)
    words = WORDS[language.parse_known_args()[0].lang or "en"]
    parser = argparse.ArgumentParser(description=words["about"], parents=[language])
    parser.add_argument("--use", choices=USES, help=words["option_use"])
    parser.add_argument("--players", type=int, choices=range(1, 5), help=words["option_players"])
    parser.add_argument("--names", nargs="+", metavar="NAME", help=words["option_names"])
    parser.add_argument("--seat", help=words["option_seat"])
    parser.add_argument("--rules", choices=RULES, help=words["option_rules"])
    parser.add_argument("--save", type=Path, metavar="FILE", help=words["option_save"])
    parser.add_argument(
        "--resume", nargs="?", const="", metavar="FILE", help=words["option_resume"]
    )
    return parser.parse_args()


def names_from(options: argparse.Namespace) -> tuple[str, ...]:
    if options.names:
        names = [name.strip() for item in options.names for name in item.split(",") if name.strip()]
        if options.players not in (None, len(names)):
            raise BadInput("names_differ", count=len(names), players=options.players)
        return tuple(names)
    players = options.players or (1 if options.use in (None, "advice") and not options.seat else 0)
    while not players:
        text = input(WORDS[options.lang or "en"]["ask_players"]).strip()
        players = int(text) if text in ("1", "2", "3", "4") else 0
    return tuple(f"P{number}" for number in range(1, players + 1))


def seat_from(text: str, names: tuple[str, ...]) -> int:
    """A seat is given by its player's name, or else by its number from 1, as in "2" or "P2"."""
    seats = {f"{p}{seat + 1}": seat for seat in range(len(names)) for p in ("", "p")}
    seats |= {name.casefold(): seat for seat, name in enumerate(names)}
    if text.strip().casefold() not in seats:
        raise BadInput("bad_seat", names=", ".join(names))
    return seats[text.strip().casefold()]


def setup_from(options: argparse.Namespace) -> Setup:
    names = names_from(options)
    seat = None if options.seat is None else seat_from(options.seat, names)
    use = options.use or ("advice" if len(names) == 1 or seat is not None else "table")
    if len(names) == 1 and use != "score":
        seat = 0
    return Setup(use, names, seat, options.rules or "rulebook", options.lang or "en")


def open_game(options: argparse.Namespace) -> tuple[History, Path]:
    """A new game or a resumed one, and the file to save it in."""
    path = None
    if options.resume is not None:
        if any([options.use, options.players, options.names, options.seat, options.rules]):
            raise BadInput("resume_alone")
        path = Path(options.resume) if options.resume else saving.latest_path()
    if options.save and options.save != path and os.path.exists(options.save):
        raise BadInput("file_exists", path=options.save)
    history = saving.load(path, options.lang) if path else History.start(setup_from(options))
    return history, options.save or path or saving.new_path()


def main() -> None:
    for stream in (sys.stdin, sys.stdout):  # a character that a console lacks must not end a game
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    options = read_options()
    try:
        history, path = open_game(options)
    except BadInput as error:
        sys.exit(explain(error, options.lang or "en"))
    talk(history, path)


if __name__ == "__main__":
    with contextlib.suppress(BrokenPipeError):
        try:
            main()
        except (EOFError, KeyboardInterrupt):
            print()
