"""What an action will do, found by playing the real turn and summing its events."""

from collections.abc import Sequence
from typing import final

import attrs

from regicide._core.actions import Action, FlipJester
from regicide._core.board import DISCARD
from regicide._core.cards import Suit, indexes_of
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
from regicide._core.hidden import stand_in
from regicide._core.legality import refusal
from regicide._core.state import State
from regicide._core.turn import Turn
from regicide._core.view import View


@final
@attrs.frozen
class Preview:
    """What is certain about a legal action beforehand. What does not apply is 0, False or None."""

    value: int
    """The play's attack value."""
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


class _Rehearsal(Turn):
    """A turn that takes the lowest cards: a preview only counts them, so any will do."""

    __slots__ = ()

    def choose(self, pile: Pile, mask: int, seats: Sequence[int | None], number: int) -> list[int]:
        return list(indexes_of(mask)[: len(seats)])


def preview(state: State | View, action: Action) -> Preview:
    """Tell what an action would do, without dealing a card or giving a secret away.

    Raises:
        IllegalAction: The action is not legal, with the error that `apply` would raise.
    """
    if reason := why_illegal(state, action):
        raise refusal(state, action, reason)
    events: list[Event] = []
    turn = _Rehearsal(stand_in(state) if isinstance(state, View) else state, None, events)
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
    return Preview(value, damage, healed, tuple(drawn), shield, blocked, defeats, exact, to_discard)
