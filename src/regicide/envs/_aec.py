"""The function that makes the PettingZoo environment. It imports PettingZoo only when called."""

from typing import SupportsIndex

import regicide as rg
import regicide.envs
from regicide.envs._options import Reward, warn_of_missing_mode


def aec_env(
    players: SupportsIndex = 2,
    *,
    rules: rg.Rules = rg.RULEBOOK,
    reward: Reward = "win",
    max_moves: SupportsIndex = 2000,
    render_mode: str | None = None,
) -> "regicide.envs.TableEnv":
    """The game for 1 to 4 players, as a PettingZoo AEC environment.

    The agents are `player_0`, `player_1` and so on, and they all get the same reward. An
    observation is a dict with the keys `"observation"` and `"action_mask"`. `env.view` is the
    `View` of the seat to act. The other arguments are the same as for `solo_env`.

    >>> from regicide.envs import aec_env
    >>> env = aec_env(players=3)
    >>> env.reset(seed=7)
    >>> seen, reward, terminated, truncated, info = env.last()
    >>> env.step(seen["action_mask"].argmax())

    Raises:
        ModuleNotFoundError: PettingZoo is not installed.
    """
    warn_of_missing_mode(render_mode)
    return regicide.envs.TableEnv(
        players, rules=rules, reward=reward, max_moves=max_moves, render_mode=render_mode
    )
