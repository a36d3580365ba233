"""Drawing a game: the board, a hand, moves and events."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.text import Text

import regicide as rg
from regicide._cli.terminal.console import Terminal

# Four colours that can be read on both light and dark backgrounds.
_COLOURS = dict(zip(rg.Suit, ["green", "bright_blue", "red", "default"], strict=True))
_IN_BOLD = (rg.EnemyDefeated, rg.EnemyRevealed)
_LEFT_TO_THE_PROMPT = (rg.TurnStarted, rg.GameEnded)


class Screen:
    def __init__(self, terminal: Terminal, players: int, bots: int = 0) -> None:
        self.terminal = terminal
        self.word, self.show = terminal.word, terminal.show
        self.letters = dict(zip(rg.Suit, self.word("suit_letters").split(), strict=True))
        self.has_symbols = terminal.has("".join(suit.symbol for suit in rg.Suit))
        labels = [f"P{seat + 1}" for seat in range(players)]
        people = players - bots
        self.names = labels[:people] + [self.word("bot", seat=label) for label in labels[people:]]

    def describe(
        self,
        value: rg.Card | rg.Action | rg.Preview | rg.Rules | rg.Outcome | rg.Medal
        | rg.RegicideError | Sequence[rg.Event],
    ) -> str:  # fmt: skip
        return self.terminal.fit(rg.describe(value, lang=self.terminal.lang, names=self.names))

    def read(self, typed: str, view: rg.View) -> rg.Action:
        """Read a typed move. A seat may be called by the name that is shown for it."""
        return rg.parse_action(typed, view, lang=self.terminal.lang, names=self.names)

    def suit(self, suit: rg.Suit) -> Text:
        sign = suit.symbol if self.has_symbols else self.letters[suit]
        return Text(sign, f"bold {_COLOURS[suit]}")

    def cards(self, cards: Iterable[rg.Card], gap: str = " ") -> Text:
        return Text(gap).join(map(self._card, cards))

    def _card(self, card: rg.Card) -> Text:
        if card.suit is None:
            return Text(str(card), "bold magenta")
        sign = self.suit(card.suit)
        return Text(str(card)[:-1] + sign.plain, sign.style)

    def move(self, action: rg.Action) -> Text:
        """An action as it could be typed, with the suit symbols of the hand."""
        if isinstance(action, rg.PlayJester):
            return self.cards(action.cards) + f" P{action.next_seat + 1}"
        if action.cards:
            return self.cards(action.cards)
        return Text(self.word("word_yield" if isinstance(action, rg.Yield) else "word_flip"))

    def typed(self, action: rg.Action) -> str:
        """An action as it is typed on an ordinary keyboard."""
        letters = {suit.symbol: letter for suit, letter in self.letters.items()}
        return self.move(action).plain.translate(str.maketrans(letters)).lower()

    def board(self, view: rg.View) -> None:
        if view.enemy is not None:
            self.terminal.heading(self.word("enemy_number", number=view.defeated + 1))
            self._enemy(view.enemy)
        if view.table:
            self.show(self.word("table"), Text(", ").join(map(self.cards, view.table)))
        counts = {"tavern": view.tavern_size, "discard": len(view.discard)}
        piles = [self.word("piles", castle=len(view.castle), **counts)]
        if view.players == 1 and view.rules.solo_flips:
            piles.append(self.word("flips", count=view.flips_left))
        self.show("   ".join(piles))
        if view.players > 1:
            seats = [
                self.word("seat_yielded" if yielded else "seat_cards", seat=name, count=size)
                for name, size, yielded in zip(
                    self.names, view.hand_sizes, view.yielded, strict=True
                )
            ]
            self.show(self.word("hands"), "   ".join(seats))

    def _enemy(self, enemy: rg.Enemy) -> None:
        assert enemy.card.suit is not None
        name = self.terminal.text(self.describe(enemy.card), style="bold")
        immunity: list[str | Text] = [self.word("not_immune")]
        if enemy.immune:
            immunity = [self.word("immune"), self.suit(enemy.card.suit)]
        self.show(self._card(enemy.card), " ", name, "   ", *immunity)
        bar = self.terminal.bar(enemy.health / enemy.max_health, 20, "red")
        self.show(self.word("health"), " ", bar, f" {enemy.health}/{enemy.max_health}")
        note = ""
        if enemy.shield:
            note = f"  ({self.word('shield', base=enemy.base_attack, shield=enemy.shield)})"
        elif enemy.held_back:
            note = f"  ({self.word('held_back', spades=enemy.held_back)})"
        self.show(self.word("attack"), " ", Text(str(enemy.attack), "bold"), note)

    def hand(self, view: rg.View) -> None:
        self.show("\n", self.word("hand"), self.cards(view.hand, "  ") or self.word("empty"))
        powers = zip(rg.Suit, self.word("powers").split("|"), strict=True)
        legend = []
        for suit, power in powers:
            key = f"={self.letters[suit].lower()}" if self.has_symbols else ""
            legend.append(self.terminal.text(self.suit(suit), f"{key} {power}"))
        self.show(Text("  ").join(legend))

    def events(self, events: Sequence[rg.Event]) -> None:
        """Tell a move as one paragraph. The fall of an enemy gets a line of its own, in bold."""
        told = (event for event in events if not isinstance(event, _LEFT_TO_THE_PROMPT))
        for bold, run in groupby(told, lambda event: isinstance(event, _IN_BOLD)):
            self.show(self.describe(list(run)), style="bold" if bold else "")

    def result(self, state: rg.State) -> None:
        self.show()
        if state.outcome is None:
            self.show(self.word("unfinished"))
        else:
            self.show(self.describe(state.outcome), style="bold green" if state.won else "bold red")
        if state.medal:
            self.show(self.describe(state.medal), style="bold")
        self.show(self.word("defeated", count=state.defeated))

    def seed(self, game: rg.Game) -> None:
        """A seed that was changed to fit the screen would deal another game, so it gets a code."""
        if (seed := game.start.seed) is None:
            return
        if self.terminal.can_copy(seed):
            self.terminal.show_whole(self.word("seed", seed=seed))
        else:
            command = f"regicide play --resume {rg.to_code(game.start)}"
            self.terminal.show_whole(self.word("seed_not_shown", command=command))

    def code(self, game: rg.Game) -> None:
        self.terminal.show_whole(self.word("code", code=rg.to_code(game)))
