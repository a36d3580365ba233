"""Rules for two or more players.

regicide play --players 3 --rules examples/variants/partners.py
"""

from collections.abc import Iterable

import attrs

import regicide as rg
from regicide.variants import Turn, Variant


def partners(view: rg.View) -> list[int]:
    return [seat for seat in range(view.players) if seat != view.turn]


class Gift(Variant):
    """Once for each enemy, you may give a partner a card."""

    name = "gift"

    def on_reveal(self, turn: Turn) -> None:
        turn.remember("gifts", 1)

    def offers(self, view: rg.View) -> Iterable[rg.Use]:
        if view.memory.get("gifts"):
            yield from (rg.Use("give", card, seat) for card in view.hand for seat in partners(view))

    def on_use(self, turn: Turn, use: rg.Use) -> None:
        turn.remember("gifts", 0)
        turn.move(use.cards, use.seat)


class HandOver(Variant):
    """After a kill, you may hand the turn to a partner."""

    name = "hand_over"

    def on_defeat(self, turn: Turn, card: rg.Card, exact: bool) -> None:
        turn.remember("_just_killed", 1)

    def on_attack(self, turn: Turn) -> None:
        turn.remember("_just_killed", 0)

    def offers(self, view: rg.View) -> Iterable[rg.Use]:
        if view.memory.get("_just_killed") and not view.table:  # a Jester skips on_attack
            yield from (rg.Use("hand_over", seat=seat) for seat in partners(view))

    def on_use(self, turn: Turn, use: rg.Use) -> None:
        turn.remember("_just_killed", 0)
        turn.pass_to(use.seat)


@attrs.frozen
class BigHand(Variant):
    """One player holds a card more."""

    name = "big_hand"
    seat: int = 0

    def draw_limit(self, view: rg.View, seat: int, limit: int) -> int:
        return limit + 1 if seat == self.seat else limit


RULES = rg.Rules(variants=[Gift(), HandOver(), BigHand()])
