"""A variant with offers, a counter and a pile, for the tests of the command and the examples."""

from itertools import combinations

import regicide as rg
from regicide.variants import Variant

LABELS = {
    "zap_key": ("[b]Fire\x1bball", "火球"),
    "give_key": ("Give", "赠送"),
    "stash_key": ("Stash", "藏牌"),
    "charges_key": ("Charges", "充能"),
}


class Wizard(Variant):
    """Spend a charge to deal 10 damage, to stash a card, or to give two cards away."""

    name = "terminal_wizard"

    def label_for(self, key, lang):
        return LABELS[key][lang == "zh"] if key in LABELS else None

    def on_reveal(self, turn):
        turn.remember("charges_key", 3)

    def offers(self, view):
        if view.memory.get("charges_key"):
            yield rg.Use("zap_key")
            yield from (rg.Use("stash_key", card) for card in view.hand)
            for seat in set(range(view.players)) - {view.turn}:
                yield from (rg.Use("give_key", pair, seat) for pair in combinations(view.hand, 2))

    def on_use(self, turn, use):
        turn.remember("charges_key", turn.view.memory["charges_key"] - 1)
        if use.name == "zap_key":
            turn.hurt(10)
        elif use.name == "stash_key":
            turn.set_aside(use.cards, "stash_key")
        else:
            turn.move(use.cards, use.seat)


RULES = rg.Rules(variants=[Wizard()])


def wizard_position(hands, **facts):
    """A fight against the last King."""
    facts |= {"memory": {"charges_key": 3, "_secret": 1}, "aside": {"_secret": "AS"}}
    return rg.position(hands=hands, enemy="KS", castle="", flips_left=0, rules=RULES, **facts)


SOLO_WIZARD = wizard_position(["5H 9H 10H"], damage=20)
HUNDRED = wizard_position(["2C 3C 4C 5C 2H 3H 4H 5H 9H 10H", "2D", "3D", "4D"])
