"""The expert, its hints, and the casual bot. The kernel makes their decisions, interpreted."""

import random

import regicide as rg
from regicide._kernel.ai.expert import (
    Workspace,
    casual_move,
    expert_move,
    rank_moves,
    rating,
    score_move,
)
from regicide._kernel.bits import seed_bits_of
from regicide._kernel.bridge import load_view, network_for, to_action, to_move
from regicide._kernel.rules.moves import MAX_MOVES
from regicide.bots._basic import check_turn, check_view


def expert_bot(view: rg.View, rng: random.Random) -> rg.Action:
    """Choose the action that `rate_actions` puts first.

    It keeps nothing between calls, and does not use `rng`. It learned mostly under `RULEBOOK`,
    and plays legally under any `Rules`.

    >>> import random
    >>> from regicide.bots import expert_bot
    >>> state = rg.position(hands=["2H 10C KD"], enemy="KS", damage=20, castle="")
    >>> expert_bot(rg.observe(state, 0), random.Random())
    Play('10C')

    Raises:
        InvalidSetup: The view's seat has no move to make.
    """
    position = load_view(check_turn(view))
    return to_action(expert_move(position, network_for(view.players), Workspace()))


def casual_bot(view: rg.View, rng: random.Random) -> rg.Action:
    """Play like the expert, but with mistakes: random noise is added to the score of each move.

    It wins about half its games under `RULEBOOK`. So it can show a difference between two deals or
    two rules, where the expert would nearly always win both. It is not a model of how people
    play. Each call takes one `rng.random()`. Added in 1.1.

    >>> from regicide.bots import casual_bot, simulate
    >>> 0 < simulate(casual_bot, games=8, players=2).wins < 8
    True

    Raises:
        InvalidSetup: The view's seat has no move to make.
    """
    position = load_view(check_turn(view))
    seed_bits = seed_bits_of(rng.random())
    return to_action(casual_move(position, network_for(view.players), Workspace(), seed_bits))


def rate_actions(view: rg.View) -> tuple[tuple[rg.Action, float], ...]:
    """Give each legal action the expert's rating, from 0 to 1, with the best action first.

    A rating estimates how the game will end if experts play on under `RULEBOOK`. A win counts as
    1, and a loss as up to 0.6, by how far the game got. So it is not a win probability.

    Two kinds of move are not estimated. One that wins at once gets exactly 1. One that leaves too
    little to pay the attack, with no card drawn and no flip left, gets exactly 0.

    The result is empty if the view's seat has no move to make.

    >>> from regicide.bots import rate_actions
    >>> state = rg.position(hands=["2H 10C KD"], enemy="KS", damage=20, castle="")
    >>> rate_actions(rg.observe(state, 0))[0]
    (Play('10C'), 1.0)
    """
    actions = {to_move(action): action for action in rg.legal_actions(check_view(view))}
    if not actions:
        return ()
    position, network, workspace = load_view(view), network_for(view.players), Workspace()
    ranked = rank_moves(position, network, workspace, MAX_MOVES)
    scores = dict(zip(workspace.moves.items[:ranked], workspace.scores, strict=False))
    # A move that the expert does not consider never comes out above the one that it would make.
    for move in actions:
        if move not in scores:
            scores[move] = min(score_move(position, network, workspace, move), workspace.scores[0])
    best_first = sorted(scores, key=lambda move: -scores[move])
    return tuple((actions[move], rating(scores[move])) for move in best_first)
