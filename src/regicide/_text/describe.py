"""`describe`: which sentences each kind of value gets. The words are the language's."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Protocol, TypeAlias, runtime_checkable

import attrs

from regicide._checks import check_type, wrong_type
from regicide._core import events
from regicide._core.actions import Action, Use
from regicide._core.board import Medal, Outcome
from regicide._core.cards import Card, CardSet, Rank, Suit
from regicide._core.enemy import Enemy
from regicide._core.events import Drew, Event
from regicide._core.hooks import words_of
from regicide._core.lookahead.preview import Preview
from regicide._core.refusals import Reason, forbidden_by
from regicide._core.rules import RULEBOOK, Rules
from regicide._core.view import View
from regicide._errors import RegicideError, message_of
from regicide._languages.messages import Message
from regicide._languages.speaker import has_sentence
from regicide._text.rules import manual, settings
from regicide._text.view import enemy_sentences, view_lines
from regicide._text.voice import Voice


@runtime_checkable
class SelfDescribing(Protocol):
    """A value from a higher layer, such as an `Explanation`, which chooses its own sentences."""

    def _describe(self, voice: Voice) -> str: ...


Describable: TypeAlias = (
    Card
    | CardSet
    | Suit
    | Rank
    | Action
    | Event
    | Sequence[Event]
    | Reason
    | Outcome
    | Medal
    | Preview
    | Enemy
    | View
    | Rules
    | RegicideError
    | SelfDescribing
)


def describe(
    value: "Describable",  # in quotes, so that `help` shows the name and not the whole union
    *,
    lang: str = "en",
    names: Sequence[str] | None = None,
    full: bool = False,
    rules: Rules | None = None,
    differences: bool = False,
) -> str:
    """A value in words, as plain text: escape it before it goes into HTML or other markup.

    A view and rules take several lines. The wording may improve from release to release.

    >>> rg.describe(rg.Play("QH AD"), lang="es")
    'Jugar el As de diamantes y la Reina de corazones'
    >>> rg.describe([rg.Drew(0, None), rg.Drew(1, None), rg.Drew(0, None)], names=["Ana", "Ben"])
    'Ana draws 2 cards. Ben draws a card.'

    Args:
        value: A card, set, suit, rank, action, event, reason, outcome, medal, preview, enemy,
            view, rules or explanation. A sequence of events becomes one paragraph. Events are
            told as they are, so `redact` them first. Any `RegicideError` works too, and comes in
            English if it has no translation.
        lang: One of `languages()`. A tag such as `"es-MX"` gets the nearest of them.
        names: What to call each seat, in place of `P1` to `P4`.
        full: For rules, tell the whole game, in paragraphs with an empty line between them. For a
            view, tell all that it holds, and the legal moves. It changes no other value. Added
            in 1.2.
        rules: The rules of the game, whose variants have the words for their offers and piles. A
            view and an `IllegalAction` know their own. Added in 1.3.
        differences: For rules, tell only what differs from the rulebook, in place of each setting
            or the whole game. The text is empty if nothing does. Added in 1.3.

    Raises:
        InvalidSetup: There are no words for that language.
    """
    voice = Voice(lang, names, RULEBOOK if rules is None else rules)
    check_type("differences", differences, bool)
    check_type("full", full, bool)
    match value:
        case Card() | CardSet() | Suit():
            return voice.word(value, "" if isinstance(value, Suit) else "name")
        case Rank():
            return voice.rank(value)
        case Reason():
            return _reason(value, voice)
        case Outcome() | Medal():
            return voice.say(f"{type(value).__name__.lower()}.{value}")
        case Preview():
            return _preview(value, voice)
        case Enemy():
            return voice.paragraph(enemy_sentences(value, voice, any(voice.rules.jesters)))
        case View():
            return "\n".join(view_lines(value, voice.under(value.rules), full))
        case Rules() if full and not differences:
            return "\n\n".join(manual(value, voice))
        case Rules():
            usual = set(settings(RULEBOOK, voice) if differences else ())
            return "\n".join(line for line in settings(value, voice) if line not in usual)
        case RegicideError():
            return _error(value, voice)
    if isinstance(value, Action | Event):
        return _sentence(value, voice)
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return voice.paragraph(_paragraph(value, voice))
    if isinstance(value, SelfDescribing):  # last, because this check is slow
        return value._describe(voice)
    raise wrong_type("value", "something that a player may be shown, such as a View", value)


def _reason(reason: Reason, voice: Voice) -> str:
    """A refusal's sentence will do, unless it has numbers to fill in."""
    if reason is Reason.FORBIDDEN and (variants := voice.rules._hooks.forbids):
        # A reason does not say which of them it was, or against which enemy.
        rules = voice.paragraph(words_of(variant, "describe", voice.code) for variant in variants)
        return voice.say("refusal.forbidden.rule", rule=rules)
    return voice.say(f"{'reason' if has_sentence(f'reason.{reason}') else 'refusal'}.{reason}")


