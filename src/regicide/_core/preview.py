"""What an action will do, found by playing the real turn and summing its events."""

from collections.abc import Sequence
from functools import partial
from typing import final

import attrs

from regicide._core.actions import Action, Discard, FlipJester, PlayJester
from regicide._core.board import DISCARD, Outcome
from regicide._core.cards import Suit
from regicide._core.chance import Pile
from regicide._core.engine import why_illegal
from regicide._core.events import (
    Attacked,
    Damaged,
    Drew,
    EnemyDefeated,
    Event,
    Healed,
    Played,
    PowerBlocked,
    Shielded,
)
from regicide._core.hidden import best_case, observe
from regicide._core.refusals import refusal
from regicide._core.rules import cheapest_first, worth
from regicide._core.state import State
from regicide._core.turn import Turn
from regicide._core.view import View


@final
@attrs.frozen
class Preview:
    """What a legal action is certain to do. A field that does not apply is 0, False or None."""

    value: int
    """The play's attack value. It is 0 for a payment: see `paid`."""
    damage: int
    """What the enemy is dealt, after Clubs, overkill included."""
    healed: int
    """How many cards go from the discard pile under the Tavern."""
    drawn: tuple[int, ...]
    """How many cards each seat draws."""
    shield: int
    """The shield gained, by Spades or by a Jester that frees them."""
    blocked: Suit | None
    """The suit of the play whose power immunity stops."""
    defeats: bool
    """Whether the enemy falls."""
    exact: bool
    """Whether it falls at exactly 0, and so goes on top of the Tavern."""
    to_discard: int
    """What the player will owe straight afterwards, whether or not the hand can pay it."""
    paid: int = 0
    """What a payment is worth. Added in 1.1."""
    ends_immunity: bool = False
    """Whether this is a Jester against an enemy that is still immune. Added in 1.1."""
    loses: bool = False
    """Whether the move is certain to lose the game at once, whatever the hidden cards are.

    It is judged from the view of the seat to act, so it reveals no secret. Added in 1.1.
    """


def _luckiest(
    lucky: int, pile: Pile, mask: int, seats: Sequence[int | None], number: int
) -> list[int]:
    """Choose the cards that are best for one seat: it draws the most valuable ones."""
    cards = list(cheapest_first(mask))
    # Hearts heal the most valuable cards too, because that seat may draw them straight away.
    return [cards.pop(-1 if seat in (lucky, None) else 0) for seat in seats]


def preview(state: State | View, action: Action) -> Preview:
    """Tell what an action would do, without dealing a card or giving a secret away.

    >>> state = rg.position(hands=["8C 3H"], enemy="JH", flips_left=0)
    >>> seen = rg.preview(state, rg.Play("8C"))
    >>> seen.damage, seen.to_discard, seen.loses
    (16, 10, True)

    Raises:
        IllegalAction: The action is not legal, with the error that `apply` would raise.
    """
    if reason := why_illegal(state, action):
        raise refusal(state, action, reason)
    events: list[Event] = []
    # Only `loses` depends on which cards are drawn. If the luckiest draw loses, every draw does.
    view = state if isinstance(state, View) else observe(state, state.turn)
    turn = Turn(best_case(view), partial(_luckiest, view.turn), events)
    turn.perform(action)

    value = damage = healed = shield = to_discard = 0
    drawn = [0] * state.players
    blocked = None
    defeats = exact = False
    for event in events:
        if isinstance(event, Drew):
            drawn[event.seat] += 1
        elif isinstance(event, Played):
            value = event.value
        elif isinstance(event, Damaged):
            damage = event.amount
        elif isinstance(event, Attacked):
            to_discard = event.amount
        elif isinstance(event, Healed):
            healed = len(event.cards)
        elif isinstance(event, Shielded):
            shield = event.amount
        elif isinstance(event, PowerBlocked):
            blocked = event.suit
        elif isinstance(event, EnemyDefeated):
            defeats, exact = True, event.exact
    if isinstance(action, FlipJester) and state.phase is DISCARD:  # the same attack still stands
        to_discard = turn.enemy.attack
    return Preview(
        value=value,
        damage=damage,
        healed=healed,
        drawn=tuple(drawn),
        shield=shield,
        blocked=blocked,
        defeats=defeats,
        exact=exact,
        to_discard=to_discard,
        paid=worth(action._mask, state.rules) if isinstance(action, Discard) else 0,
        ends_immunity=isinstance(action, PlayJester) and bool(state.enemy and state.enemy.immune),
        loses=turn.outcome not in (None, Outcome.WON),
    )
