"""Reinforcement-learning environments for Gymnasium and PettingZoo. They need the `rl` extra.

Importing this module registers `regicide/Solo-v0` with Gymnasium.
"""

try:
    from regicide.envs._aec import aec_env
    from regicide.envs._numbers import action_numbers
    from regicide.envs._observation import OBSERVATION_SLICES
    from regicide.envs._policy import as_bot
    from regicide.envs._solo import solo_env
except ModuleNotFoundError as error:
    if str(error.name).partition(".")[0] not in ("gymnasium", "numpy"):
        raise
    raise ModuleNotFoundError(
        'regicide.envs needs the rl extra, or at least "pip install gymnasium"', name=error.name
    ) from error

__all__ = ["OBSERVATION_SLICES", "action_numbers", "aec_env", "as_bot", "solo_env"]
