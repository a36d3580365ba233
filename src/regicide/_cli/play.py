"""`regicide play`: people and bots at one screen."""

import difflib
import random
import shlex
from collections.abc import Callable

import regicide as rg
from regicide._cli.files import Keeper
from regicide._cli.screen import Screen
from regicide._cli.terminal import Terminal, command_in
from regicide.bots import expert_bot


class _Quit(Exception):
    pass


class Session:
    def __init__(self, game: rg.Game, bots: int, terminal: Terminal, keeper: Keeper) -> None:
        self.game, self.bots, self.terminal, self.keeper = game, bots, terminal, keeper
        self.word, self.show = terminal.word, terminal.show
        self.screen = Screen(terminal, game.state.players, bots)
        self.people = game.state.players - bots
        # The seat whose hand may be on the screen, and how many moves each seat has been told.
        self.viewer = 0 if self.people == 1 else None
        self.told = [max(len(game.moves) - 1, 0)] * game.state.players
        self.rng = random.SystemRandom()
        self.commands: dict[str, Callable[[], None]] = {
            "hint": self.hint,
            "moves": self.moves,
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
                    self.make(expert_bot(self.view, self.rng))
            self.catch_up(self.viewer)
        except (_Quit, EOFError):
            self.show()
        except KeyboardInterrupt:
            self.show()
            status = 130
        finally:
            self.keeper.keep(self.game)
        self.say_goodbye()
        return status or int(self.keeper.path is not None and self.keeper.saved is not self.game)

    def say_goodbye(self) -> None:
        if self.game.state.is_over or self.keeper.saved is not self.game:
            self.screen.ending(self.game.state)
            return
        command = f"regicide play --resume {shlex.quote(str(self.keeper.path))}"
        command += f" --bots {self.bots}" if self.bots else ""
        self.terminal.show_whole(self.word("saved", command=command))

    def make(self, action: rg.Action) -> None:
        # A game saved from real cards has no seed to go on with.
        dealer = rg.RandomDealer(self.rng) if self.game.state.seed is None else None
        self.game = self.game.play(action, dealer=dealer)
        self.keeper.keep(self.game)
        if not self.people:
            self.catch_up(None)

    def catch_up(self, seat: int | None) -> None:
        """Tell a seat what has happened since it last looked; or everyone, since anyone did."""
        since = max(self.told) if seat is None else self.told[seat]
        for move in self.game.moves[since:]:
            if not isinstance(move.action, rg.Discard):  # a paragraph a turn
                self.show()
            self.screen.events(rg.redact(move.events, seat))
        if seat is not None or not self.people:
            self.told[seat or 0] = len(self.game.moves)

    def person_decides(self) -> None:
        """Show the seat to act its game, and take input until that game has changed."""
        game, view = self.game, self.view
        typed = self.hand_over(view.turn) if self.viewer != view.turn else ""
        self.catch_up(view.turn)
        self.screen.board(view)
        self.screen.hand(view)
        self.instruct()
        while self.game is game:
            self.obey(typed or self.terminal.ask(f"{self.screen.names[view.turn]}> "))
            typed = ""

    def hand_over(self, seat: int) -> str:
        """Hide the last hand until the next owner is ready. A script need not say that it is."""
        if self.viewer is not None:
            self.terminal.clear()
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
        try:
            self.make(self.screen.read(typed, self.view))
        except rg.IllegalAction as error:
            self.show(self.screen.describe(error), style="yellow")
        except rg.ParseError as error:
            known = [self.word(f"command_{name}").split()[0] for name in self.commands]
            near = difflib.get_close_matches(command_in(typed), known, 1, 0.7)
            advice = self.word("did_you_mean", command=near[0]) if near else None
            self.show(advice or self.screen.describe(error), style="yellow")
        return None

    def effect(self, action: rg.Action) -> str:
        view = self.view
        if isinstance(action, rg.Discard):
            return self.word("worth", value=sum(map(view.rules.value, action.cards)))
        return self.screen.describe(rg.preview(view, action))

    def hint(self) -> None:
        action = expert_bot(self.view, self.rng)
        self.show(self.word("hint", move=self.screen.describe(action)))
        self.terminal.show_rows([(self.screen.move(action), self.effect(action))])

    def moves(self) -> None:
        def size(action: rg.Action) -> int:
            return len(action.cards) if isinstance(action, rg.Play | rg.Discard) else len(rg.DECK)

        actions = sorted(rg.legal_actions(self.view), key=size)
        self.terminal.show_rows([(self.screen.move(a), self.effect(a)) for a in actions])

    def undo(self) -> None:
        """Take back a person's last move, and the bots' moves after it."""
        theirs = [n for n, move in enumerate(self.game.moves) if move.seat < self.people]
        if not theirs:
            self.show(self.word("nothing_to_undo"), style="yellow")
            return
        self.show(
            self.word("undone", move=self.screen.describe(self.game.moves[theirs[-1]].action))
        )
        self.game = self.game.at(theirs[-1])
        self.told = [min(count, theirs[-1]) for count in self.told]
        self.keeper.keep(self.game)

    def rules(self) -> None:
        self.show(self.word("rules"))
        self.show(self.screen.describe(self.game.state.rules))

    def help(self) -> None:
        lines = [line.partition("|") for line in self.word("help").splitlines()]
        self.terminal.show_rows([(typed, meaning) for typed, _, meaning in lines])

    def quit(self) -> None:
        if self.terminal.interactive:
            self.keeper.offer(self.game)
        raise _Quit
