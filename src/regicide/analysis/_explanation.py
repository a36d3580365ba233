"""`Explanation`, and which sentences it gets. The words are the language's.

Advice for the move that was asked about is a *hint*, of two sentences. The first tells what the
move achieves. The second tells how the other move's chances compare, and its drawback. Advice
against the move is a *correction*, which tells every point.
"""

from collections.abc import Iterator, Sequence
from typing import final

import attrs

import regicide as rg
from regicide import _search
from regicide._languages.speaker import has_sentence
from regicide._text import Voice
from regicide.analysis import _facts
from regicide.analysis._reasons import SCALES, SHARES, Cause, Point, swapped, weight_of

# A Tavern or a hand of this many cards or fewer is worth a mention.
_LOW_TAVERN, _LOW_HAND = 8, 2
# From fewer games than this, two moves that could not be told apart may still be far apart.
_ENOUGH_GAMES = 50


@final
@attrs.frozen
class Explanation:
    """Two moves, and why one of them is better. `describe` puts it into words. Added in 1.2."""

    action: rg.Action
    """The move that was asked about."""
    chance: float
    """The chance of winning with `action`, from 0 to 1."""
    versus: rg.Action | None
    """The move that it is compared with, or `None` if there is no other."""
    versus_chance: float | None
    """The chance of winning with `versus`, or `None` if there is no other move."""
    points: tuple[Point, ...]
    """Why the better of the two is better: at most three reasons, the most important first.

    If `is_close`, they are the advantages of `action`. There are none if no reason was found.
    """
    is_close: bool = False
    """Whether the games could not tell which of the two moves is better. Added in 1.3."""
    games: int = 0
    """How many games each chance comes from. Added in 1.3."""
    _view: rg.View = attrs.field(kw_only=True, eq=False, repr=False)

    def _describe(self, voice: Voice) -> str:
        sentences = filter(None, _sentences(self, self._view, voice.under(self._view.rules)))
        return voice.paragraph(dict.fromkeys(one[:1].upper() + one[1:] for one in sentences))


def _sentences(found: Explanation, view: rg.View, voice: Voice) -> Iterator[str | None]:
    action, versus, versus_chance = found.action, found.versus, found.versus_chance
    if versus is None or versus_chance is None:
        is_choice = isinstance(action, rg.Discard) and len(rg.legal_actions(view)) > 1
        yield _move(voice, "do", action) if is_choice else None
        yield voice.say("explain.only_payment" if is_choice else "explain.only")
        return
    result, versus_result = (_facts.certain_result(view, move) for move in (action, versus))
    own, other = _move(voice, "doing", action), _move(voice, "doing", versus)
    if max(result, versus_result) < 0:
        yield voice.say("preview.doomed")
    elif result >= versus_result and (found.is_close or found.chance >= versus_chance):
        close = "close" if found.games >= _ENOUGH_GAMES or versus_result else "unsure"
        words = _Comparison(voice, view, action, versus, other, found.points)
        yield from words.hint(close if found.is_close else "worse")
    elif found.points or result < versus_result:
        points = [swapped(point) for point in found.points if not found.is_close]
        words = _Comparison(voice, view, versus, action, voice.say("explain.your_move"), points)
        yield from words.correction()
    else:
        value, other_value = _share(voice, found.chance), _share(voice, versus_chance)
        yield voice.say(
            "explain.no_reason", move=own, value=value, other=other, other_value=other_value
        )


