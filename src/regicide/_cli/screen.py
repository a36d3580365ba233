"""Drawing a game: the board, a hand, moves and events."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.text import Text

import regicide as rg
from regicide._cli.terminal import Terminal

_SYMBOLS = dict(zip(rg.Suit, "♣♦♥♠", strict=True))
# Four colours that show on light and dark alike.
_COLOURS = dict(zip(rg.Suit, ["green", "bright_blue", "red", "default"], strict=True))
_MOMENTS = (rg.EnemyDefeated, rg.EnemyRevealed)


class Screen:
    def __init__(self, terminal: Terminal, players: int, bots: int = 0) -> None:
        self.terminal = terminal
        self.word, self.show = terminal.word, terminal.show
        self.letters = dict(zip(rg.Suit, self.word("suit_letters").split(), strict=True))
        labels = [f"P{seat + 1}" for seat in range(players)]
        people = players - bots
        self.names = labels[:people] + [self.word("bot", seat=label) for label in labels[people:]]

    def describe(
        self,
        value: rg.Card | rg.Action | rg.Event | rg.Preview | rg.Rules | rg.Outcome | rg.Medal
        | rg.IllegalAction | rg.ParseError,
    ) -> str:  # fmt: skip
        return rg.describe(value, lang=self.terminal.lang, names=self.names)

    def read(self, typed: str, view: rg.View) -> rg.Action:
        """A typed move, in which seats may be called as they are shown."""
        return rg.parse_action(typed, view, lang=self.terminal.lang, names=self.names)

    def suit(self, suit: rg.Suit) -> Text:
        sign = self.letters[suit] if self.terminal.ascii else _SYMBOLS[suit]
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
        match action:
            case rg.Play(cards) | rg.Discard(cards):
                return self.cards(cards)
            case rg.PlayJester(card, seat):
                return self._card(card) + f" P{seat + 1}"
        return Text(self.word("word_yield" if isinstance(action, rg.Yield) else "word_flip"))

    def typed(self, action: rg.Action) -> str:
        """An action as it is typed on an ordinary keyboard."""
        letters = {_SYMBOLS[suit]: letter for suit, letter in self.letters.items()}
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
        elif enemy.spades:
            note = f"  ({self.word('held_back', spades=enemy.spades)})"
        self.show(self.word("attack"), " ", Text(str(enemy.attack), "bold"), note)

    def hand(self, view: rg.View) -> None:
        self.show("\n", self.word("hand"), self.cards(view.hand, "  ") or self.word("empty"))
        powers = zip(rg.Suit, self.word("powers").split("|"), strict=True)
        legend = []
        for suit, power in powers:
            key = "" if self.terminal.ascii else f"={self.letters[suit].lower()}"
            legend.append(self.terminal.text(self.suit(suit), f"{key} {power}"))
        self.show(Text("  ").join(legend))

    def events(self, events: Sequence[rg.Event]) -> None:
        """A line an event, but one for all that a seat draws, and none for what a prompt says."""
        for are_draws, run in groupby(events, lambda event: isinstance(event, rg.Drew)):
            if are_draws:
                self._draws([event for event in run if isinstance(event, rg.Drew)])
                continue
            for event in run:
                if not isinstance(event, rg.TurnStarted | rg.GameEnded):
                    self.show(self.describe(event), style="bold" * isinstance(event, _MOMENTS))

    def _draws(self, draws: list[rg.Drew]) -> None:
        for seat in dict.fromkeys(draw.seat for draw in draws):
            cards, name = [draw.card for draw in draws if draw.seat == seat], self.names[seat]
            if seen := [card for card in cards if card is not None]:
                self.show(self.word("draws", seat=name), self.cards(seen), ".")
            else:
                key = "draws_one" if len(cards) == 1 else "draws_many"
                self.show(self.word(key, seat=name, count=len(cards)))

    def ending(self, state: rg.State) -> None:
        self.show()
        if state.outcome is None:
            self.show(self.word("unfinished"))
        else:
            self.show(self.describe(state.outcome), style="bold green" if state.won else "bold red")
        if state.medal:
            self.show(self.describe(state.medal), style="bold")
        self.show(self.word("defeated", count=state.defeated))
        if state.seed is not None:
            self.terminal.show_whole(self.word("seed", seed=state.seed.replace("\n", "\\n")))
