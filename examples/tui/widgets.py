"""How cards, the enemy and events look. Each is a `Text`, so it is never read as markup."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList, RichLog, Static

import regicide as rg
from regicide.variants import abilities_of, label_for

CARD_KEYS = "1234567890"  # no hand has more than ten cards
SIGNS = {suit: suit.symbol if suit else "★" for suit in (*rg.Suit, None)}
_ON_PAPER = dict(zip(SIGNS, ["#17703d", "#1760b8", "#c0281f", "#1d2129", "#7a33a8"], strict=True))
_ON_FELT = dict(zip(SIGNS, ["#7ddb9b", "#8ec5ff", "#ff9c85", "#f3eedf", "#d9a8ff"], strict=True))
# A line may end after a space or a Chinese character, but punctuation stays with its word.
_BREAK = re.compile(r"(?<=[ \u3001-\u9fff，：；）])(?<!« )(?![ ?!:;%»，。、：；？！）”])")


def wrapped(text: Text, width: int) -> Text:
    """Break a text into lines. Textual would do so only at spaces, which Chinese does not have."""
    lines: list[Text] = []
    for line in text.split():
        starts, allowed = [0], [found.start() for found in _BREAK.finditer(line.plain)]
        for start, end in pairwise([*allowed, len(line)]):
            if cell_len(line.plain[starts[-1] : end].rstrip()) > width:
                starts.append(start)
        lines += line.divide(starts[1:])
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)


def short_name(card: rg.Card) -> str:
    return (str(card)[:-1] if card.suit else "X") + SIGNS[card.suit]


def in_a_row(cards: Iterable[rg.Card]) -> Text:
    return Text(" ").join(Text(short_name(card), _ON_FELT[card.suit]) for card in cards)


class Clickable(Static):
    """Something that does the app's `command` when it is clicked."""

    ALLOW_SELECT = False

    def __init__(self, command: str, id: str) -> None:
        super().__init__(id=id)
        self.command = command

    async def on_click(self) -> None:
        await self.app.run_action(self.command)


def card_face(card: rg.Card, caption: str, width: int) -> Text:
    caption = caption if cell_len(caption) <= width else set_cell_size(caption, width - 1) + "."
    margin = (width - cell_len(caption)) // 2  # a Chinese character takes two cells
    lines = [f" {short_name(card)}", SIGNS[card.suit].center(width), " " * margin + caption]
    return Text("\n".join(lines), f"bold {_ON_PAPER[card.suit]}")


class Hand(Horizontal):
    """The player's cards, each above its key."""

    def compose(self) -> ComposeResult:
        for slot in range(len(CARD_KEYS)):
            yield Clickable(f"pick({slot})", f"card{slot}").add_class("card")

    def draw(
        self, hand: rg.CardSet, chosen: rg.Selection, cursor: int | None, words: Mapping[str, str]
    ) -> None:
        cards, width = dict(enumerate(hand)), 9 if len(hand) <= 8 else 7
        for slot, widget in enumerate(self.query(Clickable)):
            widget.display = slot in cards
            if card := cards.get(slot):
                widget.update(card_face(card, words[f"power_{card.suit or 'jester'}"], width))
                widget.styles.width, widget.border_subtitle = width, CARD_KEYS[slot]
                widget.set_class(card in chosen.cards, "chosen")
                widget.set_class(card not in chosen.cards | chosen.addable, "barred")
                widget.set_class(slot == cursor, "cursor")


def enemy_face(card: rg.Card) -> Text:
    hat = {rg.Rank.JACK: " ▄▄▄/ ", rg.Rank.QUEEN: "●▲●▲● ", rg.Rank.KING: "▲▲▲▲▲ "}[card.rank]
    lines = [
        short_name(card),
        f"  {hat}",
        "  (ò_ó)",
        f"  ◢█{SIGNS[card.suit]}█◣",
        short_name(card).rjust(9),
    ]
    return Text("\n".join(lines), f"bold {_ON_PAPER[card.suit]}")


