"""One game played by action numbers, which the Gymnasium and PettingZoo environments share."""

import random
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ResetNeeded

import regicide as rg
from regicide.envs._numbers import ACTION_COUNT, Decision, Mask
from regicide.envs._observation import Encoding, Observation
from regicide.envs._options import Options, read_action

RESET_FIRST = "call reset() to begin a game"


def deal_seed(seed: int | None, rng: np.random.Generator) -> int:
    """The seed to deal from: the one given to `reset`, or else the generator's next 64 bits."""
    return rng.bit_generator.random_raw() if seed is None else seed


class _Dealer(random.Random):
    def __call__(self, request: rg.CardRequest) -> rg.Card:
        return list(request.cards)[int(self.random() * len(request.cards))]


class Episode:
    """The game that `new_game` deals for this seed, or the one that goes on from `start`."""

    def __init__(self, options: Options, seed: int, start: rg.State | None) -> None:
        self._options = options
        self._moves = 0
        self._broke_mask = self.truncated = False
        self._enter(start or rg.new_game(options.players, rules=options.rules, seed=seed))
        # If the state has no seed of its own, the episode's seed chooses the cards.
        self._dealer = None if self._state.seed is not None else _Dealer(seed)

    def _enter(self, state: rg.State) -> None:
        self._state, self._defeated, self._won = state, state.defeated, state.won
        self.terminated = state.is_over
        self.view = rg.observe(state, state.turn)
        self._encoding = Encoding(self.view)
        self._decision = Decision(self.view)

    def step(self, action: SupportsIndex) -> float:
        """Take one step for the seat to act, and return the reward."""
        number = read_action(action)
        if not self._decision.allows(number):
            self._broke_mask = self.terminated = True
            return 0.0
        whole = self._decision.take(number)
        if whole is None:
            return 0.0
        defeated = self._defeated
        self._enter(rg.apply(self._state, whole, dealer=self._dealer))
        self._moves += 1
        self.truncated = not self.terminated and self._moves >= self._options.max_moves
        if self._options.reward == "win":
            return float(self._won)
        return (self._defeated - defeated) / 12

    def observation(self, seat: int) -> Observation:
        if seat == self._state.turn:
            return self._encoding.observation(self._decision.chosen)
        return Encoding(rg.observe(self._state, seat)).observation(0)

    def mask(self, seat: int) -> Mask:
        if seat == self._state.turn and not self.terminated:
            return self._decision.mask()
        return np.zeros(ACTION_COUNT, np.int8)

    def info(self) -> dict[str, Any]:
        return {"defeated": self._defeated, "won": self._won, "illegal_action": self._broke_mask}

    def render(self, mode: str | None) -> str | None:
        text = rg.describe(self.view)
        if chosen := rg.CardSet.from_mask(self._decision.chosen):
            text += f"\nChosen so far: {rg.describe(chosen)}."
        if mode == "human":
            print(text, end="\n\n")
        return text if mode == "ansi" else None


class HasEpisode:
    """An environment's current game, which `reset` begins."""

    _current: Episode | None = None

    @property
    def _episode(self) -> Episode:
        if self._current is None:
            raise ResetNeeded(RESET_FIRST)
        return self._current

    @property
    def view(self) -> rg.View:
        """The view of the seat to act, for a bot or a person to read."""
        return self._episode.view
