"""What both environments share: their options, and a game played by numbers."""

import operator
from typing import Any, Literal, SupportsIndex, TypeAlias

import attrs
import numpy as np
from gymnasium.error import ResetNeeded

import regicide as rg
from regicide.envs._numbers import ACTION_COUNT, Decision, Mask
from regicide.envs._observation import Encoding, Observation

Reward: TypeAlias = Literal["win", "enemies"]
RENDER_MODES = ["ansi", "human"]


@attrs.frozen
class Options:
    players: int
    rules: rg.Rules
    reward: Reward
    max_moves: int
    render_mode: str | None

    def __attrs_post_init__(self) -> None:
        rg.new_game(self.players, rules=self.rules, seed=0)
        if self.reward not in ("win", "enemies"):
            raise rg.InvalidSetup(f"reward must be 'win' or 'enemies', not {self.reward!r}")
        if self.render_mode not in (None, *RENDER_MODES):
            raise rg.InvalidSetup(
                f"render_mode must be 'ansi' or 'human', not {self.render_mode!r}"
            )
        if operator.index(self.max_moves) < 1:
            raise rg.InvalidSetup(f"max_moves must be at least 1, not {self.max_moves}")


class Episode:
    """One game. With a seed it is `new_game`'s for that seed; else the generator picks one."""

    def __init__(self, options: Options, seed: int | None, rng: np.random.Generator) -> None:
        self._options = options
        self._moves = 0
        self._broke_mask = self.terminated = self.truncated = False
        chosen = int(rng.bit_generator.random_raw() if seed is None else seed)
        self._enter(rg.new_game(options.players, rules=options.rules, seed=chosen))

    def _enter(self, state: rg.State) -> None:
        self._state, self._defeated, self._won = state, state.defeated, state.won
        self.view = rg.observe(state, state.turn)
        self._encoding = Encoding(self.view)
        self._decision = Decision(self.view)

    def step(self, action: SupportsIndex) -> float:
        """Take one step of the seat to act, and return the reward."""
        number = operator.index(action)
        if not self._decision.allows(number):
            if not 0 <= number < ACTION_COUNT:
                raise rg.InvalidSetup(f"action must be from 0 to {ACTION_COUNT - 1}, not {number}")
            self._broke_mask = self.terminated = True
            return 0.0
        whole = self._decision.take(number)
        if whole is None:
            return 0.0
        defeated = self._defeated
        self._enter(rg.apply(self._state, whole))
        self._moves += 1
        self.terminated = self._state.is_over
        self.truncated = not self.terminated and self._moves >= self._options.max_moves
        if self._options.reward == "win":
            return float(self._won)
        return (self._defeated - defeated) / 12

    def observation(self, seat: int) -> Observation:
        if seat == self._state.turn:
            return self._encoding.observation(self._decision.chosen)
        return Encoding(rg.observe(self._state, seat)).observation([])

    def mask(self, seat: int) -> Mask:
        if seat == self._state.turn and not self.terminated:
            return self._decision.mask()
        return np.zeros(ACTION_COUNT, np.int8)

    def info(self) -> dict[str, Any]:
        return {"defeated": self._defeated, "won": self._won, "illegal_action": self._broke_mask}

    def render(self) -> str | None:
        text = rg.describe(self.view)
        if chosen := rg.CardSet(rg.DECK[index] for index in self._decision.chosen):
            text += f"\nChosen so far: {rg.describe(chosen)}."
        if self._options.render_mode == "human":
            print(text, end="\n\n")
        return text if self._options.render_mode == "ansi" else None


class HasEpisode:
    """An environment's current game, which `reset` begins."""

    _current: Episode | None = None

    @property
    def _episode(self) -> Episode:
        if self._current is None:
            raise ResetNeeded("call reset() to begin a game")
        return self._current

    @property
    def view(self) -> rg.View:
        """The view of the seat to act, for a bot or a person to read."""
        return self._episode.view
