"""From a trained policy to a bot."""

import operator
import random
from collections.abc import Callable
from functools import partial
from typing import SupportsIndex

import regicide as rg
from regicide.bots import Bot
from regicide.envs._numbers import Decision, Mask
from regicide.envs._observation import Encoding, Observation

Policy = Callable[[Observation, Mask], SupportsIndex]


def as_bot(policy: Policy) -> Bot:
    """A bot that asks `policy(observation, mask)` for each step, as an environment would.

    The bot pickles if the policy does. It raises `RegicideError` if the policy breaks the mask.
    """
    if not callable(policy):
        raise TypeError(f"policy must be a function, not {type(policy).__name__}")
    return partial(_decide, policy)


def _decide(policy: Policy, view: rg.View, rng: random.Random) -> rg.Action:
    if not rg.legal_actions(view):
        raise rg.InvalidSetup("this view has no move to make")
    encoding, decision, action = Encoding(view), Decision(view), None
    while action is None:
        number = operator.index(policy(encoding.observation(decision.chosen), decision.mask()))
        if not decision.allows(number):
            raise rg.RegicideError(f"the policy chose {number}, which the mask does not allow")
        action = decision.take(number)
    return action
