"""The numbers of the action space, and a decision as the steps that make it."""

import operator
from functools import reduce

import numpy as np
from numpy.typing import NDArray

import regicide as rg

Mask = NDArray[np.int8]
_MASK_TYPE = np.dtype(np.int8)


def _plays_of_any_rules() -> set[rg.Play]:
    """What the loosest rules allow with the Aces and one rank in hand, for each rank."""
    loosest = rg.Rules(combo_limit=40)
    plays = set()
    for rank in range(rg.Rank.TWO, rg.Rank.JESTER):
        hand = [card for card in rg.DECK if card.rank in (rg.Rank.ACE, rank)]
        enemy = "QS" if rank == rg.Rank.KING else "KS"
        actions = rg.legal_actions(rg.position(hands=[hand], enemy=enemy, rules=loosest, seed=0))
        plays |= {action for action in actions if isinstance(action, rg.Play)}
    return plays


# Trained policies depend on these numbers, so they never change.
_WHOLE_ACTIONS: list[rg.Action] = [
    *sorted(_plays_of_any_rules(), key=lambda play: (len(play.cards), list(play.cards))),
    *[rg.PlayJester(card, seat) for card in ("X1", "X2") for seat in range(4)],
    rg.Yield(),
    rg.FlipJester(),
]
_NUMBER_OF = {action: number for number, action in enumerate(_WHOLE_ACTIONS)}
_FIRST_CARD = len(_WHOLE_ACTIONS)
_PAY = _FIRST_CARD + len(rg.DECK)
ACTION_COUNT = _PAY + 1


def action_numbers(action: rg.Action) -> tuple[int, ...]:
    """The steps that make an action: one, or for a payment one a card and one to hand them over.

    Raises:
        InvalidSetup: No rules allow the action, so it has no number.
    """
    if isinstance(action, rg.Discard) and action.cards:
        return (*[_FIRST_CARD + rg.DECK.index(card) for card in action.cards], _PAY)
    if not isinstance(action, rg.Action):
        raise TypeError(f"action must be an Action, not {type(action).__name__}")
    if action not in _NUMBER_OF:
        raise rg.InvalidSetup(f"no rules allow '{action}', so it has no number")
    return (_NUMBER_OF[action],)


class Decision:
    """One seat's choice among its legal actions, made a number at a time in any order."""

    def __init__(self, view: rg.View) -> None:
        self.chosen: list[int] = []  # the cards picked so far for a payment, by index in `DECK`
        self._chosen_mask = 0
        self._payments = []  # those that could still come of the cards picked, as masks
        self._allowed = bytearray(ACTION_COUNT)
        for action in rg.legal_actions(view):
            if type(action) is rg.Discard:
                self._payments.append(int(action.cards))
            else:
                self._allowed[_NUMBER_OF[action]] = 1
        if self._payments:
            self._allow_payment_steps()

    def _allow_payment_steps(self) -> None:
        more_cards = reduce(operator.or_, self._payments) & ~self._chosen_mask
        while more_cards:
            index = more_cards.bit_length() - 1
            self._allowed[_FIRST_CARD + index] = 1
            more_cards ^= 1 << index
        self._allowed[_PAY] = self._chosen_mask in self._payments

    def allows(self, number: int) -> bool:
        return 0 <= number < ACTION_COUNT and self._allowed[number] == 1

    def mask(self) -> Mask:
        return np.frombuffer(self._allowed.copy(), _MASK_TYPE)

    def take(self, number: int) -> rg.Action | None:
        """Take an allowed step, and return the action if that completes one."""
        if number < _FIRST_CARD:
            return _WHOLE_ACTIONS[number]
        if number == _PAY:
            return rg.Discard([rg.DECK[index] for index in self.chosen])
        self.chosen.append(number - _FIRST_CARD)
        card = 1 << self.chosen[-1]
        self._chosen_mask |= card
        self._payments = [payment for payment in self._payments if payment & card]
        self._allowed = bytearray(ACTION_COUNT)
        self._allow_payment_steps()
        return None
