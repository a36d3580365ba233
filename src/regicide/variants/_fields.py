"""What the ready-made variants share: the checks of their fields, and naming their enemies."""

import attrs

from regicide._checks import check_range
from regicide._core.cards import OF_RANK, ROYALS, Cards, CardSet, Rank, set_of
from regicide._errors import InvalidSetup
from regicide._text import Voice

ALL_ENEMIES = set_of(ROYALS)
_MAX_NUMBER = 999


def royals(cards: Cards) -> CardSet:
    found = CardSet(cards)
    if others := found - ALL_ENEMIES:
        raise InvalidSetup(f"only Jacks, Queens and Kings can be enemies, not {others}")
    if not found:
        raise InvalidSetup("name at least one Jack, Queen or King")
    return found


def count(_: object, field: "attrs.Attribute[int]", number: int) -> None:
    check_range(field.name, number, 0, _MAX_NUMBER)


def change(_: object, field: "attrs.Attribute[int]", number: int) -> None:
    check_range(field.name, number, -_MAX_NUMBER, _MAX_NUMBER)


def in_words(enemies: CardSet, voice: Voice) -> str:
    """Whole ranks are named together, as in "the Queens and the King of Spades"."""
    if enemies == ALL_ENEMIES:
        return voice.say("variant.all")
    names = []
    for rank in (Rank.JACK, Rank.QUEEN, Rank.KING):
        cards = enemies & set_of(OF_RANK[rank])
        if len(cards) == 4:
            names.append(voice.say(f"variant.{rank.name.lower()}s"))
        else:
            names += [voice.word(card, "the") for card in cards]
    return voice.join(names)