def _error(error: RegicideError, voice: Voice) -> str:
    message = message_of(error)
    if message and message.key.startswith("refusal.forbidden"):  # it quotes a variant in English
        message = forbidden_by(message.facts["variant"], message.facts["enemy"], voice.code)
    return voice.tell(message) if message else str(error)


def _sentence(value: Action | Event, voice: Voice) -> str:
    facts, hooks = attrs.asdict(value, recurse=False), voice.rules._hooks.users
    key = f"{'action' if isinstance(value, Action) else 'event'}.{type(value).__name__}"
    match value:
        case Use():
            return voice.offer(value)
        case events.GameEnded():
            key = f"outcome.{value.outcome}"
        case events.Used():
            facts["move"] = voice.offer(value.use)
        case events.CardShown():
            facts["cards"] = [value.card]
        case events.CardsMoved(to="hand" | "discard" | "top" | "bottom"):
            key += f".{value.to}"
        case events.CardsMoved():
            facts["pile"] = voice.label(value.to)
            key += ".pile" if facts["pile"] else ".aside"
        case events.Triggered(name="trait"):
            key += ".trait"
        case events.Triggered():
            facts["name"] = voice.variant(value.name)
        case events.PowerBlocked() if hooks["power"] or hooks["active_suits"]:
            key = "preview.stopped"  # the cause may be a house rule, and not immunity
        case events.Drew(card=None):
            key += ".hidden"
        case events.EnemyDefeated(exact=True):
            key += ".exact"
        case events.Attacked(amount=0):
            key += ".harmless"
        case events.JesterFlipped() if not value.discarded:
            key += ".empty"
        case events.CardsLost(seat=None):
            key += ".tavern"
    return voice.tell(Message(key, facts))


def _paragraph(told: Sequence[Any], voice: Voice) -> Iterator[str]:
    """One sentence for each event, but only one for the cards that are drawn or shown in a row."""
    before = None
    for kind, run in groupby(told, type):
        if not issubclass(kind, Event):
            raise wrong_type("each item of a sequence", "an Event", next(run))
        elif kind is Drew:
            yield from _draws(list(run), voice)
        elif kind is events.CardShown:
            yield voice.say("event.CardShown", cards=[event.card for event in run])
        elif (before, kind) != (events.Used, events.Triggered):  # the offer has named the cause
            yield from (_sentence(event, voice) for event in run)
        before = kind


def _draws(run: list[Drew], voice: Voice) -> Iterator[str]:
    for seat, hidden in dict.fromkeys((draw.seat, draw.card is None) for draw in run):
        cards = [draw.card for draw in run if (draw.seat, draw.card is None) == (seat, hidden)]
        key = "event.Drew.several_hidden" if hidden else "event.Drew.several"
        several = Message(key, {"seat": seat, "count": len(cards), "cards": cards})
        yield voice.tell(several) if len(cards) > 1 else _sentence(Drew(seat, cards[0]), voice)


def _preview(seen: Preview, voice: Voice) -> str:
    told = list(_numbers(seen, voice))
    if not told and not seen.doomed:
        told.append(voice.say("preview.nothing"))
    if told and not seen.certain:
        told.append(voice.say("preview.uncertain"))
    if seen.doomed:  # a warning is certain even if the numbers are not, so it comes last
        told.append(voice.say("preview.loses" if seen.loses else "preview.doomed"))
    return voice.paragraph(told)


def _numbers(seen: Preview, voice: Voice) -> Iterator[str]:
    if seen.discarded:
        yield voice.say("preview.discarded")
    if seen.paid:
        yield voice.say("preview.paid", amount=seen.paid)
    if seen.ends_immunity:
        yield voice.say("preview.ends_immunity")
    if seen.damage or seen.value:
        yield voice.say("preview.damage", amount=seen.damage)
    if seen.blocked:
        yield voice.say("preview.blocked", suit=seen.blocked)
    for suit in Suit:
        if suit in seen.stopped and suit is not seen.blocked:
            yield voice.say("preview.stopped", suit=suit)
    if seen.healed:
        yield voice.say("preview.healed", count=seen.healed)
    if len(seen.drawn) == 1 and (seen.drawn[0] or seen.discarded):
        yield voice.say("preview.drawn", count=seen.drawn[0])
    elif any(seen.drawn):
        draws = [
            voice.say("preview.draws", seat=voice.seat(seat), count=count)
            for seat, count in enumerate(seen.drawn)
            if count
        ]
        yield voice.say("list.sentence", items=voice.join(draws))
    if seen.shield and not seen.defeats:
        yield voice.say("preview.shield", amount=seen.shield)
    if seen.defeats:
        yield voice.say("preview.exact" if seen.exact else "preview.defeats")
    if seen.regained:
        yield voice.say("preview.regained", amount=seen.regained)
    if seen.to_discard:
        yield voice.say("preview.to_discard", amount=seen.to_discard)
