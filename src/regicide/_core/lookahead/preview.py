"""What an action will do, found by playing the real turn and summing its events."""

from typing import final

import attrs

from regicide._core.actions import Action, Discard, FlipJester, PlayJester
from regicide._core.board import DISCARD
from regicide._core.cards import Suit
from regicide._core.engine import why_illegal
from regicide._core.events import (
    Attacked,
    Damaged,
    Drew,
    EnemyDefeated,
    Event,
    Healed,
    JesterFlipped,
    Played,
    PowerBlocked,
    Shielded,
)
from regicide._core.hidden import best_case
from regicide._core.lookahead.doom import Attempt
from regicide._core.refusals import refusal
from regicide._core.rules import worth
from regicide._core.state import State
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
    doomed: bool = attrs.Factory(lambda self: self.loses, takes_self=True)
    """Whether the game is certain to be lost before another card is played, whatever is chosen.

    It includes `loses`, and is judged from the same view. Added in 1.2.
    """
    discarded: int = 0
    """How many cards a flip throws away. Added in 1.2."""

    def __attrs_post_init__(self) -> None:
        if self.loses:
            object.__setattr__(self, "doomed", True)


def preview(state: State | View, action: Action) -> Preview:
    """Tell what an action would do, without dealing a card or giving a secret away.

    It runs the hooks of variants too, and stops before the next enemy's `on_reveal`. If a hook
    reads cards that chance moved in the same move, the numbers are only one possibility. `loses`
    and `doomed` are true only when the loss is certain, so under a variant they may miss one.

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
    view = state._acting_view()
    attempt = Attempt(best_case(view), action, view.turn, events)

    value = damage = healed = shield = to_discard = discarded = 0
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
            healed += len(event.cards)
        elif isinstance(event, Shielded):
            shield += event.amount
        elif isinstance(event, PowerBlocked):
            blocked = event.suit
        elif isinstance(event, EnemyDefeated):
            defeats, exact = True, event.exact
        elif isinstance(event, JesterFlipped):
            discarded = len(event.discarded)
    if isinstance(action, FlipJester) and state.phase is DISCARD:  # the same attack still stands
        to_discard = attempt.runner.enemy.attack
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
        loses=attempt.is_lost(),
        doomed=attempt.is_doomed(),
        discarded=discarded,
    )