def fight(view: rg.View, damage: int, words: Mapping[str, str], lang: str) -> Text:
    """The enemy's figures, with the health that a chosen play would take marked on the bar."""
    enemy = view.enemy
    if enemy is None:
        return Text()
    left = -(-22 * enemy.health // enemy.max_health)
    after = -(-22 * max(enemy.health - damage, 0) // enemy.max_health)
    immunity = words["immune" if enemy.immune else "exposed"].format(suit=SIGNS[enemy.card.suit])
    shield = str(enemy.shield)
    if enemy.held_back and view.rules.jesters[view.players - 1]:
        shield += words["held_back"].format(amount=enemy.held_back)
    played = in_a_row([card for play in view.table for card in play])
    health, attack, table = (set_cell_size(words[key], 8) for key in ("health", "attack", "table"))
    return Text.assemble(
        (rg.describe(enemy.card, lang=lang), "bold"),
        f"\n{health}",
        ("█" * after, "#d9483b"),
        ("▒" * (left - after), "#e9c46a"),
        ("░" * (22 - left), "#49655e"),
        f" {enemy.health}/{enemy.max_health}\n{attack}",
        (str(enemy.attack), "bold #ff9c85"),
        f"   {words['shield']} ",
        (shield, "bold #8ec5e8"),
        f"\n{immunity}\n",
        Text.assemble(table, played) if played else "",
    )


def traits(view: rg.View, lang: str) -> Text | None:
    """This enemy's special abilities, if a variant gives it any."""
    abilities = abilities_of(view.rules, view.enemy.card, lang) if view.enemy else ()
    return Text(" · ".join(abilities)) if abilities else None


def extras(view: rg.View, lang: str) -> Text | None:
    """The counters and the piles of the variants. A hidden one has no label."""
    values = [(key, Text(str(number), "bold")) for key, number in view.memory.items()]
    values += [(key, in_a_row(cards)) for key, cards in view.aside.items()]
    labelled = [(label_for(view.rules, key, lang), value) for key, value in values]
    return Text("   ").join(Text(f"{name} ") + value for name, value in labelled if name) or None


def seats(view: rg.View, names: Sequence[str]) -> Text:
    lines = [
        Text(f"{name:<8}{'▮' * size} {size}", "bold #e9c46a" if seat == view.turn else "")
        for seat, (name, size) in enumerate(zip(names, view.hand_sizes, strict=True))
    ]
    return Text("\n").join(lines if view.players > 1 else [])


def story(move: rg.Move, rules: rg.Rules, names: Sequence[str], lang: str) -> Text:
    """One move in words, as the person in seat 0 may know it. A kill and the end stand out."""
    events = [event for event in rg.redact(move.events, 0) if not isinstance(event, rg.TurnStarted)]
    text = Text(rg.describe(events, lang=lang, names=names, rules=rules))
    for event in events:
        if isinstance(event, rg.EnemyDefeated | rg.GameEnded):
            text.highlight_words([rg.describe(event, lang=lang, names=names)], "bold #e9c46a")
    return text


class Story(RichLog, can_focus=False):
    """What has happened so far."""

    told: Sequence[Text] = ()
    width = 0

    def add(self, news: Sequence[Text], width: int) -> None:
        """The whole story is written again if its width has changed."""
        self.told = [*self.told, *news]
        if width != self.width:
            self.width, news = width, self.told
            self.clear()
        for text in news:
            self.write(wrapped(text, width), width)


class OfferList(OptionList, can_focus=False):
    """What the variants offer. Offers of one name share a row, until that row is opened."""

    rows: Sequence[Sequence[rg.Use]] = ()

    def fill(
        self, offers: Sequence[rg.Use], view: rg.View, names: Sequence[str], lang: str
    ) -> None:
        self.rows = [list(row) for _, row in groupby(offers, lambda use: use.name)]
        if len(self.rows) == 1:
            self.rows = [[use] for use in offers]
        self.clear_options()
        for use, *others in self.rows:
            text = Text(label_for(view.rules, use.name, lang))
            if others:
                text += f" … ({len(others) + 1})"
            else:
                seat = Text("" if use.seat is None else names[use.seat])
                text = Text(" ").join(filter(None, [text, in_a_row(use.cards), seat]))
            self.add_option(text)

    @property
    def row(self) -> Sequence[rg.Use]:
        """The offers in the row that the player points at."""
        return () if self.highlighted is None else self.rows[self.highlighted]
