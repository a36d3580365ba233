"""`describe`: which sentences each kind of value gets. The words are the language's."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import attrs

from regicide._core.actions import Action, Discard, Play
from regicide._core.board import Medal, Outcome
from regicide._core.cards import Card, CardSet
from regicide._core.errors import IllegalAction, ParseError, Reason, wrong_type
from regicide._core.events import (
    Attacked,
    Drew,
    EnemyDefeated,
    Event,
    GameEnded,
    JesterFlipped,
)
from regicide._core.preview import Preview
from regicide._core.rules import Rules
from regicide._core.view import View
from regicide._text.language import Voice

Describable: TypeAlias = (
    Card
    | CardSet
    | Action
    | Event
    | Reason
    | Outcome
    | Medal
    | Preview
    | View
    | Rules
    | IllegalAction
    | ParseError
)

_SEAT_FACTS = ("seat", "next_seat", "turn", "last_seat")


def describe(value: Describable, *, lang: str = "en", names: Sequence[str] | None = None) -> str:
    """A value in words, as plain text: escape it before it goes into HTML or other markup.

    A view and rules take several lines. The wording may improve from release to release.

    Args:
        value: A card, set, action, event, reason, outcome, medal, preview, view, rules,
            `IllegalAction` or `ParseError`. Events are told as they are, so `redact` them first.
        lang: `"en"` or `"es"`. A region, as in `"es-MX"`, is ignored.
        names: What to call each seat, in place of `P1` to `P4`.

    Raises:
        InvalidSetup: There are no words for that language.
    """
    voice = Voice(lang, names)
    match value:
        case Card() | CardSet():
            return voice.format_field(value, "name")
        case Reason():  # most refusals hold numbers, and the others serve as they are
            own_words = f"reason.{value}" in voice.language.sentences
            return voice.say(f"{'reason' if own_words else 'refusal'}.{value}")
        case Outcome() | Medal():
            return voice.say(f"{type(value).__name__.lower()}.{value}")
        case Preview():
            return " ".join(_preview(value, voice)) or voice.say("preview.nothing")
        case View():
            return "\n".join(_view(value, voice))
        case Rules():
            return "\n".join(_rules(value, voice))
        case IllegalAction():
            return _tell(voice, f"refusal.{value._key}", dict(value._facts))
        case ParseError():
            return voice.say(f"parse.{value._key}", **value._facts) if value._key else str(value)
        case Play() | Discard():
            return voice.say(type(value).__name__, cards=value.cards)
        case GameEnded():
            return voice.say(f"outcome.{value.outcome}")
    if isinstance(value, Action | Event):
        key = type(value).__name__ + _case(value)
        return _tell(voice, key, attrs.asdict(value, recurse=False))
    raise wrong_type("value", "something that a player may be shown, such as a View", value)


def _tell(voice: Voice, key: str, facts: dict[str, object]) -> str:
    for name in _SEAT_FACTS:
        if isinstance(seat := facts.get(name), int):
            facts[name] = voice.seat(seat)
    return voice.say(key, **facts)


def _case(event: Action | Event) -> str:
    """The end of the key, for an event that needs other words than most of its kind."""
    match event:
        case Drew(card=None):
            return ".hidden"
        case EnemyDefeated(exact=True):
            return ".exact"
        case Attacked(amount=0):
            return ".harmless"
        case JesterFlipped(discarded=cards) if not cards:
            return ".empty"
    return ""


def _preview(seen: Preview, voice: Voice) -> Iterator[str]:
    if seen.damage:
        yield voice.say("preview.damage", amount=seen.damage)
    if seen.blocked:
        yield voice.say("preview.blocked", suit=seen.blocked)
    if seen.healed:
        yield voice.say("preview.healed", count=seen.healed)
    if len(seen.drawn) == 1 and seen.drawn[0]:
        yield voice.say("preview.drawn", count=seen.drawn[0])
    elif any(seen.drawn):
        draws = [
            voice.say("preview.draws", seat=voice.seat(seat), count=count)
            for seat, count in enumerate(seen.drawn)
            if count
        ]
        yield voice.join(draws) + "."
    if seen.shield and not seen.defeats:
        yield voice.say("preview.shield", amount=seen.shield)
    if seen.defeats:
        yield voice.say("preview.exact" if seen.exact else "preview.defeats")
    if seen.to_discard:
        yield voice.say("preview.to_discard", amount=seen.to_discard)


def _view(view: View, voice: Voice) -> Iterator[str]:
    if enemy := view.enemy:
        immunity = voice.say("view.immune" if enemy.immune else "view.exposed", card=enemy.card)
        yield voice.say("view.enemy", enemy=enemy) + " " + immunity
    if view.table:
        yield voice.say("view.table", cards=[card for play in view.table for card in play])
    yield voice.say("view.piles", view=view, discards=len(view.discard))
    others = [
        voice.say("view.holds", seat=voice.seat(seat), count=size)
        for seat, size in enumerate(view.hand_sizes)
        if seat != view.seat
    ]
    if others:
        yield voice.join(others) + "."
    if view.seat is not None:
        yield voice.say("view.hand", cards=view.hand) if view.hand else voice.say("view.no_hand")
    if view.flips_left:
        yield voice.say("view.flips", count=view.flips_left)
    if view.outcome:
        yield voice.say(f"outcome.{view.outcome}")
    else:
        yield voice.say(f"view.{view.phase}", seat=voice.seat(view.turn), enemy=view.enemy)
    if view.medal:
        yield voice.say(f"medal.{view.medal}")


def _rules(rules: Rules, voice: Voice) -> Iterator[str]:
    """A line a field. A switch that is off, or a number that is 0, may have words of its own."""
    for name, setting in attrs.asdict(rules).items():
        key = f"rules.{name}"
        if not setting and f"{key}.off" in voice.language.sentences:
            key += ".off"
        numbers = setting if isinstance(setting, Sequence) else ()
        yield voice.say(key, value=voice.join(map(str, numbers)) if numbers else setting)
