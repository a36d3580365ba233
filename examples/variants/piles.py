"""Rules that keep a face-up pile of their own.

regicide play --rules examples/variants/piles.py
"""

from collections.abc import Iterable

import regicide as rg
from regicide.variants import Turn, Variant


class Scout(Variant):
    """Once for each enemy, look at the Tavern's top three cards, and put them back in any order."""

    name = "scout"

    def on_reveal(self, turn: Turn) -> None:
        turn.remember("scouts", 1)

    def offers(self, view: rg.View) -> Iterable[rg.Use]:
        if view.aside["scouted"]:  # an order is chosen one card at a time
            return [rg.Use("put_on_top", card) for card in view.aside["scouted"]]
        return [rg.Use("scout")] if view.memory.get("scouts") and view.tavern_size else []

    def forbids(self, view: rg.View, action: rg.Action) -> bool:
        return bool(view.aside["scouted"]) and not isinstance(action, rg.Use)

    def on_use(self, turn: Turn, use: rg.Use) -> None:
        if use.name == "scout":
            turn.remember("scouts", 0)
            turn.set_aside(turn.show(3), "scouted")
        else:
            turn.move(use.cards, "top")


class Reserve(Variant):
    """You may put one card aside, and later play it together with another of its rank."""

    name = "reserve"

    def offers(self, view: rg.View) -> Iterable[rg.Use]:
        if view.phase is not rg.Phase.PLAY:
            return []
        if not (kept := view.aside["reserve"]):
            return [rg.Use("put_aside", card) for card in view.hand if card.suit]
        return [rg.Use("play_pair", kept | c) for c in view.hand if c.rank is min(kept).rank]

    def on_use(self, turn: Turn, use: rg.Use) -> None:
        if use.name == "put_aside":
            turn.set_aside(use.cards, "reserve")
        else:
            turn.play(use.cards)


class Wards(Variant):
    """Each turn a Tavern card joins the wards. Their suits do nothing until the enemy falls."""

    name = "wards"

    def on_turn(self, turn: Turn) -> None:
        turn.set_aside(turn.show(1), "wards")

    def active_suits(
        self, view: rg.View, cards: rg.CardSet, suits: frozenset[rg.Suit]
    ) -> frozenset[rg.Suit]:
        return suits - {card.suit for card in view.aside["wards"]}

    def on_defeat(self, turn: Turn, card: rg.Card, exact: bool) -> None:
        turn.move(turn.view.aside["wards"], "discard")


RULES = rg.Rules(variants=[Scout(), Reserve(), Wards()])
