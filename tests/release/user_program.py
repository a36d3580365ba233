"""A user's program that makes every documented call. It must run, and pass `mypy --strict`."""

# It is written as a user's program is, not as a test.
# ruff: noqa: PT017, PT018

import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, assert_never, assert_type

import attrs
import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

import regicide as rg
from regicide import bots, envs, testing

rng = random.Random(0)

# Cards and rules
card = rg.Card.parse("7♠")
assert_type((card.rank, card.suit), tuple[rg.Rank, rg.Suit | None])
cards = (rg.CardSet("7S AD") | card | rg.DECK[:2]) - "AC" & rg.CardSet([card, "AD"])
assert card in cards and cards <= rg.CardSet(rg.DECK) and card < max(rg.DECK) and int(cards)
rules = attrs.evolve(rg.SIMPLIFIED, hand_limits=[8, 8, 6, 5], overpay=True)
assert_type(rg.Rules(enemy_health=(1, 2, 3), jesters=[0, 0, 0, 0]).value(card), int)


def cards_of(action: rg.Action) -> rg.CardSet:
    match action:
        case rg.Play(played) | rg.Discard(played):
            return played
        case rg.PlayJester(jester, next_seat):
            assert_type(next_seat, int)
            return rg.CardSet(jester)
        case rg.Yield() | rg.FlipJester():
            return rg.CardSet()
    assert_never(action)


def seat_of(event: rg.Event) -> int | None:
    match event:
        case rg.Played(seat, _, _) | rg.JesterPlayed(seat, _, _) | rg.Yielded(seat):
            return seat
        case rg.JesterFlipped(seat) | rg.Discarded(seat) | rg.Drew(seat, _):
            return seat
        case rg.Attacked(seat, _) | rg.TurnStarted(seat):
            return seat
        case rg.PowerBlocked() | rg.Healed() | rg.Shielded() | rg.Damaged():
            return None
        case rg.EnemyDefeated() | rg.EnemyRevealed() | rg.GameEnded():
            return None
    assert_never(event)


def lowest(request: rg.CardRequest) -> rg.Card:
    assert_type((request.pile, request.seat), tuple[rg.Pile, int | None])
    return min(request.cards)


# The core, and randomness
dealers: list[rg.Dealer] = [lowest, rg.RandomDealer(random.SystemRandom())]
state = rg.new_game(players=2, seed=7, rules=rg.RULEBOOK, first=1, dealer=dealers[0])
actions = [rg.Play(card), rg.Play("7S"), rg.Discard([card]), rg.PlayJester("X1", 0), rg.Yield()]
action = rg.legal_actions(state)[0]
assert_type(rg.why_illegal(state, rg.PlayJester(card, next_seat=1)), rg.Reason | None)
after, events = rg.apply_with_events(state, action, dealer=lowest)
assert (
    after == rg.apply(state, action, dealer=lowest) and cards_of(action) and seat_of(events[0]) == 1
)
assert_type(rg.ScriptedDealer([card]).remaining, tuple[rg.Card, ...])
puzzle = rg.position(
    hands=["2C", cards], enemy="JS", damage=1, spades=1, immune=False, table=["3C"],
    tavern="4C 5C", discard=rg.Card.parse("6C"), castle="QS", turn=0, phase=rg.Phase.PLAY,
    yielded=[False, True], flips_left=0, rules=rules, seed="puzzle",
)  # fmt: skip
assert_type((state.hands, state.tavern), tuple[tuple[rg.CardSet, ...], tuple[rg.CardSet, ...]])
assert_type((state.enemy, state.seed), tuple[rg.Enemy | None, str | None])
assert_type((state.outcome, state.medal), tuple[rg.Outcome | None, rg.Medal | None])
assert_type(state.pools, tuple[rg.Pool, ...])

# What a player may see
view = rg.observe(state, 1)
assert_type((view.seat, view.hand), tuple[int | None, rg.CardSet])
assert_type(rg.preview(view, action), rg.Preview)
assert_type(rg.determinize(rg.observe(state, None), rng), rg.State)
assert_type(rg.redact(events, None), tuple[rg.Event, ...])

# Games and saving
game = rg.Game(state).play(action, seat=view.seat, expect=0, dealer=None)
assert game.undo() == game.at(0) and game.seeded and game.start == state
assert_type(game.moves[0], rg.Move)
assert_type(rg.to_dict(events), list[dict[str, Any]])
assert_type(rg.from_dict(rg.to_dict(action), rg.Action), rg.Action)
assert_type(rg.from_dict(rg.to_dict(events[0]), rg.Event), rg.Event)
assert_type(rg.from_dict(rg.to_dict(view), rg.View), rg.View)
with tempfile.TemporaryDirectory() as folder:
    rg.save(game, Path(folder, "game.json"))
    assert rg.load(f"{folder}/game.json") == game

# Text and errors
assert_type(rg.parse_cards("7p", lang="es"), tuple[rg.Card, ...])
try:
    rg.apply(state, rg.parse_action("flip", view, lang="en", names=["Ana", "Ben"]))
except rg.IllegalAction as error:
    assert_type((error.reason, error.action), tuple[rg.Reason, rg.Action])
    assert rg.describe(error, lang="es", names=("Ana", "Ben")) != rg.describe(view)
except rg.NeedCard as need:
    assert_type(need.request, rg.CardRequest)
except (rg.InvalidSetup, rg.ParseError, rg.FormatError, rg.DealError) as other:
    base: rg.RegicideError = other

# Bots
seats: list[bots.Bot] = [bots.expert_bot, bots.random_bot]
assert_type(bots.rate_actions(view), tuple[tuple[rg.Action, float], ...])
assert_type(bots.play_out(state, seats, rng, max_moves=10), rg.Game)
with ThreadPoolExecutor(1) as pool:
    report = bots.simulate(
        bots.random_bot, games=2, players=2, rules=rules, seed=1, max_moves=9, executor=pool,
        progress=print,
    )  # fmt: skip
assert_type(report, bots.Report)
assert_type(report.interval, tuple[float, float])

# Testing
assert_type(testing.cards(), st.SearchStrategy[rg.Card])
assert_type(testing.rules(), st.SearchStrategy[rg.Rules])
assert_type(testing.states(), st.SearchStrategy[rg.State])
assert_type(testing.games(), st.SearchStrategy[rg.Game])


# Environments
def policy(observation: NDArray[np.float32], mask: NDArray[np.int8]) -> int:
    assert observation[envs.OBSERVATION_SLICES["hand"]].any()
    return int(mask.argmax())


solo = envs.solo_env(rules=rules, reward="enemies", max_moves=9, render_mode="ansi")
solo.reset(seed=0)
solo.step(envs.action_numbers(envs.as_bot(policy)(solo.view, rng))[0])
assert_type(solo.action_masks(), NDArray[np.bool_])
table = envs.aec_env(players=3)
table.reset(seed=0)
table.step(policy(*table.observe(table.agent_selection).values()))
