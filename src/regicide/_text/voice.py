"""A language together with the players' names, and the words for cards and for variants."""

import copy
import re
from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeVar

from regicide._checks import check_type, wrong_type
from regicide._core.actions import Use
from regicide._core.cards import Card, Rank, Suit, as_card
from regicide._core.hooks import words_of
from regicide._core.rules import RULEBOOK, Rules
from regicide._errors import InvalidSetup
from regicide._languages import Speaker, codes, find
from regicide._languages.messages import Message, quote, seat_label
from regicide._languages.speaker import has_sentence, printable

T = TypeVar("T")


def languages(tags: str | None = None) -> tuple[str, ...]:
    """The codes of the languages that the library speaks, added ones too. Added in 1.1.

    >>> rg.languages("de, es-419;q=0.9, en;q=0.5"), rg.languages("es_ES.UTF-8@euro")
    (('es', 'en'), ('es',))

    Args:
        tags: A locale's name or a language tag, or several with `:` or `,` between them. Only the
            languages that they name are returned, in that order. So the result may be empty.
    """
    if tags is None:
        return tuple(codes())
    named = map(find, re.split("[:,]", check_type("tags", tags, str)))
    return tuple(dict.fromkeys(language.code for language in named if language))


def label_for(rules: Rules, key: str, lang: str = "en") -> str:
    """The words for an offer's name, a pile, a memory key or a variant's name. Added in 1.3.

    The first variant that knows the key gives them. If none does, each `_` in the key becomes a
    space. A key that starts with `_` is not for players, so its label is empty.

    >>> rg.variants.label_for(rg.RULEBOOK, "fire_ball"), rg.variants.label_for(rg.RULEBOOK, "_used")
    ('fire ball', '')
    """
    return Voice(lang, rules=rules).label(check_type("key", key, str))


def abilities_of(rules: Rules, card: Card | str, lang: str = "en") -> tuple[str, ...]:
    """What to show beside a royal: a phrase from each variant that gives it one. Added in 1.3.

    >>> rules = rg.Rules(variants=[rg.variants.Trait("KS", armor=2, no_combos=True)])
    >>> rg.variants.abilities_of(rules, "KS"), rg.variants.abilities_of(rules, "KH")
    (('Armor 2; Single cards only',), ())
    """
    return Voice(lang, rules=rules).abilities(as_card(card))


class Voice(Speaker):
    """A speaker who knows cards, seats and variants. It adds these styles of placeholder:

    - `{cards:name}` and `{cards:the}`: a card or cards in words, without or with articles;
    - `{cards:object}`: the same, in a further form that the language has, here `card.object`;
    - `{card:derrotado|derrotada}`: the form for a card's gender.
    """

    def __init__(
        self, lang: str, names: Sequence[str] | None = None, rules: Rules = RULEBOOK
    ) -> None:
        if names is not None and (isinstance(names, str) or not isinstance(names, Sequence)):
            raise wrong_type("names", "a list with a name for each seat", names)
        language = find(check_type("lang", lang, str))
        if language is None:
            raise InvalidSetup(f"lang must be one of {', '.join(codes())}, not {quote(lang)}")
        super().__init__(language)
        self.names = [check_type("a name", name, str) for name in names or ()]
        self.rules = check_type("rules", rules, Rules)

    def under(self, rules: Rules) -> Self:
        """The same voice, with the labels of other rules."""
        voice = copy.copy(self)
        voice.rules = rules
        return voice

    def tell(self, message: Message) -> str:
        """Like `say`, and each seat among the facts is called by its name."""
        return self.say(message.key, **message.with_names(self.seat))

    def seat(self, seat: int) -> str:
        """A seat's name without control characters, or its label if it has no name."""
        name = self.names[seat] if 0 <= seat < len(self.names) else ""
        return printable(name) or seat_label(seat)

    def label(self, key: str) -> str:
        """The words for a variant's name, offer, pile or memory key. A hidden key has none."""
        if key.startswith("_"):
            return ""
        labels = (words_of(variant, "label_for", key, self.code) for variant in self.rules.variants)
        return next(filter(None, labels), printable(key.replace("_", " ")))

    def labelled(self, values: Mapping[str, T]) -> list[tuple[str, T]]:
        """The counters or the piles that players may see, each with its label."""
        return [(label, value) for key, value in values.items() if (label := self.label(key))]

    def variant(self, name: str) -> str:
        """The words for a variant's name. The ready-made ones have theirs under any rules."""
        key = f"variant.label.{name}"
        return self.say(key) if has_sentence(key) else self.label(name.lstrip("_"))

    def offer(self, use: Use) -> str:
        """An offer as on a button: its label, and then its cards and its seat."""
        move = self.label(use.name)
        if use.cards:
            move = self.say("action.Use.cards", name=move, cards=use.cards)
        if use.seat is not None:
            move = self.say("action.Use.seat", move=move, seat=self.seat(use.seat))
        return move

    def abilities(self, card: Card) -> tuple[str, ...]:
        """What each variant gives this royal."""
        told = (words_of(variant, "ability_of", card, self.code) for variant in self.rules.variants)
        return tuple(filter(None, told))

    def rank(self, rank: Rank) -> str:
        is_number = Rank.TWO <= rank <= Rank.TEN
        return str(rank.value) if is_number else self.say(f"rank.{rank.name.lower()}")

    def word(self, fact: Any, style: str = "") -> str:
        if style.isidentifier() and style not in ("and", "or"):
            cards = [fact] if isinstance(fact, Card) else list(fact)
            names = [self._card(card, style) for card in cards]
            return self.join(names) if names else self.say("card.none")
        if isinstance(fact, Suit) and not style:
            return self.say(f"suit.{fact}")
        return super().word(fact, style)

    def _item(self, fact: object) -> str:
        return self._card(fact) if isinstance(fact, Card) else self.word(fact)

    def _form(self, fact: object) -> int:
        if isinstance(fact, Card):
            genders: dict[str, int] = self.language.table("grammar.genders")
            return genders.get(fact.rank.name.lower(), 1) - 1
        return super()._form(fact)

    def _card(self, card: Card, form: str = "name") -> str:
        own = self.language.sentences
        rank = own.get(f"rank.{card.rank.name.lower()}.{form}") or self.rank(card.rank)
        name = self.say("card.name", rank=rank, suit=card.suit) if card.suit else rank
        pattern = own.get(f"card.{form}", "")
        if form == "name" or not (pattern or form == "the"):
            return name
        if not card.suit and "{suit}" in pattern:  # a Jester has no suit
            return name
        return self.say(f"card.{form}", card=card, name=name, rank=rank, suit=card.suit)
