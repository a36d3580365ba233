"""The enemy being fought: its health, attack, shield and immunity."""

from functools import lru_cache
from typing import final

import attrs

from regicide._core.cards import DECK, Card, Rank, Suit
from regicide._core.rules import Rules

_JACK = Rank.JACK


@final
@attrs.frozen
class Enemy:
    """The royal that is face up, and what has been done to it so far."""

    card: Card
    """A Jack, Queen or King."""
    max_health: int
    """Its health when it was turned up."""
    base_attack: int
    """Its attack before any shield. Only a variant changes it."""
    damage: int
    """All the health that it has lost."""
    spades: int
    """The total of all Spades plays against it, whether or not they shield yet."""
    immune: bool
    """Whether it still stops the power of its own suit. A Jester ends that."""

    health: int
    """The health that it has left. Only `enemy_after` gives a defeated enemy, with 0."""
    shield: int
    """`spades`, or 0 while a Spades enemy's immunity holds them back."""
    attack: int
    """What a player owes at step 4: `base_attack` minus `shield`, and at least 0.

    At step 4, a variant may ask for another amount. This shows that amount until it is paid.
    """

    @property
    def _extra(self) -> int:
        return self.attack - max(self.base_attack - self.shield, 0)

    @property
    def held_back(self) -> int:
        """The shield that immunity holds back, and that a Jester would free. Added in 1.1."""
        return self.spades - self.shield


def enemy_of(
    card: Card, rules: Rules, damage: int = 0, spades: int = 0, immune: bool = True
) -> Enemy:
    tier = card.rank - _JACK
    health, attack = rules.enemy_health[tier], rules.enemy_attack[tier]
    if rules.variants:
        health, attack = rules._hooks.enemy(card, health, attack)
    return _enemy(card._index, health, attack, damage, spades, immune)


def changed(enemy: Enemy, *, damage: int = 0, spades: int = 0, jester: bool = False) -> Enemy:
    """The enemy after more damage, more Spades, or a Jester."""
    return _enemy(
        enemy.card._index,
        enemy.max_health,
        enemy.base_attack,
        enemy.damage + damage,
        enemy.spades + spades,
        enemy.immune and not jester,
    )


def adjusted(enemy: Enemy, health: int, attack: int) -> Enemy:
    """The enemy with more health left and more attack. Its health stays at least 1."""
    damage = min(max(enemy.damage - health, 0), enemy.max_health - 1)
    attack = max(enemy.base_attack + attack, 0)
    return _enemy(enemy.card._index, enemy.max_health, attack, damage, enemy.spades, enemy.immune)


def owing(enemy: Enemy, owed: int | None) -> Enemy:
    """The enemy that asks for this amount at step 4, or for the usual amount if it is `None`."""
    usual = changed(enemy)
    return usual if owed in (None, usual.attack) else attrs.evolve(usual, attack=owed)


@lru_cache(maxsize=4096)  # the same few fights come up in game after game
def _enemy(
    index: int, max_health: int, base_attack: int, damage: int, spades: int, immune: bool
) -> Enemy:
    card = DECK[index]
    shield = 0 if immune and card.suit is Suit.SPADES else spades
    health, attack = max(max_health - damage, 0), max(base_attack - shield, 0)
    return Enemy(card, max_health, base_attack, damage, spades, immune, health, shield, attack)
