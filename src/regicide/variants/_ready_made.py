"""The ready-made variants. All but `Trait` change only the set-up, so they play at full speed."""

from typing import final

import attrs

from regicide._checks import check_range, check_type, plain_int
from regicide._core.actions import Action, Play
from regicide._core.cards import OF_RANK, ROYALS, Card, Cards, CardSet, Rank, Suit, set_of
from regicide._core.variant import EnemyRule, Fight, Variant
from regicide._core.variant_turn import Turn
from regicide._errors import InvalidSetup
from regicide._languages.messages import quote
from regicide._text import Voice

_ALL_ENEMIES = set_of(ROYALS)
_MAX_NUMBER = 999


def _royals(cards: Cards) -> CardSet:
    found = CardSet(cards)
    if others := found - _ALL_ENEMIES:
        raise InvalidSetup(f"only Jacks, Queens and Kings can be enemies, not {others}")
    if not found:
        raise InvalidSetup("name at least one Jack, Queen or King")
    return found


def _amount(_: object, field: "attrs.Attribute[int]", number: int) -> None:
    check_range(field.name, number, 0, _MAX_NUMBER)


def _change(_: object, field: "attrs.Attribute[int]", number: int) -> None:
    check_range(field.name, number, -_MAX_NUMBER, _MAX_NUMBER)


def _sentence(name: str, enemies: CardSet, voice: Voice, **lists: str) -> str:
    """A variant's rule. Whole ranks are named together: "the Queens and the King of Spades"."""
    names = []
    for rank in (Rank.JACK, Rank.QUEEN, Rank.KING):
        cards = enemies & set_of(OF_RANK[rank])
        if len(cards) == 4:
            names.append(voice.say(f"variant.{rank.name.lower()}s"))
        else:
            names += [voice.word(card, "the") for card in cards]
    whom = voice.say("variant.all") if enemies == _ALL_ENEMIES else voice.join(names)
    facts = {key: words or voice.say("variant.nothing") for key, words in lists.items()}
    return voice.say(f"variant.{name}", enemies=whom, **facts)


def _label_for(self: Variant, key: str, lang: str = "en") -> str | None:
    """The words for this variant's name, which is its only key. Added in 1.3."""
    return Voice(lang).variant(key) if key == self.name else None


@final
@attrs.frozen
class Mulligan(Variant):
    """Deal again until some hand has a Diamond. Added in 1.2."""

    name = "mulligan"
    label_for = _label_for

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
    label_for = _label_for

    cards: CardSet = attrs.field(converter=_royals)
    """One or more Jacks, Queens and Kings."""

    def castle(self, cards: CardSet) -> CardSet:
        return self.cards

    def describe(self, lang: str = "en") -> str:
        return _sentence(self.name, self.cards, Voice(lang))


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
    label_for = _label_for

    enemies: CardSet = attrs.field(default=_ALL_ENEMIES, converter=_royals)
    """The royals that change. By default, all twelve."""
    health: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=_change)
    """What is added to their health: -999 to 999."""
    attack: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=_change)
    """What is added to their attack: -999 to 999."""

    def enemy(self, card: Card, health: int, attack: int) -> tuple[int, int]:
        if card in self.enemies:
            return health + self.health, attack + self.attack
        return health, attack

    def describe(self, lang: str = "en") -> str:
        voice, amounts = Voice(lang), {"health": self.health, "attack": self.attack}
        changes = [voice.say(f"variant.{key}", amount=f"{n:+}") for key, n in amounts.items() if n]
        return _sentence(self.name, self.enemies, voice, changes=voice.join(changes))


# Each ability, and the hook that it needs.
_HOOK_OF = {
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
    label_for = _label_for

    enemies: CardSet = attrs.field(default=_ALL_ENEMIES, converter=_royals)
    """The royals that have these abilities. By default, all twelve."""
    armor: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=_amount)
    """This much is taken off the damage of each play."""
    regenerate: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=_amount)
    """The health that it regains at the start of each step 4."""
    rage: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=_amount)
    """Its attack rises by this much at the start of each step 4."""
    mill: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=_amount)
    """When it is turned up, this many cards of the Tavern are discarded."""
    discard: int = attrs.field(default=0, kw_only=True, converter=plain_int, validator=_amount)
    """After that, this many random cards of each hand are discarded."""
    immune: Suit | None = attrs.field(default=None, kw_only=True, converter=_suit)
    """A second suit whose power does nothing until a Jester is played. It frees no Spades."""
    no_combos: bool = attrs.field(default=False, kw_only=True, converter=_switch)
    """Only single cards may be played against it."""

    def power(self, view: Fight, suit: Suit, amount: int) -> int:
        enemy = view.enemy
        is_second_suit = suit is self.immune and enemy and suit is not enemy.card.suit
        return 0 if is_second_suit and enemy and enemy.immune and self._applies(view) else amount

    def damage(self, view: Fight, cards: CardSet, amount: int) -> int:
        return amount - self.armor if self._applies(view) else amount

    def forbids(self, view: Fight, action: Action) -> bool:
        is_combo = isinstance(action, Play) and action._mask.bit_count() > 1
        return is_combo and self.no_combos and self._applies(view)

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
        return _sentence(self.name, self.enemies, voice, abilities=phrases)

    def _given(self) -> dict[str, object]:
        """The abilities that are not 0 or off."""
        return {ability: value for ability in _HOOK_OF if (value := getattr(self, ability))}

    def _phrases(self, voice: Voice, length: str) -> tuple[str, ...]:
        given = self._given().items()
        return tuple(voice.say(f"variant.{name}.{length}", value=value) for name, value in given)

    def _applies(self, view: Fight) -> bool:
        """Whether the present enemy has this trait."""
        return view.enemy is not None and self._acts_against(view.enemy.card)

    def _acts_against(self, royal: Card) -> bool:
        return bool(royal._bit & self.enemies._mask)

    def _uses(self, hook: str) -> bool:
        return any(_HOOK_OF[ability] == hook for ability in self._given())

    def __repr__(self) -> str:
        shown = [f"{name}={value!r}" for name, value in self._given().items()]
        enemies = [] if self.enemies == _ALL_ENEMIES else [f"'{self.enemies}'"]
        return f"Trait({', '.join(enemies + shown)})"
