"""Choosing the cards of a move one at a time, as in a click-to-play frontend."""

from typing import final

import attrs

from regicide._core.actions import Action, Discard, Play
from regicide._core.board import DISCARD
from regicide._core.cards import Card, Cards, CardSet, as_card, mask_of, set_of
from regicide._core.drafts import filled
from regicide._core.engine import legal_actions
from regicide._core.hidden import observe
from regicide._core.legality import first_reason, offers_to, plain_actions
from regicide._core.refusals import IllegalAction, Reason, refusal
from regicide._core.rules import worth
from regicide._core.state import State
from regicide._core.view import View


@final
@attrs.frozen(init=False, repr=False, match_args=False)
class Selection:
    """The cards that a player has picked so far, from `select`. Added in 1.1.

    It keeps only what that player may see, even when it was made from a state.
    """

    _view: View
    _picked: int
    _addable: int
    actions: tuple[Action, ...]
    """The legal actions that use exactly the picked cards, in the order of `legal_actions`.

    A Jester has one action for each seat. With nothing picked, these are the yield, the flip,
    and each offer that has no card or has one that is not in the hand.
    """

    def __init__(self, *fields: object, **named_fields: object) -> None:
        raise TypeError("a Selection cannot be made or changed by hand: call select")

    @property
    def cards(self) -> CardSet:
        """The cards that are picked."""
        return set_of(self._picked)

    @property
    def value(self) -> int:
        """What the picked cards are worth together."""
        return worth(self._picked, self._view.rules)

    @property
    def addable(self) -> CardSet:
        """The other cards of the hand that some legal action holds together with the picked."""
        return set_of(self._addable)

    def refusal(self, card: Card | str) -> IllegalAction | None:
        """Why a card cannot join, or `None` if it is picked or addable.

        The error is returned and not raised, so that it can go straight to `describe`.
        """
        bit = as_card(card)._bit
        if bit & (self._picked | self._addable):
            return None
        return _refusal(self._view, self._picked | bit)

    def __repr__(self) -> str:
        return f"<Selection cards='{self.cards}' addable='{self.addable}'>"


def select(state: State | View, cards: Cards = "") -> Selection:
    """Tell which cards may join the picked ones, and which moves they make. Added in 1.1.

    With nothing picked it never raises. When the game is over, or the view's seat is not to act,
    `addable` and `actions` are then empty.

    >>> state = rg.position(hands=["AD 5C 5H 9S"], enemy="JH")
    >>> picked = rg.select(state, "5C")
    >>> picked.addable, picked.actions
    (CardSet('AD 5H'), (Play('5C'),))
    >>> picked.refusal("9S").reason
    <Reason.MIXED_RANKS: 'mixed_ranks'>

    Raises:
        IllegalAction: No legal action holds all of `cards`.
    """
    view = observe(state, state.turn) if isinstance(state, State) else state
    legal = legal_actions(view)
    picked = mask_of(cards)
    reachable, not_held = 0, ~view._hand
    exact = []
    for action in legal:
        mask = action._mask
        if mask & not_held:
            if picked in (0, mask):
                exact.append(action)
        elif mask & picked == picked:
            reachable |= mask
            if mask == picked:
                exact.append(action)
    if picked and not (reachable or exact):
        raise _refusal(view, picked)
    fields = {"view": view, "picked": picked, "addable": reachable & ~picked}
    return filled(Selection, fields | {"actions": tuple(exact)})


def _refusal(view: View, cards: int) -> IllegalAction:
    """The error for cards that no legal action holds."""
    # If only a variant stands in the way, say so. An action of just these cards says it best.
    offers = [use for use in offers_to(view) if not use._mask & ~view._hand]
    if barred := [a for a in [*plain_actions(view), *offers] if a._mask & cards == cards]:
        return refusal(view, min(barred, key=lambda action: action._mask), Reason.FORBIDDEN)
    action = Discard(set_of(cards)) if view.phase is DISCARD else Play(set_of(cards))
    reason = first_reason(view, action)
    assert reason is not None
    # More cards would complete a payment that is too small, unless the whole hand is too small.
    key = "refusal.pays_too_little.hand" if reason is Reason.PAYS_TOO_LITTLE else None
    return refusal(view, action, reason, key)
