"""The way to the PettingZoo environment. The rest of the package works without PettingZoo."""

import sys
from typing import TYPE_CHECKING

import regicide as rg
from regicide.envs._episode import Options, Reward

if TYPE_CHECKING:
    from regicide.envs._table import TableEnv


def aec_env(
    players: int = 2,
    *,
    rules: rg.Rules = rg.RULEBOOK,
    reward: Reward = "win",
    max_moves: int = 2000,
    render_mode: str | None = None,
) -> "TableEnv":
    """A PettingZoo AEC environment with agents `player_0` and up, who all get the same reward.

    An observation is a dict of `"observation"` and `"action_mask"`. `view` is the acting seat's
    `View`. `players` is 1 to 4, and the other arguments are those of `solo_env`.

    Raises:
        ModuleNotFoundError: PettingZoo is not installed.
    """
    try:
        from regicide.envs._table import TableEnv
    except ModuleNotFoundError as error:
        if error.name != "pettingzoo":
            raise
        advice = 'aec_env needs PettingZoo: run "pip install pettingzoo"'
        if sys.version_info >= (3, 15):
            advice += ". Up to its release 1.28, that takes Python 3.14 or earlier"
        raise ModuleNotFoundError(advice, name=error.name) from error
    return TableEnv(Options(players, rules, reward, max_moves, render_mode))
