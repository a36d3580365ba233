"""The options, seeds and actions that callers give. All three environments read them alike."""

import operator
import warnings
from contextlib import suppress
from typing import Any, Literal, SupportsIndex, TypeAlias

import attrs
import gymnasium
import numpy as np

import regicide as rg
from regicide._checks import check_players, check_range, check_type, is_int, seed_text, wrong_type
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


def read_options(
    players: SupportsIndex,
    rules: rg.Rules | dict[str, Any],
    reward: Reward,
    max_moves: SupportsIndex,
) -> Options:
    if isinstance(rules, dict):  # this is how a spec that was read from JSON has them
        rules = rg.from_dict(rules, rg.Rules)
    if reward not in ("win", "enemies"):
        raise rg.InvalidSetup(f"reward must be 'win' or 'enemies', not {reward!r:.40}")
    max_moves = check_range("max_moves", unboxed(max_moves), 1)
    return Options(check_players(players), check_type("rules", rules, rg.Rules), reward, max_moves)


def read_render_mode(mode: str | None) -> str | None:
    """Return `None` for a mode that the environments lack.

    That is not an error, because libraries such as Stable-Baselines3 ask every environment for
    `"rgb_array"`.
    """
    if not isinstance(mode, str | None):
        raise rg.InvalidSetup(f"render_mode must be 'ansi' or 'human', not {mode!r:.40}")
    return mode if mode in RENDER_MODES else None


def warn_of_missing_mode(mode: str | None) -> None:
    """Warn the caller's caller, as `gymnasium.make` would."""
    if read_render_mode(mode) != mode:
        message = f"render_mode {mode!r:.40} is ignored, because the modes are 'ansi' and 'human'"
        warnings.warn(message, stacklevel=3)


def unboxed(value: SupportsIndex) -> SupportsIndex:
    """A policy often gives its integer inside an array or a tensor. Take it out."""
    if not isinstance(value, int | np.generic):
        with suppress(TypeError):
            return operator.index(value)
    return value


def read_action(action: SupportsIndex) -> int:
    return check_range("action", unboxed(action), 0, ACTION_COUNT - 1)


def read_seed(seed: SupportsIndex | None) -> int | None:
    """Return the seed as a plain int, if both `new_game` and NumPy's generators take it."""
    if seed is None:
        return None
    if not is_int(seed := unboxed(seed)):
        raise wrong_type("seed", "an int", seed)
    if (text := seed_text(seed)).startswith("-"):
        raise _NegativeSeed(f"seed must be at least 0, not {text}")
    return int(seed)


def read_start(reset_options: dict[str, Any] | None, players: int) -> rg.State | None:
    """The state that the options of `reset` ask to start from, if any."""
    if not reset_options or reset_options.get("state") is None:
        return None
    state = check_type('options["state"]', reset_options["state"], rg.State)
    if state.players != players:
        raise rg.InvalidSetup(
            f"the state must have as many players as the environment: {players},"
            f" not {state.players}"
        )
    if state.is_over:
        raise rg.InvalidSetup("an episode cannot start from this state, because its game is over")
    return state
