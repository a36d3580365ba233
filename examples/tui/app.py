"""Regicide in the terminal with Textual: solo, or with the expert bot as your partners."""

import argparse
import asyncio
import pkgutil
import random
import sys
import tomllib
from pathlib import Path
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual import work
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.timer import Timer
from textual.widgets import Static

import regicide as rg
import widgets
from regicide.analysis import Explanation, explain
from regicide.bots import expert_bot
from widgets import CARD_KEYS, Clickable, Hand, OfferList, Story

# The app's own words, with one file for each language. `describe` gives all the others.
WORDS: dict[str, dict[str, str]] = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in sorted(Path(__file__).with_name("words").glob("*.toml"))
}
OFFERS_WIDTH = 34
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


def hint_for(view: rg.View, seconds: float) -> Explanation:
    """The expert's move with its reason, or another move if that proves to be clearly better."""
    found = explain(view, expert_bot(view, random.Random()), seconds=seconds)
    if found.versus and not found.is_close and (found.versus_chance or 0) > found.chance:
        return explain(view, found.versus, versus=found.action, seconds=seconds)
    return found


class RegicideApp(App[str]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        *[(key, f"pick({slot})") for slot, key in enumerate(CARD_KEYS)],
        *[("enter" if key == "⏎" else key, command) for key, command in BUTTONS.values()],
        ("left", "point(-1)"),
        ("right", "point(1)"),
        ("up", "point_at_offer(-1)"),
        ("down", "point_at_offer(1)"),
        ("space", "pick(None)"),
        ("escape", "let_go"),
        ("q", "quit"),
    ]

    def __init__(
        self, start: rg.State, lang: str = "en", bot_pause: float = 0.9, hint_seconds: float = 1.5
    ) -> None:
        super().__init__()
        self.game = rg.Game(start)
        self.lang, self.words = lang, WORDS[lang]
        self.bot_pause, self.hint_seconds = bot_pause, hint_seconds
        self.names = ["P1", *(f"Bot {seat + 1}" for seat in range(1, start.players))]
        self.selection = rg.select(self.view)
        self.refusal: rg.IllegalAction | None = None
        self.hint: Explanation | None = None
        self.cursor: int | None = None
        self.bot_timer: Timer | None = None
        self.offers = OfferList(id="offers")
        self.story = Story(id="story", min_width=20)

    def compose(self) -> ComposeResult:
        yield Static(id="top")
        yield Horizontal(Static(id="enemy"), Static(id="figures"), Static(id="seats"), id="fight")
        yield Static(id="traits")
        yield Static(id="extras")
        yield Horizontal(self.story, self.offers, id="middle")
        yield Static(id="status")
        yield Hand(id="hand")
        buttons = [
            Clickable(command, id).add_class("button") for id, (_, command) in BUTTONS.items()
        ]
        yield Horizontal(*buttons, id="buttons")
        yield Static(id="keys")

    def on_mount(self) -> None:
        self.offers.styles.width = OFFERS_WIDTH
        self.enter(self.game)
        house_rules = rg.describe(self.view.rules, lang=self.lang, differences=True)
        self.tell(*(Text(line, "italic") for line in house_rules.splitlines()))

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
        self.tell()

    def make(self, action: rg.Action) -> None:
        game = self.game.play(action)
        self.tell(widgets.story(game.moves[-1], game.start.rules, self.names, self.lang))
        self.enter(game)

    def bot_moves(self) -> None:
        state = self.game.state
        if state.turn != 0 and not state.is_over:  # an undo may have come just before
            self.make(expert_bot(rg.observe(state, state.turn), random.Random()))

    def button_actions(self) -> dict[str, rg.Action]:
        """The action that each button would make now. Yielding and flipping need no cards."""
        actions = (*rg.select(self.view).actions, *self.selection.actions)
        found: dict[str, rg.Action] = {
            button_for(a): a for a in actions if not isinstance(a, rg.Use)
        }
        if self.offers.row:
            found["confirm"] = self.offers.row[0]
        return found

    def pending(self) -> rg.Action | None:
        """The move that the player is about to make."""
        if self.hint:
            return self.hint.action
        if row := self.offers.row:
            return row[0] if len(row) == 1 else None
        return next((action for action in self.button_actions().values() if action.cards), None)

    # What the player can do

    def press_button(self, id: str) -> None:
        if action := self.button_actions().get(id):
            self.make(action)

    def action_confirm(self) -> None:
        if self.hint:
            self.make(self.hint.action)
        elif len(self.offers.row) > 1:  # open the row
            self.offers.fill(self.offers.row, self.view, self.names, self.lang)
            self.draw()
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

    def action_point_at_offer(self, step: int) -> None:
        if rows := len(self.offers.rows):
            now = self.offers.highlighted
            self.offers.highlighted = (min(step, 0) if now is None else now + step) % rows
            self.on_option_list_option_selected()

    def on_option_list_option_selected(self) -> None:
        self.hint = self.refusal = None
        self.draw()

    def action_let_go(self) -> None:
        self.choose("")

    @work(exclusive=True)
    async def action_hint(self) -> None:
        """The games behind a hint are played in a thread, so that the screen stays alive."""
        game, view = self.game, self.view
        if rg.legal_actions(view):
            self.put("status", Text(self.words["thinking"]))
            hint = await asyncio.to_thread(hint_for, view, self.hint_seconds)
            if self.game is game:
                self.choose(hint.action.cards if hint.action.cards <= view.hand else "", hint)

    def choose(self, cards: rg.Cards, hint: Explanation | None = None) -> None:
        """Choosing cards also narrows the offers to those that use them."""
        self.selection, self.hint, self.refusal = rg.select(self.view, cards), hint, None
        offers = [action for action in rg.legal_actions(self.view) if isinstance(action, rg.Use)]
        fitting = [use for use in offers if self.selection.cards <= use.cards]
        self.offers.fill(fitting, self.view, self.names, self.lang)
        self.offers.display |= bool(offers)  # it then stays, so that the story does not jump about
        self.draw()

    def action_undo(self) -> None:
        """Take back the player's last move, and the bots' moves after it."""
        try:
            game = self.game.undo(seat=0)
        except rg.InvalidSetup:  # the player has not moved yet
            return
        self.tell(Text(self.words["undone"], "italic"))
        self.enter(game)

    def action_code(self) -> None:
        """Leave the app with the share code, because text is easier to copy outside it."""
        if self.game.state.is_over:
            self.exit(rg.to_code(self.game))

    def action_new(self) -> None:
        if self.game.state.is_over:
            self.story.clear().told = ()
            self.enter(rg.Game(rg.new_game(self.view.players, rules=self.view.rules)))

    # The screen

    def put(self, id: str, text: Text | None) -> Static:
        widget = self.query_one(f"#{id}", Static)
        widget.display = text is not None
        widget.update(text or "")
        return widget

    def say(
        self, value: rg.Use | rg.Preview | rg.Outcome | rg.Medal | rg.IllegalAction | Explanation
    ) -> str:
        return rg.describe(value, lang=self.lang, names=self.names, rules=self.game.start.rules)

    def tell(self, *news: Text) -> None:
        self.story.add(news, self.size.width - 5 - OFFERS_WIDTH * self.offers.display)

    def draw(self) -> None:
        view, words, action = self.view, self.words, self.pending()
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
        self.put("extras", widgets.extras(view, self.lang))
        self.put("keys", Text(words["keys_with_offers" if self.offers.rows else "keys"]))
        warns = bool(self.refusal or (seen and seen.doomed))
        status = widgets.wrapped(Text(self.status(seen)), self.size.width - 2)
        self.put("status", status).set_class(warns, "warning")
        self.query_one(Hand).draw(view.hand, self.selection, self.cursor, words)
        self.draw_buttons()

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
        if self.hint:
            return self.say(self.hint)  # it gives the reason, and says if the chances are close
        if seen and self.offers.row:
            return f"{self.say(self.offers.row[0])}\n{self.say(seen)}"
        if seen:
            return self.say(seen)
        if self.offers.row or isinstance(rg.legal_actions(view)[0], rg.Use):
            return words["choose_offer"]
        if view.phase is rg.Phase.DISCARD:
            return words["owe"].format(owed=view.enemy.attack, worth=self.selection.value)
        return words["choose"]

    def draw_buttons(self) -> None:
        view, words, actions = self.view, self.words, self.button_actions()
        labels = {f"next{n}": words["next"].format(name=name) for n, name in enumerate(self.names)}
        hinted = self.hint and self.hint.action
        if isinstance(hinted, rg.Use):
            actions["confirm"] = hinted
        verb = "use" if isinstance(actions.get("confirm"), rg.Use) else view.phase
        labels |= {"confirm": words.get(verb, ""), "yield": words["yield"]}
        labels |= {"flip": words["flip"].format(count=view.flips_left)}
        shown = {id: labels[id] for id in actions}
        if not any(id.startswith("next") for id in actions):
            useful: dict[str, object] = {"hint": rg.legal_actions(view), "undo": self.game.moves}
            useful |= {"new": view.is_over, "code": view.is_over}
            shown |= {id: words[id] for id in useful if useful[id]}
        else:  # a Jester's seats take the whole row
            shown = {id: text for id, text in shown.items() if id.startswith("next")}
        for id, (key, _) in BUTTONS.items():
            button = self.put(id, Text(f"{key} {shown[id]}") if id in shown else None)
            is_main = actions.get(id) == hinted if hinted else id in ("confirm", "new")
            button.set_class(is_main, "main")


def read_rules(name: str) -> rg.Rules:
    file, is_python, attribute = name.rpartition(".py")
    if not is_python or name.endswith(".toml"):
        return rg.from_dict(tomllib.loads(Path(name).read_text("utf-8-sig")), rg.Rules)
    sys.path.insert(0, str(Path(file).parent))
    rules: rg.Rules = pkgutil.resolve_name(Path(file).name + (attribute or ":RULES"))
    return rules


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, choices=range(4), default=0, help="how many partners")
    parser.add_argument("--seed", help="the same seed gives the same deal")
    parser.add_argument("--lang", choices=WORDS, default="en")
    parser.add_argument("--rules", help="house rules: a TOML file, or file.py[:NAME]")
    args = parser.parse_args()
    try:
        rules = read_rules(args.rules) if args.rules else rg.RULEBOOK
        start = rg.new_game(args.bots + 1, seed=args.seed, rules=rules)
    except (OSError, ValueError, TypeError, ImportError, AttributeError) as error:
        parser.error(str(error))
    if code := RegicideApp(start, args.lang).run():
        print(WORDS[args.lang]["share"].format(code=code))


if __name__ == "__main__":
    main()
