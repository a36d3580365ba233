"""Regicide in the terminal with Textual: solo, or with the expert bot as your partners."""

import argparse
import random
import tomllib
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.timer import Timer
from textual.widgets import RichLog, Static

import regicide as rg
import widgets
from regicide.bots import expert_bot
from widgets import Clickable

# The app's own words, a file a language. Sentences about the game come from `describe`.
WORDS: dict[str, dict[str, str]] = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in sorted(Path(__file__).with_name("words").glob("*.toml"))
}
SLOTS = max(rg.RULEBOOK.hand_limits)
# Each button's key, and what it does. A Jester has one for each seat that it could name.
BUTTONS = {"confirm": ("⏎", "confirm")}
BUTTONS |= {f"next{seat}": ("abcd"[seat], f"name({seat})") for seat in range(4)}
BUTTONS |= {name: (name[0], name) for name in ("yield", "flip", "hint", "undo", "new")}


def cards_of(action: rg.Action) -> rg.CardSet:
    match action:
        case rg.Play(cards) | rg.Discard(cards):
            return cards
        case rg.PlayJester(card):
            return rg.CardSet(card)
    return rg.CardSet()


class RegicideApp(App[None]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        *[(str(slot + 1), f"pick({slot})") for slot in range(SLOTS)],
        *[("enter" if key == "⏎" else key, command) for key, command in BUTTONS.values()],
        ("left", "point(-1)"),
        ("right", "point(1)"),
        ("space", "pick(None)"),
        ("escape", "let_go"),
        ("q", "quit"),
    ]

    def __init__(self, start: rg.State, lang: str = "en", bot_pause: float = 0.9) -> None:
        super().__init__()
        self.game = rg.Game(start)
        self.lang, self.words = lang, WORDS[lang]
        self.bot_pause = bot_pause
        self.names = ["P1", *(f"Bot {seat + 1}" for seat in range(1, start.players))]
        self.chosen = rg.CardSet()
        self.hinted: rg.Action | None = None
        self.cursor: int | None = None
        self.bot_timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="top")
        yield Horizontal(Static(id="enemy"), Static(id="figures"), Static(id="seats"), id="fight")
        yield RichLog(id="story", wrap=True, min_width=40)
        yield Static(id="status")
        cards = [
            Clickable(f"pick({slot})", f"card{slot}").add_class("card") for slot in range(SLOTS)
        ]
        yield Horizontal(*cards, id="hand")
        buttons = [
            Clickable(command, id).add_class("button") for id, (_, command) in BUTTONS.items()
        ]
        yield Horizontal(*buttons, id="buttons")
        yield Static(Text(self.words["keys"]), id="keys")

    def on_mount(self) -> None:
        self.query_one(RichLog).can_focus = False
        self.enter(self.game)

    # The game

    @property
    def view(self) -> rg.View:
        return rg.observe(self.game.state, 0)

    def enter(self, game: rg.Game) -> None:
        self.game, self.chosen, self.hinted = game, rg.CardSet(), None
        if self.bot_timer is not None:
            self.bot_timer.stop()
        if game.state.turn != 0 and not game.state.is_over:
            self.bot_timer = self.set_timer(self.bot_pause, self.bot_moves)
        self.draw()

    def make(self, action: rg.Action) -> None:
        game = self.game.play(action)
        self.query_one(RichLog).write(
            widgets.story(game.moves[-1], self.names, self.words, self.lang)
        )
        self.enter(game)

    def bot_moves(self) -> None:
        state = self.game.state
        if state.turn != 0 and not state.is_over:  # an undo may have come just before
            self.make(expert_bot(rg.observe(state, state.turn), random.Random()))

    def offers(self) -> dict[str, rg.Action]:
        """The legal actions that a button can make with the chosen cards, by its id."""
        offers: dict[str, rg.Action] = {}
        for action in rg.legal_actions(self.view):
            if not cards_of(action):
                offers["yield" if isinstance(action, rg.Yield) else "flip"] = action
            elif cards_of(action) == self.chosen:
                offers[
                    f"next{action.next_seat}" if isinstance(action, rg.PlayJester) else "confirm"
                ] = action
        return offers

    def may_join(self, card: rg.Card) -> bool:
        return any(self.chosen | card <= cards_of(a) for a in rg.legal_actions(self.view))

    # What the player can do

    def press_button(self, id: str) -> None:
        if action := self.offers().get(id):
            self.make(action)

    def action_confirm(self) -> None:
        if self.hinted is not None:
            self.make(self.hinted)
        else:
            self.press_button("confirm")

    def action_name(self, seat: int) -> None:
        self.press_button(f"next{seat}")

    def action_yield(self) -> None:
        self.press_button("yield")

    def action_flip(self) -> None:
        self.press_button("flip")

    def action_pick(self, slot: int | None) -> None:
        card = dict(enumerate(self.view.hand)).get(self.cursor or 0 if slot is None else slot)
        if card is not None and self.may_join(card):
            self.choose(self.chosen - card if card in self.chosen else self.chosen | card)

    def action_point(self, step: int) -> None:
        self.cursor = (
            0 if self.cursor is None else (self.cursor + step) % max(len(self.view.hand), 1)
        )
        self.draw()

    def action_let_go(self) -> None:
        self.choose(rg.CardSet())

    def action_hint(self) -> None:
        if rg.legal_actions(self.view):
            action = expert_bot(self.view, random.Random())
            self.choose(cards_of(action), action)

    def choose(self, cards: rg.CardSet, hinted: rg.Action | None = None) -> None:
        self.chosen, self.hinted = cards, hinted
        self.draw()

    def action_undo(self) -> None:
        """Take back the player's last move, and the bots' moves after it."""
        if mine := [number for number, move in enumerate(self.game.moves) if move.seat == 0]:
            self.query_one(RichLog).write(Text(self.words["undone"], "italic"))
            self.enter(self.game.at(mine[-1]))

    def action_new(self) -> None:
        if self.game.state.is_over:
            self.query_one(RichLog).clear()
            self.enter(rg.Game(rg.new_game(self.view.players, rules=self.view.rules)))

    # The screen

    def put(self, id: str, text: Text | None) -> Static:
        widget = self.query_one(f"#{id}", Static)
        widget.display = text is not None
        widget.update(text or "")
        return widget

    def say(self, value: rg.Action | rg.Preview | rg.Outcome | rg.Medal) -> str:
        return rg.describe(value, lang=self.lang, names=self.names)

    def draw(self) -> None:
        view, words, offers = self.view, self.words, self.offers()
        action = self.hinted or next((a for a in offers.values() if cards_of(a)), None)
        seen = rg.preview(view, action) if action and not isinstance(action, rg.Discard) else None
        counts = {
            "tavern": view.tavern_size,
            "discard": len(view.discard),
            "castle": len(view.castle),
        }
        title = "REGICIDE  " + words["enemy"].format(number=min(view.defeated + 1, 12))
        self.put("top", Text(f"{title:<38}{words['piles'].format(**counts):>40}"))
        self.put("enemy", view.enemy and widgets.enemy_face(view.enemy.card))
        self.put("figures", widgets.fight(view, seen.damage if seen else 0, words, self.lang))
        self.put("seats", widgets.seats(view, self.names))
        self.put("status", Text(self.status(seen)))
        self.draw_hand()
        self.draw_buttons(offers)

    def status(self, seen: rg.Preview | None) -> str:
        view, words = self.view, self.words
        if view.outcome or not view.enemy:
            verdict = " ".join(self.say(value) for value in (view.outcome, view.medal) if value)
            seed = repr(self.game.state.seed)[1:-1]  # so that no control character gets through
            return f"{verdict}\n{words['ending'].format(count=view.defeated, seed=seed)}"
        if view.turn != 0:
            return words["waiting"].format(name=self.names[view.turn])
        text = self.say(seen) if seen else words["choose"]
        if view.phase is rg.Phase.DISCARD and not seen:
            worth = sum(map(view.rules.value, self.chosen))
            text = words["owe"].format(owed=view.enemy.attack, worth=worth)
        return (
            f"{words['hinted'].format(move=self.say(self.hinted))} {text}" if self.hinted else text
        )

    def draw_hand(self) -> None:
        view = self.view
        hand = dict(enumerate(view.hand))
        powers = dict(zip(widgets.SIGNS, self.words["powers"].split(), strict=True))
        for slot in range(SLOTS):
            card = hand.get(slot)
            widget = self.put(f"card{slot}", card and widgets.card_face(card, powers[card.suit]))
            widget.border_subtitle = str(slot + 1)
            widget.set_class(card in self.chosen, "chosen")
            widget.set_class(card is not None and not self.may_join(card), "barred")
            widget.set_class(slot == self.cursor, "cursor")

    def draw_buttons(self, offers: dict[str, rg.Action]) -> None:
        view, words = self.view, self.words
        labels = {f"next{n}": words["next"].format(name=name) for n, name in enumerate(self.names)}
        labels |= {"confirm": words.get(view.phase, ""), "yield": words["yield"]}
        labels |= {"flip": words["flip"].format(count=view.flips_left)}
        shown = {id: labels[id] for id in offers}
        if not any(id.startswith("next") for id in offers):
            useful = {"hint": rg.legal_actions(view), "undo": self.game.moves, "new": view.is_over}
            shown |= {id: words[id] for id in useful if useful[id]}
        else:  # a Jester's seats take the whole row
            shown = {id: text for id, text in shown.items() if id.startswith("next")}
        for id, (key, _) in BUTTONS.items():
            button = self.put(id, Text(f"{key} {shown[id]}") if id in shown else None)
            is_main = offers.get(id) == self.hinted if self.hinted else id in ("confirm", "new")
            button.set_class(is_main, "main")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, choices=range(4), default=0, help="how many partners")
    parser.add_argument("--seed", help="the same seed gives the same deal")
    parser.add_argument("--lang", choices=WORDS, default="en")
    args = parser.parse_args()
    try:
        start = rg.new_game(args.bots + 1, seed=args.seed)
    except rg.InvalidSetup as error:
        parser.error(str(error))
    RegicideApp(start, args.lang).run()


if __name__ == "__main__":
    main()
