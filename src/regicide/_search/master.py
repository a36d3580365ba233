"""The master's decision: try the expert's best few moves on guesses at the hidden cards.

In each guess it makes each move, lets the expert play on for a few decisions, and takes the mean
of the expert's last ratings. All the moves meet the same guesses, so that luck has little say in
which is better. A move is dropped as soon as it is unlikely to be better than the leader. So most
guesses are spent on the few decisions that are both close and important.

A purchase may pay off much later. So the master first compares purchases with the expert's best
other action, in games that are played to the end.
"""

import math
import random
from collections.abc import Callable
from functools import partial

import regicide as rg
from regicide._core.hidden import pool_of_deal
from regicide._core.variant import variants_in_play
from regicide._kernel.ai.expert import DOOMED, WIN, rating
from regicide._kernel.ai.lines import DEPTH, RATED, medal_factor, play_lines, times_counted
from regicide._kernel.ai.playout import MAX_GAME_MOVES
from regicide._kernel.ai.scoring import score_view
from regicide._kernel.bits import mix, seed_bits_of
from regicide._search.bridge import network_for, pack_view, rules_for, to_move
from regicide._search.decisions import choose
from regicide._search.endings import forced_action
from regicide._search.offers import score_actions, score_in_haste, share_spent
from regicide._search.scores import LIKELY_DOOMED, Scores, result_of
from regicide._search.speed import backend_for

# The most moves that are tried, and how far below the best a move's score may be.
_CANDIDATES, _MARGIN = 5, 0.7
_GUESSES_A_ROUND, _MOST_GUESSES, _MOST_GAMES = 8, 96, 16
# The expert's own rating of a move counts as much as this many guesses.
_TRUST = 8
# A move is dropped unless one standard error would put it this far ahead of the leader: a fixed
# amount, and a share of the *risk*, which is how far the expert's best rating is below 1.
_LEAST_GAIN, _LEAST_GAIN_OF_RISK = 0.0003, 0.045
# The first guesses may all miss a rare disaster. So the standard error is widened, as if one guess
# had been worse by this many times the risk.
_SURPRISE = 3

PlayGuesses = Callable[[list[rg.Action], range], list[float]]
"""The value of each of the actions in the first of these guesses, then in the next, and so on."""


def master_action(view: rg.View, roll: float) -> rg.Action:
    """The master's action, in a view that has a move to make. `roll` is from `random.random()`."""
    if action := forced_action(view):
        return action
    backend_for(score_view)
    seed_bits, scores = seed_bits_of(roll), score_actions(view, rg.legal_actions(view))
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    risk = 1 - rating(scores[ranked[0]])
    uses = [a for a in ranked if isinstance(a, rg.Use) and scores[a] > LIKELY_DOOMED]
    purchases: list[rg.Action] = [use for use in uses if _is_purchase(view, use)]
    if risk and purchases:
        others = {action: scores[action] for action in ranked if action not in purchases}
        rivals = {a: 0.0 for a in ranked if a in [*purchases[: _CANDIDATES - 1], *[*others][:1]]}
        play = partial(_in_core, _play_game, view, seed_bits)
        if (action := _search(rivals, risk, play, _MOST_GAMES)) in purchases:
            return action
        scores = others
    in_core = variants_in_play(view.rules) or pool_of_deal(view)
    play = partial(partial(_in_core, _play_line) if in_core else _in_kernel, view, seed_bits)
    ratings = {action: _value(view, action, scores[action]) for action in _candidates(scores)}
    return _search(ratings, risk, play, _MOST_GUESSES)


def _is_purchase(view: rg.View, action: rg.Action) -> bool:
    """Whether an offer raises a number that players see, and lowers any other."""
    before, after = view.memory, rg.apply(rg.determinize(view, random.Random(0)), action)
    gains = [n > before.get(key, 0) for key, n in after.memory.items() if key[:1] != "_"]
    is_paid = any(after.memory.get(key, 0) < number for key, number in before.items())
    return any(gains) and is_paid and after.castle == view.castle  # not what a kill has earned


