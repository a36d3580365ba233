"""The numbers of the action space, and a decision as the steps that make it."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

import regicide as rg

Mask = NDArray[np.int8]

CARD_INDEX = {card: index for index, card in enumerate(rg.DECK)}


def _every_play() -> list[rg.Action]:
    """Ask the engine, under the loosest rules. Each play lies within the Aces and one rank."""
    rules = rg.Rules(combo_limit=40)
    plays: set[rg.Play] = set()
    for rank in range(rg.Rank.TWO, rg.Rank.JESTER):
        hand = [card for card in rg.DECK if card.rank in (rg.Rank.ACE, rank)]
        enemy = "JC" if rank == rg.Rank.KING else "KC"
        state = rg.position(hands=[hand], enemy=enemy, rules=rules, seed=0)
        plays |= {action for action in rg.legal_actions(state) if isinstance(action, rg.Play)}
    return [*sorted(plays, key=lambda play: (len(play.cards), list(play.cards)))]


# Trained policies depend on these numbers, so they never change.
_WHOLE_ACTIONS: list[rg.Action] = [
    *_every_play(),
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
        return (*[_FIRST_CARD + CARD_INDEX[card] for card in action.cards], _PAY)
    if not isinstance(action, rg.Action):
        raise TypeError(f"action must be an Action, not {type(action).__name__}")
    if action not in _NUMBER_OF:
        raise rg.InvalidSetup(f"no rules allow '{action}', so it has no number")
    return (_NUMBER_OF[action],)


@lru_cache(maxsize=16384)
def _steps_of(action: rg.Action) -> frozenset[int]:
    return frozenset(action_numbers(action))


class Decision:
    """One seat's choice among its legal actions, made a number at a time in any order."""

    def __init__(self, view: rg.View) -> None:
        self.chosen: list[int] = []
        """Where the cards picked so far for a payment are in `DECK`."""
        # The steps of each action that could still come of what has been picked.
        self._open = list(map(_steps_of, rg.legal_actions(view)))
        self._taken: set[int] = set()
        self.allowed = set[int]().union(*self._open) - {_PAY}

    def mask(self) -> Mask:
        mask = bytearray(ACTION_COUNT)
        for number in self.allowed:
            mask[number] = 1
        return np.frombuffer(mask, np.int8)

    def take(self, number: int) -> rg.Action | None:
        """Take an allowed step, and return the action if that completes one."""
        if number < _FIRST_CARD:
            return _WHOLE_ACTIONS[number]
        if number == _PAY:
            return rg.Discard([rg.DECK[index] for index in self.chosen])
        self.chosen.append(number - _FIRST_CARD)
        self._taken.add(number)
        self._open = [steps for steps in self._open if number in steps]
        self.allowed = set[int]().union(*self._open) - self._taken
        if min(map(len, self._open)) > len(self._taken) + 1:  # no payment is complete yet
            self.allowed.remove(_PAY)
        return None
