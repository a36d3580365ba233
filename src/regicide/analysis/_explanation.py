"""`Explanation`, and which sentences it gets. The words are the language's.

After the advice, each point gets a *remark*, which tells its two values. Where the view shows a
certain *fact* behind a point, such as "The Tavern is empty", the fact comes before the remark.
"""

from collections.abc import Iterator, Sequence
from typing import final

import attrs

import regicide as rg
from regicide import _search
from regicide._text import Voice
from regicide.analysis._reasons import MEANS, Cause, Point

# A Tavern or a hand of this many cards or fewer is worth a mention.
_LOW_TAVERN, _LOW_HAND = 8, 2
_OF_TAVERN = (Cause.EMPTY_TAVERN, Cause.TAVERN_LEFT)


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
    # With the view, the sentences can name the enemy and tell what is certain.
    _view: rg.View | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)

    def _describe(self, voice: Voice) -> str:
        return voice.paragraph(dict.fromkeys(_sentences(self, self._view, voice)))


def _sentences(found: Explanation, view: rg.View | None, voice: Voice) -> Iterator[str]:
    action, chance = found.action, found.chance
    versus, versus_chance = found.versus, found.versus_chance
    if versus is None or versus_chance is None:
        yield voice.say("explain.only")
    elif found.is_close:
        yield _move(voice, "do", action)
        yield voice.say("explain.equal", move=_move(voice, "doing", versus))
    elif not found.points:
        yield voice.say(
            "explain.no_reason",
            value=_share(voice, chance),
            move=_move(voice, "doing", action),
            other_value=_share(voice, versus_chance),
            other=_move(voice, "doing", versus),
        )
    elif chance >= versus_chance:
        yield _move(voice, "do", action)
        yield voice.say("explain.better", move=_move(voice, "doing", versus))
        points = [(point.cause, point.value, point.versus_value) for point in found.points]
        yield from _Reasons(voice, view, action, versus, "other_move").tell(points)
    else:
        yield _move(voice, "instead", versus)
        points = [(point.cause, point.versus_value, point.value) for point in found.points]
        yield from _Reasons(voice, view, versus, action, "your_move").tell(points)


