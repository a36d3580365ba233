"""Checks of what callers pass to the environments. All three environments share them."""

import operator
import warnings
from typing import Any, Literal, SupportsIndex, TypeAlias

import attrs
import gymnasium
import numpy as np

import regicide as rg
from regicide.envs._numbers import ACTION_COUNT

Reward: TypeAlias = Literal["win", "enemies"]
RENDER_MODES = ["ansi", "human"]


class _NegativeSeed(rg.InvalidSetup, gymnasium.error.Error):
    """Gymnasium's own environments raise its `Error` for this, so it is both kinds of error."""


@attrs.frozen
class Options:
    """How an environment's games are dealt, rewarded and cut short."""

    players: int
    rules: rg.Rules
    reward: Reward
    max_moves: int


def check_options(
    players: int, rules: rg.Rules | dict[str, Any], reward: Reward, max_moves: int
) -> Options:
    if isinstance(rules, dict):  # this is how a spec that was read from JSON has them
        rules = rg.from_dict(rules, rg.Rules)
    players = rg.new_game(players, rules=rules, seed=0).players
    if not isinstance(reward, str) or reward not in ("win", "enemies"):
        raise rg.InvalidSetup(f"reward must be 'win' or 'enemies', not {shown(reward)}")
    if (max_moves := check_int("max_moves", max_moves)) < 1:
        raise rg.InvalidSetup(f"max_moves must be at least 1, not {shown(max_moves)}")
    return Options(players, rules, reward, max_moves)


def check_render_mode(mode: str | None) -> str | None:
    """Return `None` for a mode that the environments lack.

    That is not an error, because libraries such as Stable-Baselines3 ask every environment for
    `"rgb_array"`.
    """
    if not isinstance(mode, str | None):
        raise rg.InvalidSetup(f"render_mode must be 'ansi' or 'human', not {shown(mode)}")
    return mode if mode in RENDER_MODES else None


def warn_of_missing_mode(mode: str | None) -> None:
    """Warn the caller's caller, as `gymnasium.make` would."""
    if check_render_mode(mode) != mode:
        message = f"render_mode {shown(mode)} is ignored, because the modes are 'ansi' and 'human'"
        warnings.warn(message, stacklevel=3)


def check_int(name: str, value: SupportsIndex) -> int:
    """Return a plain int. NumPy's integers and PyTorch's are taken too, but a bool is not."""
    if type(value) is int:
        return value
    try:
        if not isinstance(value, bool | np.bool_):
            return operator.index(value)
    except TypeError:
        pass
    raise TypeError(f"{name} must be an int, not {type(value).__name__}")


def check_action(action: SupportsIndex) -> int:
    """Return the action as a plain int, if it is in the action space."""
    number = check_int("action", action)
    if not 0 <= number < ACTION_COUNT:
        raise rg.InvalidSetup(f"action must be from 0 to {ACTION_COUNT - 1}, not {shown(number)}")
    return number


def check_seed(seed: SupportsIndex | None) -> int | None:
    """Return the seed as a plain int, if both `new_game` and NumPy's generators take it."""
    if seed is None:
        return None
    number = check_int("seed", seed)
    if number < 0:
        raise _NegativeSeed(f"seed must be at least 0, not {shown(number)}")
    if number.bit_length() > 64:
        rg.new_game(seed=number)  # this refuses a seed that is too long
    return number


def shown(value: object) -> str:
    """A value that was refused, in a form that is short enough for a message."""
    if isinstance(value, int):
        return repr(value) if value.bit_length() <= 64 else "such a long number"
    if isinstance(value, str):
        return repr(value[:40])
    return type(value).__name__
