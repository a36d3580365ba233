"""Rules with over a hundred offers, and with markup in each of their words."""

import itertools

import regicide as rg
from regicide.variants import Variant

MARKUP = "<img src=x>"


class Bazaar(Variant):
    name = "web_bazaar"

    def describe(self, lang="en"):
        return f"{MARKUP} rule"

    def label_for(self, key, lang="en"):
        return f"{MARKUP} {key.split('_')[-1].title()}"

    def ability_of(self, card, lang="en"):
        return f"{MARKUP} ability"

    def offers(self, view):
        for size in (1, 2):
            for cards in itertools.combinations(view.hand, size):
                yield from (rg.Use("key_send", cards, seat) for seat in (1, 2, 3))
        yield from (rg.Use("key_stash", card) for card in view.hand)

    def on_use(self, turn, use):
        if use.name == "key_send":
            turn.move(use.cards, use.seat)
        else:
            turn.set_aside(use.cards, "key_chest")
            turn.remember("key_coins", 3)
            turn.set_aside(turn.show(1), "_secret")
            turn.remember("_secret", 1)


RULES = rg.Rules(hand_limits=(8, 8, 8, 8), variants=[Bazaar()])
