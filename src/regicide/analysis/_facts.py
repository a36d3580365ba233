"""What is certain of two moves, with no game played: it is read from their previews."""

import random
from contextlib import suppress
from functools import lru_cache

import attrs

import regicide as rg
from regicide.analysis._reasons import Cause, Point, most_telling

_SUITS_BY_USE = (rg.Suit.DIAMONDS, rg.Suit.SPADES, rg.Suit.HEARTS, rg.Suit.CLUBS)

preview = lru_cache(maxsize=64)(rg.preview)  # under a variant, one may try thousands of cases


def certain_result(view: rg.View, action: rg.Action) -> int:
    """1 if the move is certain to win at once, -1 if it is certain to lose, and otherwise 0."""
    seen = preview(view, action)
    return -1 if seen.doomed else int(seen.certain and seen.defeats and not view.castle)


def certain_points(view: rg.View, better: rg.Action, worse: rg.Action) -> list[Point]:
    """The certain advantages of the better move, with the most important first."""
    good, bad = _values(view, better), _values(view, worse)
    if _goes_on(worse) and not _goes_on(better):  # the better move may still follow it
        bad = {}
    if good.get(Cause.OWED, 0) > bad.get(Cause.OWED, 0):  # what it saves may have to be paid
        bad = {cause: bad[cause] for cause in bad.keys() - {Cause.CARDS_SPENT, Cause.WORTH_SPENT}}
    points = [Point(cause, good[cause], bad[cause]) for cause in good if cause in bad]
    if kept_suit(view, better, worse) and not preview(view, worse).drawn[view.turn]:
        points.append(Point(Cause.KEEPS_SUIT, 1.0, 0.0))
    if _saves(view, better, worse):
        points.append(Point(Cause.SAVES, 1.0, 0.0))
    return most_telling(view, points)


def _goes_on(action: rg.Action) -> bool:
    """Whether the player usually has the same choice to make after it."""
    return isinstance(action, rg.FlipJester | rg.Use)


def _values(view: rg.View, action: rg.Action) -> dict[Cause, float]:
    """The value of each cause that applies to the move. A gamble has none."""
    seen = preview(view, action)
    values = {
        Cause.EXACT_NOW: seen.exact,
        Cause.DEFEATS: seen.defeats,
        Cause.DRAWS: sum(seen.drawn),
        Cause.HEALS: seen.healed,
        Cause.ENDS_IMMUNITY: seen.ends_immunity,
    }
    if not seen.defeats:
        values[Cause.DAMAGE] = seen.damage
    if not _goes_on(action):
        values[Cause.OWED] = seen.to_discard
        values[Cause.CARDS_SPENT] = len(action.cards)
    if isinstance(action, rg.Play | rg.Discard):
        values[Cause.WORTH_SPENT] = view.rules.value(action.cards)
    if isinstance(action, rg.PlayJester):
        values[Cause.NEXT_HAND] = next_hand(view, action)
    return {cause: float(value) for cause, value in values.items()} if seen.certain else {}


def next_hand(view: rg.View, action: rg.PlayJester) -> int:
    """How many cards the named player holds, once the Jester has been played."""
    return view.hand_sizes[action.next_seat] - (action.next_seat == view.turn)


def kept_suit(view: rg.View, better: rg.Action, worse: rg.Action) -> rg.Suit | None:
    """The most useful suit that the better move leaves in the hand, and the worse one does not.

    A play uses its suit, so only Diamonds, which refill the hand, are worth keeping from one.
    """
    if _goes_on(better) or _goes_on(worse):  # a flip or an offer could change any card
        return None
    kept, left = ({card.suit for card in view.hand - move.cards} for move in (better, worse))
    suits = _SUITS_BY_USE if isinstance(worse, rg.Discard) else _SUITS_BY_USE[:1]
    return next((suit for suit in suits if suit in kept - left), None)


def is_cheapest(view: rg.View, action: rg.Action) -> bool:
    paid = [view.rules.value(a.cards) for a in rg.legal_actions(view) if isinstance(a, rg.Discard)]
    return isinstance(action, rg.Discard) and view.rules.value(action.cards) == min(paid)


def _saves(view: rg.View, better: rg.Action, worse: rg.Action) -> bool:
    """Whether only the worse move spends a Jester, or an offer that its variant keeps count of."""
    if not isinstance(worse, rg.Use):
        return _spends_jester(worse) and not _spends_jester(better)
    guess = rg.determinize(view, random.Random(0))
    kept, spent = (rg.apply(guess, action) for action in (better, worse))
    if kept.is_over or isinstance(better, rg.Use):  # between two offers, that says nothing
        return False
    changed = {key for key, _ in view.memory.items() ^ spent.memory.items()}
    return bool(changed) and all(kept.memory.get(key) == view.memory.get(key) for key in changed)


def _spends_jester(action: rg.Action) -> bool:
    return isinstance(action, rg.FlipJester) or any(card.suit is None for card in action.cards)


def variant_behind(view: rg.View, cause: Cause, *actions: rg.Action) -> rg.variants.Variant | None:
    """A variant that changes this cause for one move, or changes the difference between two."""

    def difference(view: rg.View) -> float:
        first, *second = (_values(view, action).get(cause, 0) for action in actions)
        return first - sum(second)

    for variant in view.rules.variants:
        others = [other for other in view.rules.variants if other is not variant]
        with suppress(Exception):  # the view, a move or another variant's hook may need this one
            without = attrs.evolve(view, rules=attrs.evolve(view.rules, variants=others))
            if difference(without) != difference(view):
                return variant
    return None


def stopped_kill(view: rg.View, action: rg.Action) -> Cause | None:
    """`EXACT_NOW` or `DEFEATS`, if a play would do that but for a variant."""
    if isinstance(action, rg.Play) and view.rules.variants:
        for cause in (Cause.EXACT_NOW, Cause.DEFEATS)[not view.castle :]:
            if _values(view, action).get(cause) == 0 and variant_behind(view, cause, action):
                return cause
    return None
