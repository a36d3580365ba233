"""Drawing a game: the board, a hand, moves and events."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

import regicide as rg
from regicide._cli.terminal import Terminal, bar
from regicide.variants import abilities_of, label_for

# Four colours that can be read on both light and dark backgrounds.
_COLOURS = dict(zip(rg.Suit, ["green", "bright_blue", "red", "default"], strict=True))
_IN_BOLD = (rg.EnemyDefeated, rg.EnemyRevealed)
_LEFT_TO_THE_PROMPT = (rg.TurnStarted, rg.GameEnded)
_BOARD_LABELS = ("health", "attack", "traits", "table", "castle", "hands")


class Screen:
    def __init__(self, terminal: Terminal, start: rg.State, bots: int = 0) -> None:
        self.terminal, self.rules = terminal, start.rules
        self.word, self.show = terminal.word, terminal.show
        self.letters = {suit: self.word(f"letter.{suit.name.lower()}") for suit in rg.Suit}
        seats = [f"P{seat + 1}" for seat in range(start.players)]
        people = start.players - bots
        self.names = seats[:people] + [self.word("bot", seat=seat) for seat in seats[people:]]
        self.offers_seen: list[list[str]] = [[] for _ in seats]  # their names, for each seat

    def in_words(self, value: Any) -> str:
        """Anything that `regicide.describe` takes, with this screen's language, names and rules."""
        return rg.describe(value, lang=self.terminal.lang, names=self.names, rules=self.rules)

    def read(self, typed: str, view: rg.View) -> rg.Action:
        """Read a typed move. A seat may be called by the name that is shown for it."""
        return rg.parse_action(typed, view, lang=self.terminal.lang, names=self.names)

    def suit(self, suit: rg.Suit) -> Text:
        return Text(suit.symbol, f"bold {_COLOURS[suit]}")

    def cards(self, cards: Iterable[rg.Card], gap: str = " ") -> Text:
        return Text(gap).join(map(self._card, cards))

    def _card(self, card: rg.Card) -> Text:
        if card.suit is None:
            return Text(str(card), "bold magenta")
        return Text(str(card)[:-1] + card.suit.symbol, self.suit(card.suit).style)

    def move(self, action: rg.Action) -> Text:
        """An action as it could be typed, with the suit symbols of the hand."""
        if isinstance(action, rg.PlayJester):
            return self.cards(action.cards) + f" P{action.next_seat + 1}"
        if isinstance(action, rg.Use):
            parts = [self.terminal.text(self.label(action.name)), self.cards(action.cards)]
            seat = Text("" if action.seat is None else f"P{action.seat + 1}")
            return Text(" ").join(filter(None, [*parts, seat]))
        if action.cards:
            return self.cards(action.cards)
        key = "word_yield" if isinstance(action, rg.Yield) else "word_flip"
        return self.terminal.text(self.word(key))

    def typed(self, action: rg.Action) -> str:
        """An action as it is typed on an ordinary keyboard."""
        letters = {suit.symbol: letter for suit, letter in self.letters.items()}
        text = self.move(action).plain.translate(str.maketrans(letters))
        # An Ace such as "ah" could be a word. In capitals it is always a card.
        return text if any(card.rank is rg.Rank.ACE for card in action.cards) else text.lower()

    def abilities(self, card: rg.Card) -> str:
        """What the variants give this enemy. The text is empty if they give it nothing."""
        return self.word("between_traits").join(abilities_of(self.rules, card, self.terminal.lang))

    def label(self, key: str) -> str:
        """The words for a variant's offer, pile or counter. A hidden one has none."""
        return label_for(self.rules, key, self.terminal.lang)

    def board(self, view: rg.View) -> None:
        if view.enemy is not None:
            title = self.word("enemy_number", number=view.defeated + 1, total=view.enemy_count)
            self.terminal.heading(title)
            self._enemy(view.enemy)
        if view.table:
            self._row("table", Text(", ").join(map(self.cards, view.table)))
        if view.castle:
            self._row("castle", self.cards(view.castle))
        if sizes := self.hand_sizes(view):
            self._row("hands", sizes)
        self.show(self.pile_sizes(view))
        for line in self.extras(view):
            self.show(line)

    def hand_sizes(self, view: rg.View) -> str:
        """How many cards each seat holds. The text is empty in a solo game."""
        seats = [
            self.word("seat_yielded" if yielded else "seat_cards", seat=name, count=size)
            for name, size, yielded in zip(self.names, view.hand_sizes, view.yielded, strict=True)
        ]
        return "   ".join(seats) if view.players > 1 else ""

    def pile_sizes(self, view: rg.View) -> str:
        """The sizes of the piles, and the flips that are left."""
        counts = [
            self.word("tavern", count=view.tavern_size),
            self.word("discard", count=len(view.discard)),
        ]
        if view.players == 1 and view.rules.solo_flips:
            counts.append(self.word("flips", count=view.flips_left))
        return "   ".join(counts)

    def extras(self, view: rg.View) -> list[Text]:
        """A line for the counters that variants keep, and one for each pile that they set aside."""
        text, label = self.terminal.text, self.label
        shown = [(label(key), number) for key, number in view.memory.items() if label(key)]
        counters = [text(f"{name} {n}", style="cyan" if n else "dim") for name, n in shown]
        piles = [text(label(k), "  ", self.cards(p)) for k, p in view.aside.items() if label(k)]
        return [Text("   ").join(counters), *piles] if counters else piles

    def _row(self, label: str, *parts: str | Text) -> None:
        width = max(cell_len(self.word(other)) for other in _BOARD_LABELS)
        self.show(set_cell_size(self.word(label), width + 1), *parts)

    def _enemy(self, enemy: rg.Enemy) -> None:
        assert enemy.card.suit is not None
        name = self.terminal.text(self.in_words(enemy.card), style="bold")
        sign = self.suit(enemy.card.suit)
        key = "immune" if enemy.immune else "not_immune"
        immunity = self.terminal.text(self.word(key, suit=sign.plain))
        immunity.highlight_words([sign.plain], sign.style)
        self.show(self._card(enemy.card), " ", name, "   ", immunity)
        left = bar(enemy.health / enemy.max_health, 20, "red")
        self._row("health", left, f" {enemy.health}/{enemy.max_health}")
        note = ""
        if enemy.shield:
            note = f"  ({self.word('shield', base=enemy.base_attack, shield=enemy.shield)})"
        elif enemy.held_back:
            note = f"  ({self.word('held_back', spades=enemy.held_back)})"
        self._row("attack", Text(str(enemy.attack), "bold"), note)
        if abilities := self.abilities(enemy.card):
            self._row("traits", self.terminal.text(abilities, style="bold yellow"))

    def hand(self, view: rg.View) -> None:
        self.show("\n", self.word("hand"), "  ", self.cards(view.hand, "  ") or self.word("empty"))

    def legend(self) -> None:
        """The letter to type for each suit, and its power."""
        entries = [
            self.terminal.text(
                self.suit(suit), f"={letter.lower()} ", self.word(f"power.{suit.name.lower()}")
            )
            for suit, letter in self.letters.items()
        ]
        self.show(Text("  ").join(entries))

    def events(self, events: Sequence[rg.Event]) -> None:
        """Tell a move as one paragraph. The fall of an enemy gets a line of its own, in bold."""
        told = (event for event in events if not isinstance(event, _LEFT_TO_THE_PROMPT))
        for bold, run in groupby(told, lambda event: isinstance(event, _IN_BOLD)):
            self.show(self.in_words(list(run)), style="bold" if bold else "")

    def log(self, game: rg.Game, seat: int) -> None:
        """Every move so far, with its number, as this seat may know it."""
        rows = []
        for number, move in enumerate(game.moves, start=1):
            seen = rg.redact(move.events, seat)
            told = [event for event in seen if not isinstance(event, _LEFT_TO_THE_PROMPT)]
            rows.append((str(number), self.in_words(told)))
        self.terminal.show_rows(rows or [("", self.word("no_moves_yet"))])

    def result(self, state: rg.State) -> None:
        self.show()
        if state.outcome is None:
            self.show(self.word("unfinished"))
        else:
            self.show(self.in_words(state.outcome), style="bold green" if state.won else "bold red")
        if state.medal:
            self.show(self.in_words(state.medal), style="bold")
        self.show(self.word("defeated", count=state.defeated, total=state.enemy_count))

    def seed(self, game: rg.Game) -> None:
        """A seed with characters that cannot be seen is shown as Python would write it."""
        if (seed := game.start.seed) is not None:
            is_plain = seed.isprintable() and seed == seed.strip() != ""
            self.terminal.show_whole(self.word("seed", seed=seed if is_plain else repr(seed)))

    def code(self, game: rg.Game) -> None:
        self.terminal.show_whole(self.word("code", code=rg.to_code(game)))
