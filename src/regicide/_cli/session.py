"""A game in play: who decides next, and what each typed line does."""

import difflib
import random
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

import regicide as rg
from regicide._cli import advice
from regicide._cli.save_file import SaveFile
from regicide._cli.screen import Screen
from regicide._cli.terminal import CommandError, Terminal, command_in
from regicide._cli.waiting import Compiler
from regicide.bots import Bot, master_bot

_KINDS_OF_MOVE = ("card", "cards", "yield", "jester", "flip")
# These commands may be followed by a move, as in "why 7c".
_JUDGES = {"why": advice.show_why, "odds": advice.show_odds}

Judge = Callable[[rg.View, rg.Action | None, Screen], int]


class _Quit(Exception):
    pass


class Session:
    """`bots` take the last seats."""

    def __init__(
        self, game: rg.Game, bots: Sequence[Bot], terminal: Terminal, save_file: SaveFile
    ) -> None:
        self.game, self.bots, self.terminal, self.save_file = game, bots, terminal, save_file
        self.word, self.show = terminal.word, terminal.show
        self.screen = Screen(terminal, game.start, len(bots))
        self.compiler = Compiler(terminal)
        self.people = game.state.players - len(bots)
        # The seat whose hand may be on the screen, and how many moves each seat has been told of.
        self.viewer = 0 if self.people == 1 else None
        self.told = [max(len(game.moves) - 1, 0)] * game.state.players
        self.taught: set[int] = set()  # the seats that have seen how to type a move
        # What to do for each reading of the last unclear text, by the labels that pick them.
        self.choices: dict[str, Callable[[], None]] = {}
        self.rng = random.SystemRandom()
        self.commands: dict[str, Callable[[], None]] = {
            "hint": lambda: advice.show_hint(self.view, self.screen, self.rng),
            **{name: partial(self.judge, judge, None) for name, judge in _JUDGES.items()},
            "moves": lambda: advice.show_moves(self.view, self.screen),
            "log": lambda: self.screen.log(self.game, self.view.turn),
            "discards": self.discards,
            "code": self.code,
            "undo": self.undo,
            "rules": self.rules,
            "help": self.help,
            "quit": self.quit,
        }

    @property
    def view(self) -> rg.View:
        return rg.observe(self.game.state, self.game.state.turn)

    def run(self) -> int:
        """Play until the game ends or the user leaves, and return the exit status."""
        status = 0
        try:
            self.introduce()
            while not self.game.state.is_over:
                if self.game.state.turn < self.people:
                    self.person_decides()
                else:
                    self.bot_decides()
            self.catch_up(self.viewer)
        except (_Quit, EOFError):
            self.show()
        except KeyboardInterrupt:
            self.show()
            status = 130
        except (CommandError, rg.RegicideError) as error:  # the last screen still has the game
            self.terminal.complain(self.terminal.cause(error))
            status = 1
        finally:
            self.compiler.stop()
            self.save_file.keep(self.game)
        return status or int(self.save_file.saved not in (None, self.game))

    def introduce(self) -> None:
        self.show(self.word("intro" if self.people else "watching"))
        rules = rg.describe(self.game.state.rules, lang=self.terminal.lang, differences=True)
        if rules:
            self.show("\n", self.word("house_rules"))
            self.terminal.show_rows([("•", line) for line in rules.splitlines()])

    def make(self, action: rg.Action) -> None:
        # A game that was saved from real cards has no seed, so a dealer must choose the cards.
        dealer = rg.RandomDealer(self.rng) if self.game.state.seed is None else None
        self.game = self.game.play(action, dealer=dealer)
        self.save_file.keep(self.game)
        if not self.people:
            self.catch_up(None)

    def catch_up(self, seat: int | None) -> None:
        """Tell a seat what happened since it last looked. For None, tell what nobody has seen."""
        since = max(self.told) if seat is None else self.told[seat]
        for move in self.game.moves[since:]:
            if not isinstance(move.action, rg.Discard):  # a blank line comes before each turn
                self.show()
            self.screen.events(rg.redact(move.events, seat))
        if seat is not None or not self.people:
            self.told[seat or 0] = len(self.game.moves)

    def bot_decides(self) -> None:
        view = self.view
        bot = self.bots[view.turn - self.people]
        try:
            action = bot(view, self.rng)
            rg.check_action(view, action)
        except Exception as error:  # the user's own bot can raise anything
            kind = "" if isinstance(error, rg.RegicideError) else f"{type(error).__name__}: "
            cause = kind + self.terminal.cause(error)
            raise self.terminal.error("bot_failed", seat=view.turn + 1, cause=cause) from None
        if bot is master_bot:
            self.compiler.explain_slow_job(self.word("slow_master"))
        self.make(action)

    def person_decides(self) -> None:
        """Show the game to the seat that must act, and take input until the game changes."""
        game, view = self.game, self.view
        typed = self.hand_over(view.turn) if self.viewer != view.turn else ""
        self.catch_up(view.turn)
        self.screen.board(view)
        self.screen.hand(view)
        self.instruct(in_full=view.turn not in self.taught)
        self.taught.add(view.turn)
        self.choices = {}
        while self.game is game:
            self.obey(typed or self.terminal.ask(f"{self.screen.names[view.turn]}> "))
            typed = ""

    def hand_over(self, seat: int) -> str:
        """Hide the last hand, and wait for the next player. A script may send a move at once."""
        if self.viewer is not None:
            self.terminal.clear()
            if self.save_file.warning and self.terminal.interactive:  # that was cleared away too
                self.terminal.complain(self.save_file.warning)
        self.catch_up(None)
        self.screen.board(rg.observe(self.game.state, None))
        self.show("\n", self.word("hand_over", seat=self.screen.names[seat]), style="bold")
        typed = self.terminal.ask("").strip()
        if self.terminal.means(typed, "quit"):
            self.quit()
        self.terminal.clear()
        self.viewer = seat
        return "" if self.terminal.interactive else typed

    def instruct(self, in_full: bool) -> None:
        """Say what is due. In full, also say what the suits do and how to type a move."""
        view = self.view
        first = rg.legal_actions(view)[0]
        assert view.enemy is not None
        if in_full:
            self.screen.legend()
        if isinstance(first, rg.FlipJester):
            self.show(self.word("ask_flip"))
        elif isinstance(first, rg.Discard):
            self.show(self.word("ask_pay", owed=view.enemy.attack))
        if in_full:
            self.show(self.word("how_to_type", example=self.screen.typed(first)))
        advice.show_offers(view, self.screen)

    def obey(self, typed: str) -> None:
        if not typed.strip():
            return self.instruct(in_full=True)
        # "Yes" answers only the question just before it, so that it never makes a forgotten move.
        said_yes = self.choices.pop("yes", None)
        for name, command in self.commands.items():
            if self.terminal.means(typed, name):
                return command()
        if said_yes and self.terminal.means(typed, "yes"):
            return said_yes()
        if self.choices and self.terminal.means(typed, "no"):
            return None
        if choice := self.choices.get(_label_in(typed)):
            return choice()
        for name, judge in _JUDGES.items():
            if (move := self.text_after(name, typed)) is not None:
                return self.read(move, partial(self.judge, judge))
        return self.read(typed, self.make_if_sure)

    def text_after(self, name: str, typed: str) -> str | None:
        """What follows a command. A space ends the command, except in a script that has none."""
        for end in range(min(len(typed) - 1, 40), 0, -1):
            is_break = typed[end].isspace() or unicodedata.east_asian_width(typed[end - 1]) == "W"
            if is_break and self.terminal.means(typed[:end], name):
                return typed[end:].strip().rstrip("?？")
        return None

    def read(self, typed: str, then: Callable[[rg.Action], None]) -> None:
        """Do something with a typed move, if it is clear and legal."""
        if re.fullmatch("#([0-9]+|[a-z]{1,3})", label := _label_in(typed)):
            offers = [*map(str, advice.offers_by_letter(self.view, self.screen).get(label, ()))]
            if not offers:
                return self.show(self.word("no_such_choice"), style="yellow")
            return self.read(offers[0], then) if len(offers) == 1 else self.ask_which(offers, then)
        try:
            action = self.screen.read(typed, self.view)
            rg.check_action(self.view, action)
        except rg.ParseError as error:
            self.ask_again(typed, error, then)
        except rg.IllegalAction as error:
            self.show(self.screen.in_words(error), style="yellow")
        else:
            then(action)

    def ask_again(
        self, typed: str, error: rg.ParseError, then: Callable[[rg.Action], None]
    ) -> None:
        self.show(self.screen.in_words(error), style="yellow")
        if error.choices:
            self.ask_which(error.choices, then)
        elif command_in(typed).isalpha():
            known = [self.terminal.spellings(name)[0] for name in self.commands]
            for near in difflib.get_close_matches(command_in(typed), known, 1, 0.7):
                self.show(self.word("near_command", command=near), style="yellow")

    def ask_which(self, moves: Sequence[str], then: Callable[[rg.Action], None]) -> None:
        # A bare number or letter could be a card, so each label starts with "#".
        texts = {f"#{n}": move for n, move in enumerate(moves, start=1)}
        actions = {label: self.screen.read(text, self.view) for label, text in texts.items()}
        advice.show_choices(self.view, actions, self.screen)
        self.choices = {label: partial(self.read, text, then) for label, text in texts.items()}
        if len(texts) == 1:
            self.choices["yes"] = self.choices["#1"]

    def make_if_sure(self, action: rg.Action) -> None:
        """Ask before a move that throws the game away. A script is not asked."""
        if self.terminal.interactive and advice.loses_needlessly(self.view, action):
            self.show(self.word("would_lose"), style="bold red")
            if not self.terminal.confirm(self.word("ask_anyway")):
                return
        self.make(action)

    def judge(self, judge: Judge, action: rg.Action | None) -> None:
        """Ctrl-C during the wait stops only this command, so that an unsaved game is not lost."""
        try:
            if judge(self.view, action, self.screen) < advice.usual_games(self.view):
                self.compiler.explain_few_games()
        except KeyboardInterrupt:
            self.show("\n", self.word("stopped"), style="yellow")

    def discards(self) -> None:
        pile = self.view.discard
        title = self.word("discard_pile", count=len(pile))
        self.show(title, "  ", self.screen.cards(pile) or self.word("empty"))

    def code(self) -> None:
        self.screen.code(self.game)
        self.show(self.word("code_is_secret"))

    def undo(self) -> None:
        """Take back a person's last move, and the bots' moves after it."""
        last = next((m for m in reversed(self.game.moves) if m.seat < self.people), None)
        if last is None:
            self.show(self.word("nothing_to_undo"), style="yellow")
            return
        self.show(self.word("undone", move=self.screen.in_words(last.action)))
        self.game = self.game.undo(seat=last.seat)
        self.told = [min(count, len(self.game.moves)) for count in self.told]
        self.save_file.keep(self.game)

    def rules(self) -> None:
        self.show(rg.describe(self.game.state.rules, lang=self.terminal.lang, full=True))

    def help(self) -> None:
        rows = [(self.word(f"example.{kind}"), kind) for kind in _KINDS_OF_MOVE]
        rows += [(self.terminal.spellings(name)[0], name) for name in self.commands]
        self.terminal.show_rows([(typed, self.word(f"help.{key}")) for typed, key in rows])
        self.screen.legend()

    def quit(self) -> None:
        if self.terminal.interactive:
            self.save_file.ask_to_save(self.game)
        raise _Quit


def _label_in(typed: str) -> str:
    """A label such as "#1" or "#a", however it was spaced."""
    return "".join(command_in(typed).split())