class _Reasons:
    """Why one move is better than another. `other` is the key of the worse move's name."""

    def __init__(
        self, voice: Voice, view: rg.View | None, better: rg.Action, worse: rg.Action, other: str
    ) -> None:
        self._voice, self._view, self._better, self._worse = voice, view, better, worse
        enemy = voice.say("explain.enemy")
        if view and view.enemy:
            card = view.enemy.card
            enemy = voice.say("explain.royal", card=card, rank=voice.rank(card.rank))
        self._names = {
            "enemy": enemy,
            "other": voice.say(f"explain.{other}"),
            "plays": _search.PLAYS,
        }

    def tell(self, points: Sequence[tuple[Cause, float, float]]) -> Iterator[str]:
        """Each point is a cause, with its values after the better move and after the worse."""
        view = self._view
        if view and (decisive := self._decisive(view, points[0][0])):
            yield from decisive
            return
        for place, (cause, good, bad) in enumerate(points):
            if view and cause is Cause.EXACT_KILL and rg.preview(view, self._better).exact:
                yield self._say("exact_now")
                continue
            if view and not place and (difference := self._difference(view, cause)):
                yield difference
            if view and (fact := self._fact(view, cause)):
                yield fact
            yield self._remark(cause, good, bad)

    def _remark(self, cause: Cause, good: float, bad: float) -> str:
        key, view, number = str(cause), self._view, _mean if cause in MEANS else _share
        if cause is Cause.EXACT_KILL and (good, bad) == (1, 0):
            key += ".always"
        elif cause is Cause.CARDS_PAID and not good:
            key += ".none"
        elif cause is Cause.EARLY_LOSS and view and not view.castle:
            key += ".last"
        elif cause is Cause.CARDS_LEFT and view and view.players > 1:
            key += ".team"
        value, other_value = number(self._voice, good), number(self._voice, bad)
        counts = {"count": round(good, 1), "other_count": round(bad, 1)}
        return self._say(key, value=value, other_value=other_value, **counts)

    def _decisive(self, view: rg.View, first: Cause) -> list[str]:
        """What is certain of the whole game. After that, any other reason would be noise."""
        better, worse = rg.preview(view, self._better), rg.preview(view, self._worse)
        found: list[str | None] = []
        if better.defeats and not view.castle:
            found.append(self._say("wins_at_once"))
        elif first is Cause.FORCED_WIN:
            found.append(self._say("forces"))
        elif worse.doomed and better.exact:
            found.append(self._say("exact_now"))
        if worse.doomed:
            found += [self._fact(view, Cause.EARLY_LOSS), self._say("doomed")]
        elif first is Cause.FORCED_WIN:
            found.append(self._say("does_not_force"))
        return [sentence for sentence in found if sentence]

    def _fact(self, view: rg.View, cause: Cause) -> str | None:
        """A fact that belongs to this cause."""
        better, worse = self._better, self._worse
        diamonds = rg.CardSet([card for card in view.hand if card.suit is rg.Suit.DIAMONDS])
        keeps_one = not diamonds <= better.cards and not isinstance(better, rg.FlipJester)
        if cause is Cause.NO_DIAMOND and keeps_one and diamonds <= worse.cards:
            return self._say("last_diamond")
        if cause is Cause.EARLY_LOSS and isinstance(worse, rg.PlayJester):
            held = view.hand_sizes[worse.next_seat] - (worse.next_seat == view.turn)
            if held <= _LOW_HAND:
                seat = self._voice.seat(worse.next_seat)
                return self._say("low_hand" if held else "empty_hand", seat=seat, count=held)
        if cause in _OF_TAVERN and (left := view.tavern_size) <= _LOW_TAVERN:
            return self._say("low_tavern" if left else "no_tavern", count=left)
        return None

    def _difference(self, view: rg.View, cause: Cause) -> str | None:
        """The plainest thing that the better move does and the worse one does not."""
        better, worse = rg.preview(view, self._better), rg.preview(view, self._worse)
        if isinstance(self._better, rg.Discard):
            kept = self._worse.cards - self._better.cards
            return self._say("keeps", cards=kept) if kept else None
        if cause in _OF_TAVERN and better.healed > worse.healed:
            return self._say("heals", count=better.healed)
        if better.defeats and not worse.defeats:
            return self._say("exact_now" if better.exact else "defeats")
        drawn, other_drawn = sum(better.drawn), sum(worse.drawn)
        if cause not in _OF_TAVERN and drawn > other_drawn:
            key = "draws.more" if other_drawn else "draws"
            return self._say(key, count=drawn, other_count=other_drawn)
        if better.shield > worse.shield and better.to_discard < worse.to_discard:
            return self._say("shields", amount=better.to_discard, other_amount=worse.to_discard)
        return None

    def _say(self, key: str, **facts: object) -> str:
        sentence = self._voice.say(f"explain.{key}", **self._names, **facts)
        return sentence[:1].upper() + sentence[1:]


def _move(voice: Voice, form: str, action: rg.Action) -> str:
    key = f"explain.{form}.{type(action).__name__}"
    if isinstance(action, rg.PlayJester):
        return voice.say(key, next_seat=voice.seat(action.next_seat))
    return voice.say(key, cards=action.cards)


def _share(voice: Voice, share: float) -> str:
    """Rounding never makes a share 0% or 100%."""
    percent = round(100 * share) if share in (0, 1) else min(max(round(100 * share), 1), 99)
    return voice.say("explain.percent", percent=percent)


def _mean(voice: Voice, mean: float) -> str:
    whole, tenths = divmod(round(10 * round(mean, 1)), 10)
    return voice.say("explain.decimal", whole=whole, tenths=tenths) if tenths else str(whole)
