"""`regicide play`: people and bots at one screen."""

import difflib
import random
from collections.abc import Callable
from typing import NamedTuple

import regicide as rg
from regicide._cli.play import advice
from regicide._cli.play.keeper import Keeper
from regicide._cli.play.odds import show_odds
from regicide._cli.terminal.console import Terminal, command_in
from regicide._cli.terminal.screen import Screen
from regicide.bots import Bot


class Partners(NamedTuple):
    """The bot that takes the last seats, and how many seats it takes."""

    bot: Bot
    seats: int


class _Quit(Exception):
    pass


class Session:
    def __init__(
        self, game: rg.Game, partners: Partners, terminal: Terminal, keeper: Keeper
    ) -> None:
        self.game, self.partners, self.terminal, self.keeper = game, partners, terminal, keeper
        self.word, self.show = terminal.word, terminal.show
        self.screen = Screen(terminal, game.state.players, partners.seats)
        self.people = game.state.players - partners.seats
        # The seat whose hand may be on the screen, and how many moves each seat has been told of.
        self.viewer = 0 if self.people == 1 else None
        self.told = [max(len(game.moves) - 1, 0)] * game.state.players
        # The readings of the last unclear move, by the labels that pick them.
        self.choices: dict[str, str] = {}
        self.rng = random.SystemRandom()
        self.commands: dict[str, Callable[[], None]] = {
            "hint": lambda: advice.show_hint(self.view, self.screen, self.rng),
            "moves": lambda: advice.show_moves(self.view, self.screen),
            "odds": self.odds,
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
            self.show(self.word("intro" if self.people else "watching"))
            while not self.game.state.is_over:
                if self.game.state.turn < self.people:
                    self.person_decides()
                else:
                    self.make(self.partners.bot(self.view, self.rng))
            self.catch_up(self.viewer)
        except (_Quit, EOFError):
            self.show()
        except KeyboardInterrupt:
            self.show()
            status = 130
        finally:
            self.keeper.keep(self.game)
        return status or int(self.keeper.path is not None and self.keeper.saved is not self.game)

    def make(self, action: rg.Action) -> None:
        # A game that was saved from real cards has no seed, so a dealer must choose the cards.
        dealer = rg.RandomDealer(self.rng) if self.game.state.seed is None else None
        self.game = self.game.play(action, dealer=dealer)
        self.keeper.keep(self.game)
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

    def person_decides(self) -> None:
        """Show the game to the seat that must act, and take input until the game changes."""
        game, view = self.game, self.view
        typed = self.hand_over(view.turn) if self.viewer != view.turn else ""
        self.catch_up(view.turn)
        self.screen.board(view)
        self.screen.hand(view)
        self.instruct()
        self.choices = {}
        while self.game is game:
            self.obey(typed or self.terminal.ask(f"{self.screen.names[view.turn]}> "))
            typed = ""

    def hand_over(self, seat: int) -> str:
        """Hide the last hand, and wait for the next player. A script may send a move at once."""
        if self.viewer is not None:
            self.terminal.clear()
            if self.keeper.warning and self.terminal.interactive:  # that was cleared away too
                self.terminal.complain(self.keeper.warning)
        self.catch_up(None)
        self.screen.board(rg.observe(self.game.state, None))
        self.show("\n", self.word("hand_over", seat=self.screen.names[seat]), style="bold")
        typed = self.terminal.ask("").strip()
        if self.terminal.means(typed, "command_quit"):
            self.quit()
        self.terminal.clear()
        self.viewer = seat
        return "" if self.terminal.interactive else typed

    def instruct(self) -> None:
        view = self.view
        first = rg.legal_actions(view)[0]
        assert view.enemy is not None
        if isinstance(first, rg.FlipJester):
            key = "ask_flip"
        else:
            key = "ask_pay" if view.phase is rg.Phase.DISCARD else "ask_play"
        self.show(self.word(key, owed=view.enemy.attack, example=self.screen.typed(first)))

    def obey(self, typed: str) -> None:
        if not typed.strip():
            return self.instruct()
        for name, command in self.commands.items():
            if self.terminal.means(typed, f"command_{name}"):
                return command()
        if typed.strip().startswith("#") and typed.strip()[1:].strip().isdigit():
            if (choice := self.choices.get("".join(typed.split()))) is None:
                return self.show(self.word("no_such_choice"), style="yellow")
            typed = choice
        try:
            action = self.screen.read(typed, self.view)
            if self.is_sure_of(action):
                self.make(action)
        except rg.IllegalAction as error:
            self.show(self.screen.describe(error), style="yellow")
        except rg.ParseError as error:
            self.ask_again(typed, error)
        return None

    def is_sure_of(self, action: rg.Action) -> bool:
        """Ask before a move that throws the game away. A script is not asked."""
        if not (self.terminal.interactive and advice.loses_needlessly(self.view, action)):
            return True
        self.show(self.word("would_lose"), style="bold red")
        return self.terminal.confirm(self.word("ask_anyway"))

    def ask_again(self, typed: str, error: rg.ParseError) -> None:
        self.show(self.screen.describe(error), style="yellow")
        if error.choices:
            # A bare number or letter could be a card, so each label starts with "#".
            self.choices = {f"#{n}": choice for n, choice in enumerate(error.choices, start=1)}
            advice.show_choices(self.view, self.choices, self.screen)
        elif command_in(typed).isalpha():
            known = [self.word(f"command_{name}").split()[0] for name in self.commands]
            for near in difflib.get_close_matches(command_in(typed), known, 1, 0.7):
                self.show(self.word("did_you_mean", command=near), style="yellow")

    def odds(self) -> None:
        """Ctrl-C during the wait stops only this command, so that an unsaved game is not lost."""
        try:
            show_odds(self.view, self.screen)
        except KeyboardInterrupt:
            self.show("\n", self.word("odds_stopped"), style="yellow")

    def discards(self) -> None:
        pile = self.view.discard
        title = self.word("discard_pile", count=len(pile))
        self.show(title, self.screen.cards(pile) or self.word("empty"))

    def code(self) -> None:
        self.screen.code(self.game)
        self.show(self.word("code_is_secret"))

    def undo(self) -> None:
        """Take back a person's last move, and the bots' moves after it."""
        last = next((m for m in reversed(self.game.moves) if m.seat < self.people), None)
        if last is None:
            self.show(self.word("nothing_to_undo"), style="yellow")
            return
        self.show(self.word("undone", move=self.screen.describe(last.action)))
        self.game = self.game.undo(seat=last.seat)
        self.told = [min(count, len(self.game.moves)) for count in self.told]
        self.keeper.keep(self.game)

    def rules(self) -> None:
        self.show(self.word("rules"))
        self.show(self.screen.describe(self.game.state.rules))

    def help(self) -> None:
        self.terminal.show_rows([line.split("|") for line in self.word("help").splitlines()])

    def quit(self) -> None:
        if self.terminal.interactive:
            self.keeper.offer(self.game)
        raise _Quit
