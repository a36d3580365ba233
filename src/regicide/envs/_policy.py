"""From a view to what a policy reads, and from a trained policy to a bot."""

import random
from collections.abc import Callable
from functools import partial
from typing import SupportsIndex

import regicide as rg
from regicide._checks import check_callable, check_int, check_type
from regicide.bots import Bot
from regicide.envs._numbers import Decision, Mask
from regicide.envs._observation import Encoding, Observation
from regicide.envs._options import unboxed

Policy = Callable[[Observation, Mask], SupportsIndex]


def encode(view: rg.View) -> tuple[Observation, Mask]:
    """The observation and the mask that an environment gives at the start of this decision.

    The mask is all zeros if the view's seat has no move to make. Added in 1.2.

    >>> from regicide.envs import encode
    >>> observation, mask = encode(rg.observe(rg.position(hands=["AC 2C"], enemy="JH"), 0))
    >>> observation.shape, mask.nonzero()[0].tolist()
    ((623,), [0, 4, 55, 358])

    Raises:
        InvalidSetup: It is a spectator's view.
    """
    if check_type("view", view, rg.View, "see observe").seat is None:
        raise rg.InvalidSetup("a spectator's view has no observation: give the view of a seat")
    return Encoding(view).observation(0), Decision(view).mask()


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
    encoding, decision, action = Encoding(view), Decision(view), None
    while action is None:
        answer = policy(encoding.observation(decision.chosen), decision.mask())
        number = check_int("the policy's action", unboxed(answer))
        if not decision.allows(number):
            raise rg.RegicideError(f"the policy chose {number}, which the mask does not allow")
        action = decision.take(number)
    return action
