"""Regicide in the terminal with Textual: solo, or with the expert bot as your partners."""

import argparse
import random
import tomllib
from pathlib import Path
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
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

# The app's own words, with one file for each language. `describe` gives all the others.
WORDS: dict[str, dict[str, str]] = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in sorted(Path(__file__).with_name("words").glob("*.toml"))
}
SLOTS = max(rg.RULEBOOK.hand_limits)
# Each button's key and its command. A Jester has a button for each seat that it could name.
BUTTONS = {"confirm": ("⏎", "confirm")}
BUTTONS |= {f"next{seat}": ("abcd"[seat], f"name({seat})") for seat in range(4)}
BUTTONS |= {name: (name[0], name) for name in ("yield", "flip", "hint", "undo", "new")}
BUTTONS |= {"code": ("s", "code")}


def button_for(action: rg.Action) -> str:
    """The id of the button that makes an action."""
    match action:
        case rg.PlayJester(next_seat=seat):
            return f"next{seat}"
        case rg.Yield():
            return "yield"
        case rg.FlipJester():
            return "flip"
    return "confirm"


class RegicideApp(App[str]):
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
        self.selection = rg.select(self.view)
        self.refusal: rg.IllegalAction | None = None
        self.hinted: rg.Action | None = None
        self.cursor: int | None = None
        self.bot_timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="top")
        yield Horizontal(Static(id="enemy"), Static(id="figures"), Static(id="seats"), id="fight")
        yield Static(id="traits")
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
        self.game = game
        if self.bot_timer is not None:
            self.bot_timer.stop()
        if game.state.turn != 0 and not game.state.is_over:
            self.bot_timer = self.set_timer(self.bot_pause, self.bot_moves)
        self.choose("")

    def make(self, action: rg.Action) -> None:
        game = self.game.play(action)
        self.query_one(RichLog).write(widgets.story(game.moves[-1], self.names, self.lang))
        self.enter(game)

    def bot_moves(self) -> None:
        state = self.game.state
        if state.turn != 0 and not state.is_over:  # an undo may have come just before
            self.make(expert_bot(rg.observe(state, state.turn), random.Random()))

    def offers(self) -> dict[str, rg.Action]:
        """The action that each button would make now. Yielding and flipping need no cards."""
        actions = (*rg.select(self.view).actions, *self.selection.actions)
        return {button_for(action): action for action in actions}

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
        if card is None:
            return
        chosen, self.refusal = self.selection.cards, self.selection.refusal(card)
        if self.refusal:
            self.draw()
        else:
            self.choose(chosen - card if card in chosen else chosen | card)

    def action_point(self, step: int) -> None:
        self.cursor = (
            0 if self.cursor is None else (self.cursor + step) % max(len(self.view.hand), 1)
        )
        self.draw()

    def action_let_go(self) -> None:
        self.choose("")

    def action_hint(self) -> None:
        if rg.legal_actions(self.view):
            action = expert_bot(self.view, random.Random())
            self.choose(action.cards, action)

    def choose(self, cards: rg.Cards, hinted: rg.Action | None = None) -> None:
        self.selection, self.hinted, self.refusal = rg.select(self.view, cards), hinted, None
        self.draw()

    def action_undo(self) -> None:
        """Take back the player's last move, and the bots' moves after it."""
        try:
            game = self.game.undo(seat=0)
        except rg.InvalidSetup:  # the player has not moved yet
            return
        self.query_one(RichLog).write(Text(self.words["undone"], "italic"))
        self.enter(game)

    def action_code(self) -> None:
        """Leave the app with the share code, because text is easier to copy outside it."""
        if self.game.state.is_over:
            self.exit(rg.to_code(self.game))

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

    def say(self, value: rg.Action | rg.Preview | rg.Outcome | rg.Medal | rg.IllegalAction) -> str:
        return rg.describe(value, lang=self.lang, names=self.names)

    def draw(self) -> None:
        view, words, offers = self.view, self.words, self.offers()
        action = self.hinted or next((a for a in offers.values() if a.cards), None)
        seen = rg.preview(view, action) if action else None
        counts = {
            "tavern": view.tavern_size,
            "discard": len(view.discard),
            "castle": len(view.castle),
        }
        number, total = min(view.defeated + 1, view.enemy_count), view.enemy_count
        title = "REGICIDE  " + words["enemy"].format(number=number, total=total)
        piles = words["piles"].format(**counts)
        self.put("top", Text(set_cell_size(title, 78 - cell_len(piles)) + piles))
        self.put("enemy", view.enemy and widgets.enemy_face(view.enemy.card))
        self.put("figures", widgets.fight(view, seen.damage if seen else 0, words, self.lang))
        self.put("seats", widgets.seats(view, self.names))
        self.put("traits", widgets.traits(view, self.lang))
        warns = bool(self.refusal or (seen and seen.doomed))
        self.put("status", Text(self.status(seen))).set_class(warns, "warning")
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
        if self.refusal:
            return self.say(self.refusal)
        text = self.say(seen) if seen else words["choose"]
        if view.phase is rg.Phase.DISCARD and not seen:
            text = words["owe"].format(owed=view.enemy.attack, worth=self.selection.value)
        return (
            f"{words['hinted'].format(move=self.say(self.hinted))} {text}" if self.hinted else text
        )

    def draw_hand(self) -> None:
        view = self.view
        hand = dict(enumerate(view.hand))
        powers = {suit: self.words[f"power_{suit or 'jester'}"] for suit in (*rg.Suit, None)}
        chosen, addable = self.selection.cards, self.selection.addable
        for slot in range(SLOTS):
            card = hand.get(slot)
            widget = self.put(f"card{slot}", card and widgets.card_face(card, powers[card.suit]))
            widget.border_subtitle = str(slot + 1)
            widget.set_class(card in chosen, "chosen")
            widget.set_class(card not in chosen | addable, "barred")
            widget.set_class(slot == self.cursor, "cursor")

    def draw_buttons(self, offers: dict[str, rg.Action]) -> None:
        view, words = self.view, self.words
        labels = {f"next{n}": words["next"].format(name=name) for n, name in enumerate(self.names)}
        labels |= {"confirm": words.get(view.phase, ""), "yield": words["yield"]}
        labels |= {"flip": words["flip"].format(count=view.flips_left)}
        shown = {id: labels[id] for id in offers}
        if not any(id.startswith("next") for id in offers):
            useful: dict[str, object] = {"hint": rg.legal_actions(view), "undo": self.game.moves}
            useful |= {"new": view.is_over, "code": view.is_over}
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
    parser.add_argument("--rules", type=Path, help="a TOML file of house rules")
    args = parser.parse_args()
    try:
        fields = tomllib.loads(args.rules.read_text("utf-8-sig")) if args.rules else {}
        start = rg.new_game(args.bots + 1, seed=args.seed, rules=rg.from_dict(fields, rg.Rules))
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if start.rules.hand_limits[args.bots] > SLOTS:
        parser.error(f"the screen has room for a hand of {SLOTS} cards")
    if code := RegicideApp(start, args.lang).run():
        print(WORDS[args.lang]["share"].format(code=code))


if __name__ == "__main__":
    main()
