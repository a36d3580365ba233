"""Which sentences an explanation gets. The words are the language's."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import regicide as rg
from regicide._kernel import jobs
from regicide._text import Voice
from regicide.analysis._race import WORTH_TELLING
from regicide.analysis._reasons import Cause

if TYPE_CHECKING:
    from regicide.analysis._explain import Explanation

# A Tavern of this many cards or fewer is worth a remark.
_LOW_TAVERN = 8
_MEANS = (Cause.CARDS_PAID, Cause.CARDS_LEFT)


def sentences(found: "Explanation", view: rg.View | None, voice: Voice) -> Iterator[str]:
    """The advice, and then a remark for each point."""
    action, versus, chance, versus_chance = (
        found.action,
        found.versus,
        found.chance,
        found.versus_chance,
    )
    if versus is None or versus_chance is None:
        yield voice.say("explain.only")
        return
    if not found.points and abs(chance - versus_chance) < WORTH_TELLING:
        yield _move(voice, "do", action)
        yield voice.say("explain.equal", move=_move(voice, "doing", versus))
        return
    if not found.points:
        yield voice.say(
            "explain.no_reason",
            move=_move(voice, "doing", action),
            share=_share(voice, "share", chance),
            other=_move(voice, "doing", versus),
            other_share=_share(voice, "other_share", versus_chance),
        )
    elif chance >= versus_chance:
        yield _move(voice, "do", action)
        yield voice.say("explain.better", move=_move(voice, "doing", versus))
        remarks = _Remarks(voice, view, action, versus, voice.say("explain.other_move"))
        for point in found.points:
            yield from remarks.on(point.cause, point.value, point.versus_value)
    else:
        yield _move(voice, "instead", versus)
        remarks = _Remarks(voice, view, versus, action, voice.say("explain.your_move"))
        for point in found.points:
            yield from remarks.on(point.cause, point.versus_value, point.value)


class _Remarks:
    """The remarks on a better and a worse move. `other` is what the worse one is called."""

    def __init__(
        self, voice: Voice, view: rg.View | None, better: rg.Action, worse: rg.Action, other: str
    ) -> None:
        self._voice, self._view, self._other = voice, view, other
        self._better, self._worse = better, worse

    def on(self, cause: Cause, good: float, bad: float) -> Iterator[str]:
        """`good` is the cause's value after the better move, and `bad` after the worse."""
        voice, view = self._voice, self._view
        if cause in _MEANS:
            value, other_value = _mean(voice, good), _mean(voice, bad)
        else:
            value, other_value = _share(voice, "share", good), _share(voice, "other_share", bad)
        enemy = voice.say("explain.enemy")
        if view and view.enemy:
            card = view.enemy.card
            enemy = voice.say("explain.royal", card=card, rank=voice.rank(card.rank))
        for key in self._keys(cause, view) if view else [str(cause)]:
            sentence = voice.say(
                f"explain.{key}",
                value=value,
                other_value=other_value,
                other=self._other,
                enemy=enemy,
                plays=jobs.PLAYS,
                count=view.tavern_size if view else 0,
            )
            yield sentence[:1].upper() + sentence[1:]

    def _keys(self, cause: Cause, view: rg.View) -> list[str]:
        """Where the view makes something certain, that is said too, or in place of a share."""
        better, worse = rg.preview(view, self._better), rg.preview(view, self._worse)
        match cause:
            case Cause.FORCED_WIN:
                wins = "wins_at_once" if better.defeats else "forces"
                return [wins, "doomed" if worse.doomed else "does_not_force"]
            case Cause.EARLY_LOSS if worse.doomed:
                return ["doomed"]
            case Cause.EARLY_LOSS if not view.castle:
                return ["early_loss.last"]
            case Cause.EXACT_KILL if better.exact and worse.defeats:
                return ["exact_kill.now"]
            case Cause.NO_DIAMOND if self._spends_last(rg.Suit.DIAMONDS, view):
                return ["last_diamond", "no_diamond"]
            case Cause.EMPTY_TAVERN if 0 < view.tavern_size <= _LOW_TAVERN:
                return ["low_tavern", "empty_tavern"]
            case Cause.CARDS_LEFT if view.players > 1:
                return ["cards_left.team"]
        return [str(cause)]

    def _spends_last(self, suit: rg.Suit, view: rg.View) -> bool:
        """Whether only the worse move takes the last card of a suit from the player's hand."""
        held = rg.CardSet([card for card in view.hand if card.suit is suit])
        keeps_one = not held <= self._better.cards and not isinstance(self._better, rg.FlipJester)
        return keeps_one and held <= self._worse.cards


def _move(voice: Voice, form: str, action: rg.Action) -> str:
    key = f"explain.{form}.{type(action).__name__}"
    if isinstance(action, rg.PlayJester):
        return voice.say(key, next_seat=voice.seat(action.next_seat))
    return voice.say(key, cards=action.cards)


def _share(voice: Voice, form: str, share: float) -> str:
    """Rounding never turns a share into "all" or "none"."""
    if share in (0, 1):
        return voice.say(f"explain.{form}.{'all' if share else 'none'}")
    return voice.say(f"explain.{form}", percent=min(max(round(100 * share), 1), 99))


def _mean(voice: Voice, mean: float) -> str:
    whole, tenths = divmod(round(10 * mean), 10)
    return voice.say("explain.decimal", whole=whole, tenths=tenths) if tenths else str(whole)
