"""`Explanation`, and which sentences it gets. The words are the language's.

Advice for the move that was asked about is a *hint*, of two sentences. The first tells what the
move achieves. The second tells how the other move's chances compare, and its drawback.

Advice against the move is a *correction*. It tells every point, each after the certain fact behind
it, such as "The Tavern is empty".
"""

from collections.abc import Iterator, Sequence
from typing import final

import attrs

import regicide as rg
from regicide import _search
from regicide._languages.speaker import has_sentence
from regicide._text import Voice
from regicide.analysis import _facts
from regicide.analysis._reasons import CERTAIN, MEANS, Cause, Point, swapped

# A Tavern or a hand of this many cards or fewer is worth a mention.
_LOW_TAVERN, _LOW_HAND = 8, 2
# From fewer games than this, two moves that could not be told apart may still be far apart.
_ENOUGH_GAMES = 50
_OF_TAVERN = (Cause.EMPTY_TAVERN, Cause.TAVERN_LEFT)
_PLAINEST = (Cause.EXACT_NOW, Cause.DEFEATS, Cause.DRAWS, Cause.OWED)
_PLAINEST_FOR_TAVERN = (Cause.HEALS, Cause.EXACT_NOW)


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
    """Why the better of the two is better: at most three reasons, the most telling first.

    In a close call they are what speaks for `action`. There are none if no reason was found.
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
    is_surely_worse = result < versus_result
    if not is_surely_worse and (found.is_close or found.chance >= versus_chance):
        standing = "close" if found.games >= _ENOUGH_GAMES or versus_result else "unsure"
        words = _Words(voice, view, action, versus, _move(voice, "doing", versus))
        yield from words.hint(found.points, standing if found.is_close else "worse")
    elif found.points or is_surely_worse:
        points = [swapped(point) for point in found.points if not found.is_close]
        yield _move(voice, "instead", versus)
        words = _Words(voice, view, versus, action, voice.say("explain.your_move"))
        yield from words.correction(points)
    else:
        yield voice.say(
            "explain.no_reason",
            value=_share(voice, found.chance),
            move=_move(voice, "doing", action),
            other_value=_share(voice, versus_chance),
            other=_move(voice, "doing", versus),
        )


class _Words:
    """Why one move is better than another. `other` is what the worse move is called.

    Each point has the better move's value first.
    """

    def __init__(
        self, voice: Voice, view: rg.View, better: rg.Action, worse: rg.Action, other: str
    ) -> None:
        assert view.enemy
        self._voice, self._view, self._better, self._worse = voice, view, better, worse
        self._enemy = card = view.enemy.card
        enemy = voice.say("explain.royal", card=card, rank=voice.rank(card.rank))
        self._kept = _facts.kept_cards(better, worse)
        self._suit = _facts.kept_suit(view, better, worse)
        self._names = {"enemy": enemy, "other": other, "cards": self._kept, "suit": self._suit}
        self._certain = _facts.certain_points(view, better, worse)
        self._result = _facts.certain_result(view, better)
        self._is_doomed = _facts.certain_result(view, worse) < 0 <= self._result
        self._rules_named = {""}

    def hint(self, points: Sequence[Point], standing: str) -> Iterator[str]:
        """`standing` is the key that compares the worse move's chances with the better one's."""
        win, first = self._win(points), self._certain[:1]
        drawback = self._stopped_kill()
        keeps = self._say("keeps") if points and self._kept else None
        if gain := win or (self._gain(*first) if first else keeps):
            yield _move(self._voice, "hint", self._better, reason=_lowered(gain))
        else:
            yield _move(self._voice, "do", self._better)
        if loss := self._loss(points):
            yield loss
            return
        if not win:  # a second point says more than the other side of the first
            ordered = [point for point in points if point not in first]
            ordered += [point for point in first if point.cause is not Cause.KEEPS_SUIT]
            drawback = drawback or next(filter(None, map(self._drawback, ordered)), None)
        yield self._say(f"{standing}.but" if drawback else standing, drawback=drawback)

    def correction(self, points: Sequence[Point]) -> Iterator[str | None]:
        win, loss = self._win(points), self._loss(points)
        exact = [point for point in self._certain if point.cause is Cause.EXACT_NOW]
        if stopped := self._stopped_kill():
            stopped = self._say("drawback", drawback=stopped)
        if win or loss:  # after what is certain of the whole game, other reasons would be noise
            yield win or (self._gain(*exact) if exact else None)
            yield from (stopped, self._fact(Cause.EARLY_LOSS), loss)
            return
        for place, point in enumerate(points):
            if point.cause in CERTAIN:
                yield self._gain(point)
            elif point.cause is Cause.EXACT_KILL and exact:
                yield self._gain(*exact)
            else:
                yield None if place else self._difference(point.cause)
                yield from (self._fact(point.cause), self._remark(point))
        yield stopped

    def _win(self, points: Sequence[Point]) -> str | None:
        if self._result > 0:
            return self._say("wins_at_once")
        return self._say("forces") if _is_forced(points) else None

    def _loss(self, points: Sequence[Point]) -> str | None:
        if self._is_doomed:
            return self._say("doomed")
        return self._say("does_not_force") if _is_forced(points) else None

    def _gain(self, point: Point) -> str:
        """What the better move is certain to achieve."""
        view, better, key = self._view, self._better, str(point.cause)
        seen = _facts.preview(view, better)
        if point.cause is Cause.OWED and seen.shield and seen.value and not seen.defeats:
            key += ".shield"
        elif point.cause is Cause.WORTH_SPENT or (point.cause, point.value) == (
            Cause.CARDS_SPENT,
            0,
        ):
            key = "cheapest" if _facts.is_cheapest_payment(view, better) else "keeps"
        elif point.cause is Cause.SAVES and isinstance(self._worse, rg.Use):
            return self._say("saves.offer", offer=self._voice.label(self._worse.name))
        sentence = self._tell(key, point, point.value)
        rule = self._rule(point.cause, better, self._worse)
        return self._say("rule", rule=rule, reason=_lowered(sentence)) if rule else sentence

    def _drawback(self, point: Point) -> str | None:
        """What the worse move does worse, as the end of a sentence about that move."""
        is_plain = point.cause is Cause.FLIP and isinstance(self._worse, rg.FlipJester)
        if is_plain or not has_sentence(f"explain.but.{point.cause}"):
            return None
        phrase = self._tell(f"but.{point.cause}", point, min(point.value, point.versus_value))
        rule = self._rule(point.cause, self._worse, self._better)
        return self._say("but.rule", rule=rule, drawback=phrase) if rule else phrase

    def _stopped_kill(self) -> str | None:
        cause = _facts.stopped_kill(self._view, self._worse)
        return cause and self._say(f"stopped.{cause}", rule=self._rule(cause, self._worse))

    def _rule(self, cause: Cause, *actions: rg.Action) -> str | None:
        """The words for the variant that changes this cause, unless they have been said."""
        if rules := _facts.rule_behind(self._view, cause, *actions):
            voice = self._voice.under(rules)
            words, *_ = voice.abilities(self._enemy) or [voice.variant(rules.variants[0].name)]
            if words not in self._rules_named:
                self._rules_named.add(words)
                return words
        return None

    def _remark(self, point: Point) -> str:
        """What was measured, as a sentence of its own."""
        cause, key = point.cause, str(point.cause)
        if cause is Cause.EXACT_KILL and (point.value, point.versus_value) == (1, 0):
            key += ".always"
        elif cause is Cause.EARLY_LOSS and not self._view.castle:
            key += ".last"
        elif cause is Cause.CARDS_LEFT and self._view.players > 1:
            key += ".team"
        return self._tell(key, point, point.value)

    def _fact(self, cause: Cause) -> str | None:
        """A certain fact that belongs to this measured cause."""
        view, worse = self._view, self._worse
        if cause is Cause.NO_DIAMOND and self._suit is rg.Suit.DIAMONDS:
            return self._say("last_diamond")
        if cause is Cause.EARLY_LOSS and isinstance(worse, rg.PlayJester):
            held, seat = _facts.next_hand(view, worse), self._voice.seat(worse.next_seat)
            if held <= _LOW_HAND:
                return self._say("low_hand" if held else "empty_hand", seat=seat, count=held)
        if cause in _OF_TAVERN and (left := view.tavern_size) <= _LOW_TAVERN:
            return self._say("low_tavern" if left else "no_tavern", count=left)
        return None

    def _difference(self, cause: Cause) -> str | None:
        """The plainest thing that the better move does and the worse one does not."""
        wanted = _PLAINEST_FOR_TAVERN if cause in _OF_TAVERN else _PLAINEST
        gains = (self._gain(point) for point in self._certain if point.cause in wanted)
        is_payment = isinstance(self._better, rg.Discard)
        return self._say("keeps") if is_payment and self._kept else next(gains, None)

    def _tell(self, key: str, point: Point, number: float) -> str:
        """Fill in a point's values. Some keys have other words for when the number is 0."""
        if not number and has_sentence(f"explain.{key}.none"):
            key += ".none"
        words = _mean if point.cause in MEANS or point.cause in CERTAIN else _share
        good, bad = (words(self._voice, value) for value in (point.value, point.versus_value))
        counts = {"count": _count(point.value), "other_count": _count(point.versus_value)}
        return self._say(key, value=good, other_value=bad, **counts)

    def _say(self, key: str, **facts: object) -> str:
        return self._voice.say(f"explain.{key}", plays=_search.PLAYS, **self._names, **facts)


def _is_forced(points: Sequence[Point]) -> bool:
    return any(point.cause is Cause.FORCED_WIN for point in points)


def _move(voice: Voice, form: str, action: rg.Action, **facts: object) -> str:
    if isinstance(action, rg.PlayJester):
        facts["next_seat"] = voice.seat(action.next_seat)
    elif isinstance(action, rg.Use):
        facts["offer"] = voice.offer(action)
    return voice.say(f"explain.{form}.{type(action).__name__}", cards=action.cards, **facts)


def _lowered(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _count(mean: float) -> float:
    """The number that chooses a word's form. A whole one is written without a fraction."""
    return round(mean) if round(mean, 1) % 1 == 0 else round(mean, 1)


def _share(voice: Voice, share: float) -> str:
    """Rounding never makes a share 0% or 100%."""
    percent = round(100 * share) if share in (0, 1) else min(max(round(100 * share), 1), 99)
    return voice.say("explain.percent", percent=percent)


def _mean(voice: Voice, mean: float) -> str:
    whole, tenths = divmod(round(10 * round(mean, 1)), 10)
    return voice.say("explain.decimal", whole=whole, tenths=tenths) if tenths else str(whole)
