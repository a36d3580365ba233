"""What an action will do, found by playing the real turn and summing its events."""

from typing import final

import attrs

from regicide._core.actions import Action, Discard
from regicide._core.board import DISCARD, Outcome
from regicide._core.cards import Suit
from regicide._core.engine import check_action
from regicide._core.events import (
    Damaged,
    Drew,
    EnemyChanged,
    EnemyDefeated,
    Healed,
    JesterFlipped,
    Played,
    PowerBlocked,
    Shielded,
)
from regicide._core.hidden import best_case
from regicide._core.lookahead.cases import Cases, in_every_case
from regicide._core.lookahead.doom import fate, keeps_a_card
from regicide._core.rules import worth
from regicide._core.state import State
from regicide._core.turn import TurnRunner
from regicide._core.view import View


@final
@attrs.frozen
class Preview:
    """What a legal action will do. A field that does not apply is 0, False, None or empty."""

    value: int
    """The play's attack value. It is 0 for a payment: see `paid`."""
    damage: int
    """What the enemy is dealt, after Clubs, with overkill and all that variants add."""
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
    """Whether a Jester or a variant ends the enemy's immunity. Added in 1.1."""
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
    certain: bool = True
    """False if the numbers are only one possibility. Added in 1.3.

    That is so if a variant makes them depend on a die, or on cards that the seat has not seen.
    """
    stopped: frozenset[Suit] = frozenset()
    """Every suit of the play whose power immunity or a variant stops. Added in 1.3."""
    regained: int = 0
    """The health that a variant gives back to the enemy. Added in 1.3."""

    def __attrs_post_init__(self) -> None:
        if self.loses:
            object.__setattr__(self, "doomed", True)


def preview(state: State | View, action: Action) -> Preview:
    """Tell what an action would do, without dealing a card or giving a secret away.

    It runs the hooks of variants too. The numbers stop before the next `on_reveal` or `on_turn`.
    `loses` and `doomed` look further, for every enemy that can come next, and are never false
    alarms. Where a hook's effect depends on chance, each *case* is tried: a move with one guess of
    the hidden hands and one way for the cards and dice to fall. Past 2,000 cases, or 24 moves in
    which no card is played, a loss may be missed, and `certain` is false.

    >>> state = rg.position(hands=["8C 3H"], enemy="JH", flips_left=0)
    >>> seen = rg.preview(state, rg.Play("8C"))
    >>> seen.damage, seen.to_discard, seen.loses
    (16, 10, True)

    Raises:
        IllegalAction: The action is not legal, with the error that `apply` would raise.
    """
    check_action(state, action)
    view = state._acting_view()
    if not view.rules._hooks.in_play:
        runner = next(Cases(view).play(best_case(view), action))
        warnings = (False, False) if keeps_a_card(runner) else fate(view, action)
        return _summed(view, action, runner, *warnings)

    warnings = fate(view, action)
    seen: list[Preview] = []

    def is_the_same(cases: Cases, start: State) -> bool:
        for runner in cases.play(start, action):
            seen.append(_summed(view, action, runner, *warnings))
            if seen[-1] != seen[0]:
                return False
        return True

    is_certain = in_every_case(view, is_the_same, only_numbers=True)
    return seen[0] if is_certain else attrs.evolve(seen[0], certain=False)


def _summed(view: View, action: Action, after: TurnRunner, loses: bool, doomed: bool) -> Preview:
    assert view.enemy is not None
    enemy, health = view.enemy, view.enemy.health
    value = damage = healed = shield = discarded = regained = 0
    drawn = [0] * view.players
    stopped = []
    defeats = exact = False
    for event in after.events or ():
        if isinstance(event, Drew):
            drawn[event.seat] += 1
        elif isinstance(event, Played):
            value = event.value
        elif isinstance(event, Damaged):
            damage, health = damage + event.amount, event.health
        elif isinstance(event, Healed):
            healed += len(event.cards)
        elif isinstance(event, Shielded):
            shield += event.amount
        elif isinstance(event, PowerBlocked):
            stopped.append(event.suit)
        elif isinstance(event, EnemyDefeated):
            defeats, exact = True, event.exact
        elif isinstance(event, JesterFlipped):
            discarded = len(event.discarded)
        elif isinstance(event, EnemyChanged):
            regained, health = regained + max(event.health - health, 0), event.health
    owes = after.phase is DISCARD or after.outcome is Outcome.OVERWHELMED
    return Preview(
        value=value,
        damage=damage,
        healed=healed,
        drawn=tuple(drawn),
        shield=shield,
        blocked=enemy.card.suit if enemy.immune and enemy.card.suit in stopped else None,
        defeats=defeats,
        exact=exact,
        to_discard=after.enemy.attack if owes else 0,
        paid=worth(action._mask, view.rules) if isinstance(action, Discard) else 0,
        ends_immunity=enemy.immune and not after.enemy.immune,
        loses=loses,
        doomed=doomed,
        discarded=discarded,
        stopped=frozenset(stopped),
        regained=regained,
    )
