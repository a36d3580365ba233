"""The master's decision, wherever it has to be made.

Under a variant that acts in play, the kernel cannot play on from a guess. So the search of
`ai/master.py` is made in the core, with the same limits and the same test for dropping a move.
"""

import random

import regicide as rg
from regicide._core.variant import variants_in_play
from regicide._kernel.ai.expert import rating, result
from regicide._kernel.ai.master import (
    CANDIDATES,
    DEPTH,
    FLIP_BONUS,
    GUESSES_A_ROUND,
    MARGIN,
    MOST_GUESSES,
    RATED,
    TRUST,
    Trial,
    drop_losers,
    find_leader,
    times_counted,
)
from regicide._kernel.bits import seed_bits_of
from regicide._kernel.bridge import load_view
from regicide._search.decisions import Level, choose, rate
from regicide._search.endings import forced_action

Rated = tuple[rg.Action, float]


def master_action(view: rg.View, roll: float) -> rg.Action:
    """The master's action, in a view that has a move to make. `roll` is from `random.random()`."""
    if action := forced_action(view):
        return action
    if variants_in_play(view.rules):
        return _search(view, random.Random(seed_bits_of(roll)))
    return choose(Level.MASTER, view, roll)


def _search(view: rg.View, rng: random.Random) -> rg.Action:
    candidates = _candidates(view)
    trial = Trial(risk=1 - candidates[0][1], length=len(candidates))
    trial.totals[: trial.length] = [TRUST * _value(view, rated) for rated in candidates]
    leader, rivals = 0, trial.length - 1
    while rivals and trial.guesses < MOST_GUESSES:
        for _ in range(GUESSES_A_ROUND):
            guess = rg.determinize(view, rng)
            for index, (action, _rating) in enumerate(candidates):
                if not trial.is_dropped[index]:
                    value = _play_on(guess, action)
                    trial.values[trial.guesses * CANDIDATES + index] = value
                    trial.totals[index] += value
            trial.guesses += 1
        leader = find_leader(trial)
        rivals = drop_losers(trial, leader)
    return candidates[leader][0]


def _candidates(view: rg.View) -> list[Rated]:
    """The expert's best move, and those of the next few whose scores are within the margin."""
    first, *others = rate(view)[:CANDIDATES]
    if first[1] == 1 or not others:
        return [first]
    # However much the expert likes a flip, the best ways to do without it are tried too.
    best = others[0][1] if isinstance(first[0], rg.FlipJester) else first[1]
    # A score is the logarithm of a rating's odds, so the margin is a factor of the odds.
    least = _odds(best) * _odds(rating(-MARGIN))
    return [first, *[rated for rated in others if rated[1] > 0 and _odds(rated[1]) >= least]]


def _odds(chance: float) -> float:
    return chance / (1 - chance)


def _play_on(state: rg.State, action: rg.Action) -> float:
    """Make the move, let the expert go on, and return the mean of its last values."""
    total = 0.0
    for left in range(DEPTH, 0, -1):
        state = rg.apply(state, action)
        view = rg.observe(state, state.turn)
        if state.is_over:
            end = result(load_view(view)) * (1 + FLIP_BONUS * state.flips_left)
            total += times_counted(left, True) * end
            break
        best = max(rate(view)[:2], key=lambda rated: _value(view, rated))
        action = best[0]
        total += times_counted(left, False) * _value(view, best)
    return total / RATED


def _value(view: rg.View, rated: Rated) -> float:
    """A move's rating, with the bonus for the flips that it leaves."""
    return rated[1] * (1 + FLIP_BONUS * (view.flips_left - isinstance(rated[0], rg.FlipJester)))