def _candidates(scores: Scores) -> list[rg.Action]:
    """The expert's best move, and those of the next few whose scores are within the margin."""
    first, *others = sorted(scores, key=scores.__getitem__, reverse=True)[:_CANDIDATES]
    if scores[first] == WIN or not others:
        return [first]
    # However much the expert likes a flip, the best ways to do without it are tried too.
    least = scores[others[0] if isinstance(first, rg.FlipJester) else first] - _MARGIN
    return [first, *[a for a in others if scores[a] >= least and scores[a] > DOOMED]]


def _search(ratings: Scores, risk: float, play: PlayGuesses, most: int) -> rg.Action:
    """The best of the rated actions, after at most so many guesses."""
    values: dict[rg.Action, list[float]] = {action: [] for action in ratings}
    totals = {action: _TRUST * value for action, value in ratings.items()}
    alive, guesses = list(ratings), 0
    while len(alive) > 1 and guesses < most:
        played = play(alive, range(guesses, guesses + _GUESSES_A_ROUND))
        guesses += _GUESSES_A_ROUND
        for index, action in enumerate(alive):
            values[action] += played[index :: len(alive)]
            totals[action] += math.fsum(played[index :: len(alive)])
        leader, surprise = max(alive, key=totals.__getitem__), _SURPRISE * risk / guesses
        for action in [action for action in alive if action != leader]:
            gap = (totals[leader] - totals[action]) / (guesses + _TRUST)
            needed = gap + _LEAST_GAIN + _LEAST_GAIN_OF_RISK * risk
            gaps = [a - b for a, b in zip(values[leader], values[action], strict=True)]
            total, squares = math.fsum(gaps), math.fsum([each * each for each in gaps])
            variance = (squares - total * total / guesses) / (guesses * (guesses - 1))  # of `gap`
            if needed * needed >= variance + surprise * surprise:
                alive.remove(action)
    return max(alive, key=totals.__getitem__)


def _in_kernel(
    view: rg.View, seed_bits: int, actions: list[rg.Action], guesses: range
) -> list[float]:
    backend = backend_for(play_lines)
    rules, network = rules_for(view.rules, backend), network_for(view.players, backend)
    packed, moves = backend.ints(pack_view(view)), backend.ints(map(to_move, actions))
    values = backend.floats([0.0] * len(actions) * len(guesses))
    backend.call(play_lines, rules, network, packed, moves, seed_bits, guesses.start, values)
    return backend.listed(values)


def _in_core(
    play_on: Callable[[rg.State, rg.Action], float],
    view: rg.View,
    seed_bits: int,
    actions: list[rg.Action],
    guesses: range,
) -> list[float]:
    states = [rg.determinize(view, random.Random(mix(seed_bits, number))) for number in guesses]
    return [play_on(state, action) for state in states for action in actions]


def _play_line(state: rg.State, action: rg.Action) -> float:
    """The value of a line, as the kernel's `play_lines` has it, less what its offers spend."""
    total, kept, view = 0.0, 1.0, state._acting_view()
    for left in range(DEPTH + isinstance(action, rg.Use), 0, -1):
        state = rg.apply(state, action)
        if isinstance(action, rg.Use):
            kept *= 1 - share_spent(view, state._memory)
        if state.is_over:
            end = result_of(state) * medal_factor(state.flips_left)
            total += times_counted(left, True) * end * (1 if state.won else kept)
            break
        scores = score_in_haste(view := state._acting_view())
        best = sorted(scores, key=scores.__getitem__, reverse=True)[: 2 if view.flips_left else 1]
        values = [_value(view, action, scores[action]) for action in best]
        action = best[values.index(max(values))]
        total += times_counted(left, False) * max(values) * kept
    return total / RATED


def _play_game(state: rg.State, action: rg.Action) -> float:
    """Make the action, let the expert play to the end, and return the result."""
    for _ in range(MAX_GAME_MOVES):
        if (state := rg.apply(state, action)).is_over:
            break
        action = choose(state._acting_view())
    return result_of(state)


def _value(view: rg.View, action: rg.Action, score: float) -> float:
    """A move's rating, with the bonus for the flips that it leaves."""
    return rating(score) * medal_factor(view.flips_left - isinstance(action, rg.FlipJester))
