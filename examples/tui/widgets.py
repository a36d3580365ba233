"""How cards, the enemy and events look. Each is a `Text`, so it is never read as markup."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual.widgets import Static

import regicide as rg
from regicide.variants import abilities_of

SIGNS = {suit: suit.symbol if suit else "★" for suit in (*rg.Suit, None)}
_ON_PAPER = dict(zip(SIGNS, ["#17703d", "#1760b8", "#c0281f", "#1d2129", "#7a33a8"], strict=True))
_ON_FELT = dict(zip(SIGNS, ["#7ddb9b", "#8ec5ff", "#ff9c85", "#f3eedf", "#d9a8ff"], strict=True))


def label(card: rg.Card) -> str:
    return (str(card)[:-1] if card.suit else "X") + SIGNS[card.suit]


class Clickable(Static):
    """Something that does the app's `command` when it is clicked."""

    ALLOW_SELECT = False

    def __init__(self, command: str, id: str) -> None:
        super().__init__(id=id)
        self.command = command

    async def on_click(self) -> None:
        await self.app.run_action(self.command)


def card_face(card: rg.Card, caption: str) -> Text:
    margin = (9 - cell_len(caption)) // 2  # a Chinese character takes two cells
    lines = [f" {label(card)}", SIGNS[card.suit].center(9), " " * margin + caption]
    return Text("\n".join(lines), f"bold {_ON_PAPER[card.suit]}")


def enemy_face(card: rg.Card) -> Text:
    hat = {rg.Rank.JACK: " ▄▄▄/ ", rg.Rank.QUEEN: "●▲●▲● ", rg.Rank.KING: "▲▲▲▲▲ "}[card.rank]
    lines = [label(card), f"  {hat}", "  (ò_ó)", f"  ◢█{SIGNS[card.suit]}█◣", label(card).rjust(9)]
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
    if enemy.held_back:
        shield += words["held_back"].format(amount=enemy.held_back)
    played = [Text(label(card), _ON_FELT[card.suit]) for play in view.table for card in play]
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
        Text.assemble(table, Text(" ").join(played)) if played else "",
    )


def traits(view: rg.View, lang: str) -> Text | None:
    """This enemy's special abilities, if a variant gives it any."""
    abilities = abilities_of(view.rules, view.enemy.card, lang) if view.enemy else ()
    return Text(" · ".join(abilities)) if abilities else None


def seats(view: rg.View, names: Sequence[str]) -> Text:
    lines = [
        Text(f"{name:<8}{'▮' * size} {size}", "bold #e9c46a" if seat == view.turn else "")
        for seat, (name, size) in enumerate(zip(names, view.hand_sizes, strict=True))
    ]
    return Text("\n").join(lines if view.players > 1 else [])


def story(move: rg.Move, names: Sequence[str], lang: str) -> Text:
    """One move in words, as the person in seat 0 may know it. A kill and the end stand out."""
    events = [event for event in rg.redact(move.events, 0) if not isinstance(event, rg.TurnStarted)]
    text = Text(rg.describe(events, lang=lang, names=names))
    for event in events:
        if isinstance(event, rg.EnemyDefeated | rg.GameEnded):
            text.highlight_words([rg.describe(event, lang=lang, names=names)], "bold #e9c46a")
    return text
