"""The ready-made variant that gives enemies special abilities."""

from typing import final

import attrs

from regicide._checks import check_type, plain_int
from regicide._core.actions import Action, Play
from regicide._core.cards import Card, CardSet, Suit
from regicide._core.variant import EnemyRule, Fight
from regicide._core.variant_turn import Turn
from regicide._errors import InvalidSetup
from regicide._languages.messages import quote
from regicide._text import Voice
from regicide.variants._fields import ALL_ENEMIES, count, in_words, royals

# Each ability, and the hook that it needs.
_HOOKS = {
    "armor": "damage",
    "regenerate": "on_attack",
    "rage": "on_attack",
    "mill": "on_reveal",
    "discard": "on_reveal",
    "immune": "power",
    "no_combos": "forbids",
}


def _suit(suit: Suit | str | None) -> Suit | None:
    if suit is None:
        return None
    if check_type("immune", suit, str).lower() not in tuple(Suit):
        raise InvalidSetup(f"immune must be one of {', '.join(Suit)}, not {quote(suit)}")
    return Suit(suit.lower())


def _switch(value: bool) -> bool:
    return check_type("no_combos", value, bool)


@final
@attrs.frozen
class Trait(EnemyRule):
    """Give some enemies special abilities. Each number is from 0 to 999. Added in 1.2.

    >>> from regicide.variants import Trait
    >>> rules = rg.Rules(variants=[Trait("KS KH", armor=2)])
    >>> rg.preview(rg.position(hands=["9D"], enemy="KS", rules=rules), rg.Play("9D")).damage
    7
    """

    name = "trait"

    enemies: CardSet = attrs.field(default=ALL_ENEMIES, converter=royals)
    """The royals that have these abilities. By default, all twelve."""
    armor: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=count)
    """This much is taken off the damage of each play."""
    regenerate: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=count)
    """The health that it regains at the start of each step 4."""
    rage: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=count)
    """Its attack rises by this much at the start of each step 4."""
    mill: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=count)
    """When it is turned up, this many cards of the Tavern are discarded."""
    discard: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=count)
    """After that, this many random cards of each hand are discarded."""
    immune: Suit | None = attrs.field(default=None, kw_only=True, converter=_suit)
    """A second suit whose power does nothing until a Jester is played. It frees no Spades."""
    no_combos: bool = attrs.field(default=False, kw_only=True, converter=_switch)
    """Only single cards may be played against it."""

    def power(self, view: Fight, suit: Suit, amount: int) -> int:
        enemy = view.enemy
        is_second_suit = suit is self.immune and enemy and suit is not enemy.card.suit
        return 0 if is_second_suit and enemy and enemy.immune and self._holds(view) else amount

    def damage(self, view: Fight, cards: CardSet, amount: int) -> int:
        return amount - self.armor if self._holds(view) else amount

    def forbids(self, view: Fight, action: Action) -> bool:
        is_combo = isinstance(action, Play) and action._mask.bit_count() > 1
        return is_combo and self.no_combos and self._holds(view)

    def on_reveal(self, turn: Turn) -> None:
        turn.mill(self.mill)
        for seat in range(turn.view.players if self.discard else 0):
            turn.discard_random(seat, self.discard)

    def on_attack(self, turn: Turn) -> None:
        turn.change_enemy(health=self.regenerate, attack=self.rage)

    def abilities(self, lang: str = "en") -> tuple[str, ...]:
        """A short phrase for each ability, to show beside the enemy."""
        return self._phrases(Voice(lang), "short")

    def ability_of(self, card: Card, lang: str = "en") -> str | None:
        if card not in self.enemies:
            return None
        return Voice(lang).say("list.semicolon").join(self.abilities(lang)) or None

    def describe(self, lang: str = "en") -> str:
        voice = Voice(lang)
        phrases = voice.say("list.semicolon").join(self._phrases(voice, "long"))
        return voice.say(
            "variant.trait",
            enemies=in_words(self.enemies, voice),
            abilities=phrases or voice.say("variant.nothing"),
        )

    def _phrases(self, voice: Voice, length: str) -> tuple[str, ...]:
        values = {ability: getattr(self, ability) for ability in _HOOKS}
        return tuple(
            voice.say(f"variant.{ability}.{length}", value=value)
            for ability, value in values.items()
            if value
        )

    def _holds(self, view: Fight) -> bool:
        """Whether the present enemy has this trait."""
        return view.enemy is not None and self._acts_against(view.enemy.card)

    def _acts_against(self, royal: Card) -> bool:
        return bool(royal._bit & self.enemies._mask)

    def _uses(self, hook: str) -> bool:
        return any(getattr(self, ability) for ability, used in _HOOKS.items() if used == hook)

    def __repr__(self) -> str:
        shown = [f"{name}={value!r}" for name in _HOOKS if (value := getattr(self, name))]
        enemies = [] if self.enemies == ALL_ENEMIES else [f"'{self.enemies}'"]
        return f"Trait({', '.join(enemies + shown)})"
