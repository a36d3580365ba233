"""Tables that are ordinary, and tables that push the layout as far as the rules allow."""

from pathlib import Path
from types import SimpleNamespace

import regicide as rg
from regicide.variants import Castle, Trait, Variant
from tests.helpers import EASY

HEBREW = Path(__file__).with_name("he.toml")
LONG_NAMES = [
    "W" * 300,
    "María de los Ángeles Fernández",
    "<b>&amp;\"'</text>",
    "Анна-Мария Шишкина",
]
HUGE = rg.Rules(
    hand_limits=(10, 10, 10, 10), enemy_health=(999,) * 3, enemy_attack=(999,) * 3, free_yield=True
)

FIGHT = rg.position(
    hands=["2C 5D 7H 9S 10C QD", "3H 4H 8C", "AC 6D 6H 8D JC"],
    enemy="QS",
    damage=14,
    spades=6,
    table=["AH 5S", "2D 2H", "4C"],
    discard="3C 3D 7D 9H 10H JH JS",
    turn=1,
    yielded=[True, False, False],
)
TEN_CARDS = rg.position(
    hands=[rg.DECK[start : start + 10] for start in range(0, 40, 10)],
    enemy="KD",
    damage=998,
    spades=888,
    yielded=[True] * 4,
    phase="discard",
    rules=HUGE,
)
FULL_TABLE = rg.position(hands=["X1", ""], enemy="KS", spades=888, table=rg.DECK[:51], rules=HUGE)
FULL_DISCARD = rg.position(hands=["X1"], enemy="KH", discard=rg.CardSet(rg.DECK) - "X1 KH")
PAYING = rg.position(
    hands=["AD 3C 4H 7S 8D 10C 10H JS"],
    enemy="QH",
    damage=21,
    spades=5,
    immune=False,
    table=["5S", "8C"],
    discard=rg.CardSet(rg.DECK[:36]) - "AD 3C 4H 7S 8D 5S 8C" - rg.DECK[12:20],
    phase="discard",
)
WON = rg.apply(
    rg.position(hands=["10C 2D"], enemy="KH", castle="", flips_left=1, rules=EASY), rg.Play("10C")
)
LOST = rg.apply(rg.position(hands=["2C", "3D"], enemy="JH"), rg.Play("2C"))
TRAITS = rg.position(
    hands=["2C 5D 7H", "3H 4H"],
    enemy="QS",
    rules=rg.Rules(
        variants=[
            Castle("JS JH QS QD KS"),
            Trait("QS", armor=2, regenerate=3, rage=1, mill=2, discard=1, immune="hearts"),
            Trait("QS JS", no_combos=True),
        ]
    ),
)


class Wordy(Variant):
    """Its labels are as long, as wide and as unlike plain words as an author can make them."""

    name = "wordy_pictures"

    def label_for(self, key, lang="en"):
        return {"wide": "W" * 300, "long": "so many words " * 40, "tag": LONG_NAMES[2]}.get(key)

    def ability_of(self, card, lang="en"):
        return "Burns every card that is played against it, " * 9 if str(card) == "QS" else None


WORDY = rg.position(
    hands=[rg.DECK[:10], "8H"],
    enemy="QS",
    memory={"wide": 1, "long": -999_999, "tag": 3, "fire_ball": 2, "_secret": 77},
    aside={"long": rg.DECK[10:28], "_secret": "9H", "shop": "9S 10S"}
    | {f"pile_{number}": card for number, card in enumerate(rg.DECK[31:34])},
    rules=rg.Rules(hand_limits=(10,) * 4, variants=[Wordy()]),
)

SCENES = {
    "wordy": WORDY,
    "traits": TRAITS,
    "fight": FIGHT,
    "paying": PAYING,
    "won": WON,
    "lost": LOST,
    "ten cards": TEN_CARDS,
    "full table": FULL_TABLE,
    "full discard": FULL_DISCARD,
}


def review_of(chances, best_chances, mistakes):
    """As much of a review as the chart reads, without the time that a real one takes."""
    moves = [
        SimpleNamespace(chance=chance, best_chance=best, is_mistake=mistake)
        for chance, best, mistake in zip(chances, best_chances, mistakes, strict=True)
    ]
    return SimpleNamespace(moves=moves)
