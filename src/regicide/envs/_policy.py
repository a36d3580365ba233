"""From a trained policy to a bot."""

import random
from collections.abc import Callable
from functools import partial
from typing import SupportsIndex

import regicide as rg
from regicide.bots import Bot
from regicide.envs._checks import check_int, shown
from regicide.envs._numbers import Decision, Mask
from regicide.envs._observation import Encoding, Observation

Policy = Callable[[Observation, Mask], SupportsIndex]


def as_bot(policy: Policy) -> Bot:
    """A bot that calls `policy(observation, mask)` for each step, as an environment would.

    The bot can be pickled if the policy can. It raises `RegicideError` if the policy chooses a
    number that the mask does not allow.

    >>> from regicide.bots import simulate
    >>> from regicide.envs import as_bot
    >>> simulate(as_bot(lambda observation, mask: mask.argmax()), games=3, players=1).games
    3
    """
    if not callable(policy):
        raise TypeError(f"policy must be a function, not {type(policy).__name__}")
    return partial(_decide, policy)


def _decide(policy: Policy, view: rg.View, rng: random.Random) -> rg.Action:
    if not rg.legal_actions(view):
        raise rg.InvalidSetup("this view has no move to make")
    encoding, decision, action = Encoding(view), Decision(view), None
    while action is None:
        answer = policy(encoding.observation(decision.chosen), decision.mask())
        number = check_int("the policy's action", answer)
        if not decision.allows(number):
            raise rg.RegicideError(
                f"the policy chose {shown(number)}, which the mask does not allow"
            )
        action = decision.take(number)
    return action
