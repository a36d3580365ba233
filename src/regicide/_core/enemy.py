"""The enemy being fought: its health, attack, shield and immunity."""

from functools import lru_cache
from typing import final

import attrs

from regicide._core.cards import DECK, Card, Rank, Suit
from regicide._core.drafts import draft_class
from regicide._core.rules import Rules
from regicide._errors import InvalidSetup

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

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.card, Card) or self != changed(self):
            raise InvalidSetup(
                "an enemy's health, shield and attack must follow from its other numbers:"
                " use position or enemy_after to get another enemy"
            )

    @property
    def _owed_change(self) -> int:
        """How much more than its usual attack a variant asks for at this step 4."""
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


def with_owed(enemy: Enemy, owed: int | None) -> Enemy:
    """The enemy that asks for this amount at step 4, or for the usual amount if it is `None`."""
    numbers = enemy.max_health, enemy.base_attack, enemy.damage, enemy.spades
    return _enemy(enemy.card._index, *numbers, enemy.immune, owed)


@lru_cache(maxsize=4096)  # the same few fights come up in game after game
def _enemy(
    index: int,
    max_health: int,
    base_attack: int,
    damage: int,
    spades: int,
    immune: bool,
    owed: int | None = None,
) -> Enemy:
    draft = _Draft()
    draft.card, draft.max_health, draft.base_attack = DECK[index], max_health, base_attack
    draft.damage, draft.spades, draft.immune = damage, spades, immune
    draft.health = max(max_health - damage, 0)
    draft.shield = 0 if immune and draft.card.suit is Suit.SPADES else spades
    draft.attack = max(base_attack - draft.shield, 0) if owed is None else owed
    draft.__class__ = Enemy
    return draft  # type: ignore[no-any-return]


_Draft = draft_class(Enemy)
