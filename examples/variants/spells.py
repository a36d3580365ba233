"""Spells with charges, and a shop that sells more charges.

regicide play --rules examples/variants/spells.py
regicide play --rules examples/variants/spells.py:SHOP_RULES
"""

from collections.abc import Iterable

import attrs

import regicide as rg
from regicide.variants import Stronger, Turn, Variant


@attrs.frozen
class Spell(Variant):
    """What all spells share. A spell's name is also its offer, and its key in `memory`."""

    charges: int = 1

    def cast(self, turn: Turn) -> None:
        raise NotImplementedError

    def charges_left(self, view: rg.View) -> int:
        return view.memory.get(self.name, self.charges)

    def on_reveal(self, turn: Turn) -> None:
        turn.remember(self.name, self.charges_left(turn.view))  # so that players see the number

    def offers(self, view: rg.View) -> Iterable[rg.Use]:
        return [rg.Use(self.name)] if self.charges_left(view) else []

    def on_use(self, turn: Turn, use: rg.Use) -> None:
        turn.remember(self.name, self.charges_left(turn.view) - 1)
        self.cast(turn)


class Fireball(Spell):
    """Fireball: deal 10 damage."""

    name = "fireball"

    def cast(self, turn: Turn) -> None:
        turn.hurt(10)


class Insight(Spell):
    """Insight: draw three cards."""

    name = "insight"

    def cast(self, turn: Turn) -> None:
        turn.draw(turn.view.turn, 3)


class Barrier(Spell):
    """Barrier: shield 5, as Spades do."""

    name = "barrier"

    def cast(self, turn: Turn) -> None:
        turn.shield(5)


class Mending(Spell):
    """Mending: heal six cards, as Hearts do."""

    name = "mending"

    def cast(self, turn: Turn) -> None:
        turn.heal(6)


class Dispel(Spell):
    """Dispel: end the enemy's immunity."""

    name = "dispel"

    def cast(self, turn: Turn) -> None:
        turn.change_enemy(expose=True)


class Fury(Spell):
    """Fury: this turn's play deals double damage."""

    name = "fury"

    def offers(self, view: rg.View) -> Iterable[rg.Use]:
        is_useful = view.phase is rg.Phase.PLAY and not view.memory.get("_furious")
        return super().offers(view) if is_useful else []

    def cast(self, turn: Turn) -> None:
        turn.remember("_furious", 1)

    def damage(self, view: rg.View, cards: rg.CardSet, amount: int) -> int:
        return amount * 2 if view.memory.get("_furious") else amount

    def on_turn(self, turn: Turn) -> None:
        turn.remember("_furious", 0)


class LastStand(Spell):
    """Last stand: survive an attack that you cannot pay, by throwing away your hand."""

    name = "last_stand"

    def offers(self, view: rg.View) -> Iterable[rg.Use]:
        owed = view.enemy.attack if view.enemy and view.phase is rg.Phase.DISCARD else 0
        return super().offers(view) if view.rules.value(view.hand) < owed else []

    def cast(self, turn: Turn) -> None:
        turn.discard_random(turn.view.turn, 10)  # no hand has more
        turn.owe(0)


@attrs.frozen
class Shop(Variant):
    """A kill earns a gem, or two if it is exact. A shop then sells one random spell for two."""

    name = "shop"
    wares: tuple[str, ...] = ("fireball", "insight", "barrier")

    def on_defeat(self, turn: Turn, card: rg.Card, exact: bool) -> None:
        turn.remember("gems", turn.view.memory.get("gems", 0) + 1 + exact)
        if turn.view.memory["gems"] >= 2:
            turn.remember("_stock", turn.roll(len(self.wares)))  # 0 means that it is closed

    def offers(self, view: rg.View) -> Iterable[rg.Use]:
        stock = view.memory.get("_stock")
        return [rg.Use(f"buy_{self.wares[stock - 1]}"), rg.Use("leave_shop")] if stock else []

    def forbids(self, view: rg.View, action: rg.Action) -> bool:
        return bool(view.memory.get("_stock")) and not isinstance(action, rg.Use)

    def on_use(self, turn: Turn, use: rg.Use) -> None:
        turn.remember("_stock", 0)
        if (ware := use.name.removeprefix("buy_")) in self.wares:
            turn.remember("gems", turn.view.memory["gems"] - 2)
            turn.remember(ware, turn.view.memory.get(ware, 0) + 1)


STRONGER = Stronger(health=12, attack=3)

RULES = rg.Rules(
    solo_flips=1, variants=[STRONGER, Insight(2), Fireball(2), Barrier(2), Mending(1), Fury(1)]
)
SHOP_RULES = rg.Rules(
    solo_flips=1, variants=[STRONGER, Insight(1), Fireball(1), Barrier(1), Shop()]
)
