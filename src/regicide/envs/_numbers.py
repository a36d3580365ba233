"""The numbers of the action space, and the steps by which a seat makes a decision."""

import numpy as np
from numpy.typing import NDArray

import regicide as rg
from regicide._checks import wrong_type

Mask = NDArray[np.int8]
_MASK_TYPE = np.dtype(np.int8)
_PAYING = rg.Phase.DISCARD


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
        InvalidSetup: The action has no number, because it is illegal under any rules.
    """
    if not isinstance(action, rg.Action):
        raise wrong_type("action", "an Action", action)
    if isinstance(action, rg.Discard) and action.cards:
        return (*[_FIRST_CARD + index for index in indexes_of(int(action.cards))], _PAY)
    if action not in _NUMBER_OF:
        raise rg.InvalidSetup(f"no rules allow '{action}', so it has no number")
    return (_NUMBER_OF[action],)


def indexes_of(mask: int) -> list[int]:
    """The places in `DECK` of the cards of a mask, in ascending order."""
    indexes = []
    while mask:
        indexes.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return indexes


class Decision:
    """One seat's choice of an action, made one number at a time."""

    def __init__(self, view: rg.View) -> None:
        self._view = view
        self.chosen = 0  # the mask of the cards picked so far for a payment
        self._allowed = bytearray(ACTION_COUNT)
        if view.phase is _PAYING:
            self._allow_payment_steps()
        else:
            for action in rg.legal_actions(view):
                self._allowed[_NUMBER_OF[action]] = 1

    def _allow_payment_steps(self) -> None:
        picked = rg.select(self._view, rg.CardSet.from_mask(self.chosen))
        self._allowed = bytearray(ACTION_COUNT)
        for index in indexes_of(int(picked.addable)):
            self._allowed[_FIRST_CARD + index] = 1
        for action in picked.actions:
            self._allowed[_PAY if self.chosen else _NUMBER_OF[action]] = 1

    def allows(self, number: int) -> bool:
        return 0 <= number < ACTION_COUNT and self._allowed[number] == 1

    def mask(self) -> Mask:
        return np.frombuffer(self._allowed.copy(), _MASK_TYPE)

    def take(self, number: int) -> rg.Action | None:
        """Take an allowed step. If that completes an action, return it."""
        if number < _FIRST_CARD:
            return WHOLE_ACTIONS[number]
        if number == _PAY:
            return rg.Discard(rg.CardSet.from_mask(self.chosen))
        self.chosen |= 1 << (number - _FIRST_CARD)
        self._allow_payment_steps()
        return None
