"""The enemy being fought: its health, attack, shield and immunity."""

from typing import final

import attrs

from regicide._core.cards import SPADES, Card, Rank
from regicide._core.rules import Rules


@final
@attrs.frozen
class Enemy:
    """The royal that is face up, and what has been done to it so far."""

    card: Card
    """A Jack, Queen or King."""
    max_health: int
    """Its health when it was turned up."""
    base_attack: int
    """Its attack before any shield."""
    damage: int
    """All the health that it has lost."""
    spades: int
    """The total of all Spades plays against it, whether or not they shield yet."""
    immune: bool
    """Whether it still stops the power of its own suit. A Jester ends that."""

    @property
    def health(self) -> int:
        """What is left to take; at least 1, since a defeated enemy leaves."""
        return self.max_health - self.damage

    @property
    def shield(self) -> int:
        """`spades`, or 0 while a Spades enemy's immunity holds them back."""
        return 0 if self.immune and self.card._bit & SPADES else self.spades

    @property
    def attack(self) -> int:
        """What a player owes at step 4: `base_attack` less `shield`, and at least 0."""
        attack = self.base_attack - self.shield
        return attack if attack > 0 else 0

    def _hit(self, damage: int, spades: int) -> "Enemy":
        return Enemy(
            self.card,
            self.max_health,
            self.base_attack,
            self.damage + damage,
            self.spades + spades,
            self.immune,
        )


def enemy_of(
    card: Card, rules: Rules, damage: int = 0, spades: int = 0, immune: bool = True
) -> Enemy:
    tier = card.rank - Rank.JACK
    return Enemy(card, rules.enemy_health[tier], rules.enemy_attack[tier], damage, spades, immune)
