"""A user's program that uses every name added in 1.1. It must run, and pass `mypy --strict`."""

# It is written as a user's program is, not as a test.
# ruff: noqa: PT017, PT018

import random
from typing import assert_type

import numpy as np

import regicide as rg
from regicide import analysis, bots, envs, svg

rng = random.Random(0)
assert_type((rg.__version__, rg.languages()), tuple[str, tuple[str, ...]])
assert rg.languages("es-MX") == ("es",)

# Choosing cards
rules = rg.Rules(no_yield=True, companion_limit=10)
state = rg.position(hands=["AC 8D 8H JD X1", "3C"], enemy="QS", spades=4, rules=rules, seed=1)
clicked: rg.Cards = ["AC"]
picked: rg.Selection = rg.select(state, clicked)
assert (picked.cards, picked.value) == (rg.CardSet("AC"), 1) and "8D" in picked.addable
assert_type(picked.actions, tuple[rg.Action, ...])
refusal = picked.refusal("JD")
assert refusal is not None and refusal.reason is rg.Reason.COMPANION_TOO_HIGH
assert rules.value(card=picked.addable) == 16 and rg.Suit.SPADES.symbol == "♠"
for action in rg.legal_actions(state):
    assert rg.CardSet.from_mask(int(action.cards)) == action.cards
seen = rg.preview(state, rg.PlayJester("X1", 1))
assert_type((seen.paid, seen.ends_immunity, seen.loses), tuple[int, bool, bool])
assert state.enemy is not None and state.enemy.held_back == seen.shield == 4

# Undo, narration, errors and share codes
game = rg.Game(state).play(rg.PlayJester("X1", 1)).play(rg.Play("3C"))
assert game.undo(seat=0) == rg.Game(state) == rg.from_code(rg.to_code(state))
assert rg.from_code(f"`{rg.to_code(game)}`") == game
for value in (rg.Suit.CLUBS, rg.Rank.ACE, state.enemy, rg.redact(game.moves[0].events, None)):
    assert rg.describe(value, lang="es")
try:
    rg.parse_action("8", rg.observe(state, 0))
except rg.RegicideError as error:
    assert rg.describe(error, lang="es") and isinstance(error, rg.ParseError)
    assert len(assert_type(error.choices, tuple[str, ...])) == 2

# Real cards
assert rg.enemy_after("JS", ["6S", "X1"], rules=rules).attack == 4
tracker = rg.Tracker(players=2, seat=None, rules=rg.Rules(hand_limits=(2, 2, 2, 2)), first=1)
assert_type(tracker.needs, tuple[rg.CardRequest, ...])
tracker = tracker.tell("JC")
assert tracker.preview(rg.Play("2H")).to_discard == 10
lost = tracker.play(rg.Play("2H")).cannot_pay()
assert lost.view.is_over and lost.undo().undo() == tracker
assert (lost.players, lost.seat, lost.rules.overpay) == (2, None, False)
assert assert_type(rg.from_dict(rg.to_dict(lost), rg.Tracker), rg.Tracker) == lost

# Bots and analysis
ending = rg.position(hands=["2C 10D QC KD"], enemy="KH", damage=10, castle="", seed=1)
view = rg.observe(ending, 0)
game = bots.play_out(ending, bots.master_bot, rng)
casual = bots.simulate(bots.casual_bot, games=2, players=2, max_moves=4)
chance = analysis.win_chance(view, games=4, seed=0)
assert_type(chance.difference_interval(casual), tuple[float, float])
ranked = analysis.analyze(view, moves=2, games=4, seed=0)
assert_type(ranked, tuple[tuple[rg.Action, bots.Report], ...])
review: analysis.Review = analysis.review(game, games=4, seed=0, progress=print)
verdict: analysis.Verdict = review.moves[0]
assert_type((verdict.seat, verdict.action, verdict.best), tuple[int, rg.Action, rg.Action])
assert_type((verdict.chance, verdict.best_chance, verdict.is_mistake), tuple[float, float, bool])
solution = analysis.solve(ending, effort=4)
assert solution is not None and solution.start == ending and solution.state.won
assert analysis.difficulty(ending, games=4, seed=0).games == 4

# Pictures
pictures = [svg.card("7S", height=60), svg.card(None), svg.cards(view.hand, height=60, lang="es")]
pictures += [svg.table(view, lang="es", names=["Ana"]), review._repr_svg_(), game._repr_svg_()]
assert all("<svg" in picture for picture in pictures)

# Environments
solo: envs.SoloEnv = envs.solo_env()
table: envs.TableEnv = envs.aec_env(players=2)
many = envs.vector_env(3, players=2, rules=rules, reward="enemies", max_moves=9)
observations, info = many.reset(seed=0)
observations, rewards, _, _, info = many.step(np.argmax(info["action_mask"], axis=1))
assert len(observations) == len(rewards) == many.num_envs == 3
