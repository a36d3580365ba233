"""The ready-made variants that change only the set-up. Their games are played at full speed."""

from typing import final

import attrs

from regicide._checks import plain_int
from regicide._core.cards import Card, CardSet, Suit
from regicide._core.variant import Variant
from regicide._text import Voice
from regicide.variants._fields import ALL_ENEMIES, change, in_words, royals


@final
@attrs.frozen
class Mulligan(Variant):
    """Deal again until some hand has a Diamond. Added in 1.2."""

    name = "mulligan"

    def accepts_deal(self, hands: tuple[CardSet, ...]) -> bool:
        return any(card.suit is Suit.DIAMONDS for hand in hands for card in hand)

    def describe(self, lang: str = "en") -> str:
        return Voice(lang).say("variant.mulligan")


@final
@attrs.frozen
class Castle(Variant):
    """Fight only these royals. The others are out of the game. Added in 1.2.

    >>> from regicide.variants import Castle
    >>> rg.new_game(rules=rg.Rules(variants=[Castle("JS QS KS")])).enemy_count
    3
    """

    name = "castle"
    cards: CardSet = attrs.field(converter=royals)
    """One or more Jacks, Queens and Kings."""

    def castle(self, cards: CardSet) -> CardSet:
        return self.cards

    def describe(self, lang: str = "en") -> str:
        voice = Voice(lang)
        return voice.say("variant.castle", enemies=in_words(self.cards, voice))


@final
@attrs.frozen
class Stronger(Variant):
    """Add to the numbers of some enemies. A negative number makes them weaker. Added in 1.2.

    Health never falls below 1, or attack below 0.

    >>> from regicide.variants import Stronger
    >>> rg.new_game(rules=rg.Rules(variants=[Stronger(health=5)])).enemy.health
    25
    """

    name = "stronger"
    enemies: CardSet = attrs.field(default=ALL_ENEMIES, converter=royals)
    """The royals that change. By default, all twelve."""
    health: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=change)
    """What is added to their health: -999 to 999."""
    attack: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=change)
    """What is added to their attack: -999 to 999."""

    def enemy(self, card: Card, health: int, attack: int) -> tuple[int, int]:
        if card in self.enemies:
            return health + self.health, attack + self.attack
        return health, attack

    def describe(self, lang: str = "en") -> str:
        voice = Voice(lang)
        changes = [
            voice.say(f"variant.{key}", amount=f"{amount:+}")
            for key, amount in (("health", self.health), ("attack", self.attack))
            if amount
        ]
        return voice.say(
            "variant.stronger",
            enemies=in_words(self.enemies, voice),
            changes=voice.join(changes) or voice.say("variant.nothing"),
        )
