"""The numbers of the action space, and the steps by which a policy makes a decision."""

import operator
import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

import regicide as rg
from regicide._checks import check_callable, check_int, check_type, wrong_type
from regicide.bots import Bot
from regicide.envs._observation import Observation, mark_chosen, observation_of

Mask = NDArray[np.int8]
Policy = Callable[[Observation, Mask], SupportsIndex]
_MASK_TYPE = np.dtype(np.int8)
_PAYING, _NO_CARDS = rg.Phase.DISCARD, rg.CardSet()


def _plays_of_any_rules() -> set[rg.Play]:
    """Every play that some rules allow. A play never holds more than Aces and one other rank."""
    loosest = rg.Rules(combo_limit=40)
    plays = set()
    for rank in range(rg.Rank.TWO, rg.Rank.JESTER):
        hand = [card for card in rg.DECK if card.rank in (rg.Rank.ACE, rank)]
        enemy = "QS" if rank == rg.Rank.KING else "KS"
        actions = rg.legal_actions(rg.position(hands=[hand], enemy=enemy, rules=loosest, seed=0))
        plays |= {action for action in actions if isinstance(action, rg.Play)}
    return plays


# The actions that take one step, by number. Trained policies depend on this, so it never changes.
WHOLE_ACTIONS: list[rg.Action] = [
    *sorted(_plays_of_any_rules(), key=lambda play: (len(play.cards), list(play.cards))),
    *[rg.PlayJester(card, seat) for card in ("X1", "X2") for seat in range(4)],
    rg.Yield(),
    rg.FlipJester(),
]
_NUMBER_OF = {action: number for number, action in enumerate(WHOLE_ACTIONS)}
_FIRST_CARD = len(WHOLE_ACTIONS)
_CARD_NUMBERS = {card: number for number, card in enumerate(rg.DECK, _FIRST_CARD)}
_PAY = _FIRST_CARD + len(rg.DECK)
ACTION_COUNT = _PAY + 1


def action_numbers(action: rg.Action) -> tuple[int, ...]:
    """The numbers to give an environment, one per step, to make this action.

    A payment takes one step for each card, and a last step to hand them over. Every other action
    takes one step.

    >>> from regicide.envs import action_numbers
    >>> action_numbers(rg.Play("AC")), action_numbers(rg.Discard("AC 2C"))
    ((0,), (359, 363, 413))

    Raises:
        InvalidSetup: The action has no number, because it is a `Use` or no rules allow it.
    """
    if not isinstance(action, rg.Action):
        raise wrong_type("action", "an Action", action)
    if isinstance(action, rg.Discard) and action.cards:
        return (*[_CARD_NUMBERS[card] for card in action.cards], _PAY)
    if action not in _NUMBER_OF:
        raise rg.InvalidSetup(f"'{action}' has no number, because no environment allows it")
    return (_NUMBER_OF[action],)


def check_no_offers(rules: rg.Rules) -> rg.Rules:
    if offering := rules._hooks.offers:
        raise rg.InvalidSetup(
            f"the environments cannot follow the variant {offering[0].name!r}, because its offers"
            " have no action numbers"
        )
    return rules


def unboxed(value: SupportsIndex) -> SupportsIndex:
    """A policy often gives its integer inside an array or a tensor. Take it out."""
    if not isinstance(value, int | np.generic):
        with suppress(TypeError):
            return operator.index(value)
    return value


class Decision:
    """One seat's choice of an action, made one number at a time, and what it sees meanwhile."""

    def __init__(self, view: rg.View) -> None:
        if view.seat is None:
            raise rg.InvalidSetup("a spectator's view has no observation: give the view of a seat")
        check_no_offers(view.rules)
        self._view, self._observation = view, observation_of(view, view.seat)
        self.chosen = _NO_CARDS  # those picked so far for a payment
        if view.phase is _PAYING:
            self._allow_payment_steps()
        else:
            self._allowed = bytearray(ACTION_COUNT)
            for action in rg.legal_actions(view):
                self._allowed[_NUMBER_OF[action]] = 1

    def _allow_payment_steps(self) -> None:
        picked = rg.select(self._view, self.chosen)
        self._allowed = bytearray(ACTION_COUNT)
        for card in picked.addable:
            self._allowed[_CARD_NUMBERS[card]] = 1
        for action in picked.actions:
            self._allowed[_PAY if self.chosen else _NUMBER_OF[action]] = 1

    def allows(self, number: int) -> bool:
        return 0 <= number < ACTION_COUNT and self._allowed[number] == 1

    def arrays(self) -> tuple[Observation, Mask]:
        """The observation and the mask. They are new arrays, since learners keep them."""
        return self._observation.copy(), np.frombuffer(self._allowed.copy(), _MASK_TYPE)

    def take(self, number: int) -> rg.Action | None:
        """Take an allowed step. If that completes an action, return it."""
        if number < _FIRST_CARD:
            return WHOLE_ACTIONS[number]
        if number == _PAY:
            return rg.Discard(self.chosen)
        view, index = self._view, number - _FIRST_CARD
        assert view.enemy is not None
        self.chosen = rg.CardSet.from_mask(int(self.chosen) | 1 << index)
        mark_chosen(self._observation, index, view.enemy.attack - view.rules.value(self.chosen))
        self._allow_payment_steps()
        return None


def encode(view: rg.View) -> tuple[Observation, Mask]:
    """The observation and the mask that an environment gives at the start of this decision.

    The mask is all zeros if the view's seat has no move to make. Added in 1.2.

    >>> from regicide.envs import encode
    >>> observation, mask = encode(rg.observe(rg.position(hands=["AC 2C"], enemy="JH"), 0))
    >>> observation.shape, mask.nonzero()[0].tolist()
    ((623,), [0, 4, 55, 358])

    Raises:
        InvalidSetup: It is a spectator's view, or a variant has `offers`.
    """
    return Decision(check_type("view", view, rg.View, "see observe")).arrays()


def as_bot(policy: Policy) -> Bot:
    """A bot that calls `policy(observation, mask)` for each step, as an environment would.

    The bot can be pickled if the policy can. It raises `RegicideError` if the policy chooses a
    number that the mask does not allow.

    >>> from regicide.bots import simulate
    >>> from regicide.envs import as_bot
    >>> simulate(as_bot(lambda observation, mask: mask.argmax()), games=3, players=1).games
    3
    """
    return partial(_decide, check_callable("policy", policy))


def _decide(policy: Policy, view: rg.View, rng: random.Random) -> rg.Action:
    if not rg.legal_actions(view):
        raise rg.InvalidSetup("this view has no move to make")
    decision, action = Decision(view), None
    while action is None:
        number = check_int("the policy's action", unboxed(policy(*decision.arrays())))
        if not decision.allows(number):
            raise rg.RegicideError(f"the policy chose {number}, which the mask does not allow")
        action = decision.take(number)
    return action
