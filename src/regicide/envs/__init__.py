"""Reinforcement-learning environments for Gymnasium and PettingZoo. They need the `rl` extra.

Importing this module registers `regicide/Solo-v0` with Gymnasium.
"""

import typing

from regicide import _extras

try:
    from regicide.envs._decision import action_numbers, as_bot, encode
    from regicide.envs._observation import OBSERVATION_SLICES
    from regicide.envs._solo import SoloEnv, solo_env
    from regicide.envs._vector import BatchEnv, vector_env
except ModuleNotFoundError as error:
    if str(error.name).partition(".")[0] not in ("gymnasium", "numpy"):
        raise
    advice = _extras.install_lines("gymnasium", "cli,rl")
    raise ModuleNotFoundError(
        f"regicide.envs needs the rl extra. Use one of:\n{advice}", name=error.name
    ) from error

# These are loaded on first use, because importing PettingZoo changes the whole process: on Linux
# it sets the variable SDL_AUDIODRIVER.
if typing.TYPE_CHECKING:
    from regicide.envs._table import TableEnv, aec_env
else:

    def __getattr__(name):
        if name not in ("TableEnv", "aec_env"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from regicide.envs import _table

        return getattr(_table, name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "OBSERVATION_SLICES",
    "BatchEnv",
    "SoloEnv",
    "TableEnv",
    "action_numbers",
    "aec_env",
    "as_bot",
    "encode",
    "solo_env",
    "vector_env",
]
