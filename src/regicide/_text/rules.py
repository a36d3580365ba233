"""The rules in words: a line for each setting, or the whole game."""

from collections.abc import Iterator

import attrs

from regicide._core.cards import Rank
from regicide._core.hooks import words_of
from regicide._core.rules import RULEBOOK, Rules
from regicide._languages.speaker import has_sentence
from regicide._text.voice import Voice

_SMALLEST_COMBO = 4  # a pair of 2s


def settings(rules: Rules, voice: Voice) -> Iterator[str]:
    unsaid = {"variants", "free_yield" if rules.no_yield else "no_yield"}
    if rules.companion_limit == RULEBOOK.companion_limit:
        unsaid.add("companion_limit")
    for field in attrs.fields(Rules):
        if field.name not in unsaid:
            yield _setting(field.name, rules, voice)
    yield from _variants(rules, voice)


def manual(rules: Rules, voice: Voice) -> Iterator[str]:
    """The paragraphs of the whole rules. None tells of a move that these rules do not have."""

    def say(key: str, **facts: object) -> str:
        return voice.say(f"manual.{key}", **facts)

    def told(*names: str) -> list[str]:
        return [_setting(name, rules, voice) for name in names]

    has_jesters = any(rules.jesters)
    goal = say("goal", count=rules._hooks.castle().bit_count())
    yield voice.paragraph([goal, *told("enemy_health", "enemy_attack")])
    yield voice.paragraph([say("deal"), *told("hand_limits", *["jesters"] * has_jesters)])
    yield voice.paragraph([say("values"), *told("companion_value")])

    play = [say("play")]
    if rules.companion_limit:
        play.append(say("companion"))
    if rules.companion_limit != RULEBOOK.companion_limit:
        play += told("companion_limit")
    play.append(
        say("combo", limit=rules.combo_limit)
        if rules.combo_limit >= _SMALLEST_COMBO
        else voice.say("rules.combo_limit.off")
    )
    play += told("no_yield") if rules.no_yield else [say("yield"), *told("free_yield")]
    yield voice.paragraph(play)

    diamonds = "diamonds.one_each" if rules.draw_one_each else "diamonds"
    yield "\n".join(map(say, ["powers", "hearts", diamonds, "clubs", "spades"]))
    yield say("damage")
    yield voice.paragraph([say("pay"), *told("overpay"), say("next")])
    if has_jesters:
        yield say("jester")
    if rules.solo_flips:
        yield voice.paragraph([*told("solo_flips"), say("flip")])
    ending = [say("end"), say("stuck.free_yield" if rules.free_yield else "stuck")]
    yield voice.paragraph([*ending, say("end.flip")] if rules.solo_flips else ending)
    yield say("secrets")
    if rules.variants:
        yield "\n- ".join([say("variants"), *_variants(rules, voice)])


def _variants(rules: Rules, voice: Voice) -> Iterator[str]:
    """One line for each variant, in its author's words."""
    for variant in rules.variants:
        yield words_of(variant, "describe", voice.code) or voice.under(rules).variant(variant.name)


def _setting(name: str, rules: Rules, voice: Voice) -> str:
    """A switch that is off, or a 0, may have its own sentence."""
    key, value = f"rules.{name}", getattr(rules, name)
    if not value and has_sentence(f"{key}.off"):
        return voice.say(f"{key}.off")
    if name == "companion_limit":
        value = voice.rank(Rank(value))
    elif isinstance(value, tuple):
        value = voice.join(map(str, value))
    return voice.say(key, value=value)