class _Comparison:
    """Words for why one move is better than another. `other` is what the worse move is called.

    Each point has the better move's value first.
    """

    def __init__(
        self,
        voice: Voice,
        view: rg.View,
        better: rg.Action,
        worse: rg.Action,
        other: str,
        points: Sequence[Point],
    ) -> None:
        assert view.enemy
        self._voice, self._view, self._better, self._worse = voice, view, better, worse
        self._points, self._certain = points, _facts.certain_points(view, better, worse)
        self._enemy = card = view.enemy.card
        self._names = {
            "enemy": voice.say("explain.royal", card=card, rank=voice.rank(card.rank)),
            "other": other,
            "cards": worse.cards - better.cards,
            "suit": _facts.kept_suit(view, better, worse),
        }
        # What is certain of the whole game: a sentence on the better move, and one on the worse.
        result, other_result = (_facts.certain_result(view, move) for move in (better, worse))
        is_forced = any(point.cause is Cause.FORCED_WIN for point in points)
        win, loss = ("forces", "does_not_force") if is_forced else (None, None)
        self._win = "wins_at_once" if result > 0 else win
        self._loss = "doomed" if other_result < 0 <= result else loss
        cause = _facts.stopped_kill(view, worse)
        self._stopped = cause and self._say(f"stopped.{cause}", rule=self._rule(cause, worse))

    def hint(self, standing: str) -> Iterator[str]:
        """`standing` is the key that compares the worse move's chances with the better one's."""
        # A certain point is the plainest, so it leads unless it is slight and another is not.
        firsts = [*self._certain[:1], *self._points[:1]]
        lead = max(firsts, key=lambda point: min(weight_of(point), 1), default=None)
        if reason := self._say(self._win) if self._win else lead and self._reason(lead):
            yield _move(self._voice, "hint", self._better, reason=_lowered(reason))
        else:
            yield _move(self._voice, "do", self._better)
        # A second point says more than the other side of the first.
        points = [] if self._win else sorted(self._certain, key=lambda point: point == lead)
        told = (self._tell("but.", p) for p in points if has_sentence(f"explain.but.{p.cause}"))
        drawback = self._stopped or next(told, None)
        key = self._loss or (f"{standing}.but" if drawback else standing)
        yield self._say(key, drawback=drawback)

    def correction(self) -> Iterator[str | None]:
        yield _move(self._voice, "instead", self._better)
        # After what is certain of the whole game, other reasons would be noise.
        points = [] if self._win or self._loss else self._points
        subject = SCALES[points[0].cause].subject if points else None
        plain = [point for point in self._certain if SCALES[point.cause].subject == subject]
        plain += [point for point in self._certain if weight_of(point) >= 1]
        if self._win or (isinstance(self._better, rg.Discard) and self._names["cards"]):
            yield self._say(self._win or "keeps")
        elif plain:
            yield self._reason(plain[0])
        for point in points:
            if point.cause is not Cause.EXACT_KILL or Point(Cause.EXACT_NOW, 1, 0) not in plain:
                yield from (self._warning(SCALES[point.cause].subject), self._reason(point))
        yield self._stopped and self._say("drawback", drawback=self._stopped)
        if self._loss:
            yield from (self._warning("losing"), self._say(self._loss))

    def _reason(self, point: Point) -> str:
        """What the better move achieves, as a sentence."""
        view, cause, seen = self._view, point.cause, _facts.preview(self._view, self._better)
        if cause is Cause.WORTH_SPENT or (cause is Cause.CARDS_SPENT and not point.value):
            return self._say("cheapest" if _facts.is_cheapest(view, self._better) else "keeps")
        if cause is Cause.SAVES and isinstance(self._worse, rg.Use):
            return self._say("saves.offer", offer=self._voice.label(self._worse.name))
        endings = {
            Cause.OWED: ".shield" if seen.shield and seen.value and not seen.defeats else "",
            Cause.EARLY_LOSS: "" if view.castle else ".last",
            Cause.CARDS_LEFT: ".team" if view.players > 1 else "",
        }
        sentence = self._tell("", point, endings.get(cause, ""))
        if not self._stopped and (rule := self._rule(cause, self._better, self._worse)):
            return self._say("rule", rule=rule, reason=_lowered(sentence))
        return sentence

    def _rule(self, cause: Cause, *actions: rg.Action) -> str | None:
        """The words for the variant that changes this cause."""
        if not (variant := _facts.variant_behind(self._view, cause, *actions)):
            return None
        voice = self._voice.under(rg.Rules(variants=[variant]))
        return next(iter(voice.abilities(self._enemy)), voice.variant(variant.name))

    def _warning(self, subject: str) -> str | None:
        """What is plain to see on the table, and belongs to this subject."""
        if subject == "losing" and isinstance(self._worse, rg.PlayJester):
            held, seat = _facts.next_hand(self._view, self._worse), self._worse.next_seat
            key = "low_hand" if held else "empty_hand"
            if held <= _LOW_HAND:
                return self._say(key, seat=self._voice.seat(seat), count=held)
        if subject == "tavern" and (left := self._view.tavern_size) <= _LOW_TAVERN:
            return self._say("low_tavern" if left else "no_tavern", count=left)
        return None

    def _tell(self, start: str, point: Point, ending: str = "") -> str:
        """Fill in a point's values. Some keys have other words for when one of them is 0."""
        key, values = f"{start}{point.cause}{ending}", (point.value, point.versus_value)
        if not min(values) and has_sentence(f"explain.{key}.none"):
            key += ".none"
        good, bad = ((_share if point.cause in SHARES else _mean)(self._voice, v) for v in values)
        count, other_count = (int(v) if v % 1 == 0 else round(v, 1) for v in values)
        return self._say(key, value=good, other_value=bad, count=count, other_count=other_count)

    def _say(self, key: str, **facts: object) -> str:
        return self._voice.say(f"explain.{key}", plays=_search.PLAYS, **self._names, **facts)


def _move(voice: Voice, form: str, action: rg.Action, **facts: object) -> str:
    if isinstance(action, rg.PlayJester):
        facts["next_seat"] = voice.seat(action.next_seat)
    elif isinstance(action, rg.Use):
        facts["offer"] = voice.offer(action)
    return voice.say(f"explain.{form}.{type(action).__name__}", cards=action.cards, **facts)


def _lowered(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _share(voice: Voice, share: float) -> str:
    """Rounding never makes a share 0% or 100%."""
    percent = round(100 * share) if share in (0, 1) else min(max(round(100 * share), 1), 99)
    return voice.say("explain.percent", percent=percent)


def _mean(voice: Voice, mean: float) -> str:
    whole, tenths = divmod(round(10 * round(mean, 1)), 10)
    return voice.say("explain.decimal", whole=whole, tenths=tenths) if tenths else str(whole)
