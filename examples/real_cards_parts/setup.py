"""Who plays, under which rules and in which language."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import attrs

import regicide as rg

# The program's own words, with one file for each language. `describe` gives all the others.
WORDS: dict[str, dict[str, str]] = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in sorted((Path(__file__).parent / "words").glob("*.toml"))
}
USES = ("score", "table", "advice")
# People at a real table often pay with a card to spare, so `overpay` is always on.
RULES = {
    "rulebook": attrs.evolve(rg.RULEBOOK, overpay=True),
    "simplified": attrs.evolve(rg.SIMPLIFIED, overpay=True),
}
LONGEST_NAME = 30


class BadInput(Exception):
    """Something that this program refuses. It holds a key of `WORDS`, and the facts to fill in."""

    def __init__(self, key: str, **facts: object) -> None:
        super().__init__(key)
        self.key, self.facts = key, facts


def explain(error: BadInput | rg.RegicideError, lang: str, names: tuple[str, ...] = ()) -> str:
    if isinstance(error, rg.RegicideError):
        return rg.describe(error, lang=lang, names=names)
    text = WORDS[lang][error.key].format_map(error.facts)
    if isinstance(error.__cause__, BadInput | rg.RegicideError):
        return f"{text} {explain(error.__cause__, lang, names)}"
    return text


def is_name(text: str) -> bool:
    """A name has no control characters, except the joiners that emoji and some scripts need."""
    visible = text.replace("\u200c", "").replace("\u200d", "").strip(" ")
    return bool(visible) and visible.isprintable() and len(text) <= LONGEST_NAME


@dataclass(frozen=True)
class Setup:
    use: str
    """One of `USES`."""
    names: tuple[str, ...]
    """The players in the order of play. The first one begins."""
    seat: int | None
    """The seat whose hand is typed in: the one that is advised, or a solo player's."""
    preset: str = "rulebook"
    lang: str = "en"

    def __post_init__(self) -> None:
        if not 1 <= self.players <= 4:
            raise BadInput("bad_players")
        different = {name.casefold() for name in self.names}
        if not all(map(is_name, self.names)) or len(different) < self.players:
            raise BadInput("bad_names", limit=LONGEST_NAME)
        has_hand = self.use == "advice" or (self.use == "table" and self.players == 1)
        if self.seat not in (range(self.players) if has_hand else [None]):
            raise BadInput("bad_seat" if has_hand else "needless_seat", names=", ".join(self.names))

    @property
    def players(self) -> int:
        return len(self.names)

    @property
    def rules(self) -> rg.Rules:
        return RULES[self.preset]

    @property
    def jesters(self) -> int:
        """How many Jesters are shuffled into the Tavern."""
        return self.rules.jesters[self.players - 1]

    def say(self, key: str, **facts: object) -> str:
        return WORDS[self.lang][key].format_map(facts)

    def count(self, cards: int) -> str:
        return self.say("one_card" if cards == 1 else "cards", count=cards)

    def describe(
        self,
        value: rg.CardSet | rg.Action | rg.Event | rg.Preview | rg.Enemy | rg.View | rg.Medal,
    ) -> str:
        return rg.describe(value, lang=self.lang, names=self.names)
