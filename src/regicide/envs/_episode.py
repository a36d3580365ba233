"""What the environments share: their options and seeds, and one game played by action numbers."""

import random
import warnings
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

import regicide as rg
from regicide._checks import check_players, check_range, check_type, is_int, seed_text, wrong_type
from regicide.envs._decision import ACTION_COUNT, Decision, Mask, check_no_offers, encode, unboxed
from regicide.envs._observation import Observation

Reward: TypeAlias = Literal["win", "enemies"]
RENDER_MODES = ["ansi", "human"]
RESET_FIRST = "call reset() to begin a game"


class Options(NamedTuple):
    """How an environment's games are dealt, cut short and rewarded."""

    players: int
    rules: rg.Rules
    max_moves: int
    rewards_enemies: bool


def read_options(
    players: SupportsIndex, rules: object, reward: Reward, max_moves: SupportsIndex
) -> Options:
    if isinstance(rules, dict):  # this is how a spec that was read from JSON has them
        rules = rg.from_dict(rules, rg.Rules)
    if reward not in ("win", "enemies"):
        raise rg.InvalidSetup(f"reward must be 'win' or 'enemies', not {reward!r:.40}")
    rules = check_no_offers(check_type("rules", rules, rg.Rules))
    max_moves = check_range("max_moves", unboxed(max_moves), 1)
    return Options(check_players(players), rules, max_moves, reward == "enemies")


def read_render_mode(mode: str | None, *, warn: bool = False) -> str | None:
    """An unknown mode is no error, because Stable-Baselines3 asks everyone for `"rgb_array"`."""
    if not isinstance(mode, str | None):
        raise rg.InvalidSetup(f"render_mode must be 'ansi' or 'human', not {mode!r:.40}")
    if warn and mode not in (None, *RENDER_MODES):  # as `gymnasium.make` would
        message = f"render_mode {mode!r:.40} is ignored, because the modes are 'ansi' and 'human'"
        warnings.warn(message, stacklevel=3)
    return mode if mode in RENDER_MODES else None


def read_action(action: SupportsIndex) -> int:
    return check_range("action", unboxed(action), 0, ACTION_COUNT - 1)


class _NegativeSeed(rg.InvalidSetup, gymnasium.error.Error):
    """Gymnasium's own environments raise its `Error` for this, so it is both kinds of error."""


def read_seed(seed: SupportsIndex | None) -> int | None:
    """Return the seed as a plain int, if both `new_game` and NumPy's generators take it."""
    if seed is None:
        return None
    if not is_int(seed := unboxed(seed)):
        raise wrong_type("seed", "an int", seed)
    if (text := seed_text(seed)).startswith("-"):
        raise _NegativeSeed(f"seed must be at least 0, not {text}")
    return int(seed)


def deal_seed(seed: int | None, rng: np.random.Generator) -> int:
    """The seed to deal from: the one given to `reset`, or else the generator's next 64 bits."""
    return rng.bit_generator.random_raw() if seed is None else seed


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
    check_no_offers(state.rules)
    return state


class _Dealer(random.Random):
    def __call__(self, request: rg.CardRequest) -> rg.Card:
        return list(request.cards)[int(self.random() * len(request.cards))]


class Episode:
    """The game that `new_game` deals for this seed, or the one that goes on from `start`."""

    def __init__(self, options: Options, seed: int, start: rg.State | None) -> None:
        self._options, self._moves = options, 0
        self._broke_mask = self.truncated = False
        self._enter(start or rg.new_game(options.players, rules=options.rules, seed=seed))
        # If the state has no seed of its own, the episode's seed chooses the cards.
        self._dealer = None if self._state.seed is not None else _Dealer(seed)

    def _enter(self, state: rg.State) -> None:
        self._state, self._defeated, self._won = state, state.defeated, state.won
        self.terminated = state.is_over
        self.view = rg.observe(state, state.turn)
        self.decision = Decision(self.view)

    def step(self, action: SupportsIndex) -> float:
        """Take one step for the seat to act, and return the reward."""
        number, defeated = read_action(action), self._defeated
        if not self.decision.allows(number):
            self._broke_mask = self.terminated = True
        elif whole := self.decision.take(number):
            self._enter(rg.apply(self._state, whole, dealer=self._dealer))
            self._moves += 1
            self.truncated = not self.terminated and self._moves >= self._options.max_moves
        if self._options.rewards_enemies:
            return (self._defeated - defeated) / 12
        return float(self._won)

    def arrays(self, seat: int) -> tuple[Observation, Mask]:
        """That seat's observation and mask."""
        if seat != self._state.turn:
            return encode(rg.observe(self._state, seat))
        observation, mask = self.decision.arrays()
        return observation, mask * 0 if self.terminated else mask

    def info(self) -> dict[str, Any]:
        return {"defeated": self._defeated, "won": self._won, "illegal_action": self._broke_mask}


class OneGameEnv:
    """The base of the two environments that play one game at a time."""

    render_mode: str | None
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

    def render(self) -> Any:
        """Return the game as text in the `"ansi"` mode, or print it in the `"human"` mode."""
        text = rg.describe(self.view)
        if chosen := self._episode.decision.chosen:
            text += f"\nChosen so far: {rg.describe(chosen)}."
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None
