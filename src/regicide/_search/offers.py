"""The expert's scores for all the actions of a view, the offers of variants among them.

The network knows no offer. So an offer is tried, and gets the best rating that follows it, less a
share for what it spends. It is taken only if that still beats the best move. As the rating must
rise each time, no offer is taken without end.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import regicide as rg
from regicide._core.board import Memory
from regicide._core.drafts import replace
from regicide._core.legality import any_allowed, plain_actions
from regicide._kernel.ai.expert import LOSS, WIN, rating
from regicide._search.scores import LIKELY_DOOMED, Scorer, Scores, mean_score, score_of
from regicide._search.trying import Trier

# What a spent charge is taken to be worth, as a share of the rating, while `_MANY_ENEMIES` or more
# are still to come. It is worth less as fewer remain. Any other offer costs `_LEAST_SHARE`.
_SHARE, _MANY_ENEMIES, _LEAST_SHARE = 0.10, 4, 0.01
# A purchase is made if it does no harm. Each lowers the total in `memory`, so purchases end too.
_PURCHASE_SHARE = -0.001
# When no move will do, the expert looks at this many offers in a row, and at this many each time.
_IN_A_ROW, _FURTHER_OFFERS = 3, 6


def score_actions(
    view: rg.View, actions: Sequence[rg.Action], *, only_best: bool = False, every: bool = False
) -> Scores:
    """The scores of the offers and of the moves that are worth a look, or of `every` action.

    With `only_best`, work is saved on the actions that cannot come first.
    """
    score_in_haste.cache_clear()  # a bot keeps nothing between decisions
    moves, scores = [action for action in actions if type(action) is not rg.Use], Scores()
    if moves:
        scorer = Scorer(view, moves)
        scores = scorer.every() if every else scorer.considered(only_best)
    if uses := actions[len(moves) :]:  # they come last
        trier, to_beat = Trier(view), rating(max(scores.values(), default=LOSS)) * only_best
        scores |= {use: _score_offer(trier, use, _IN_A_ROW, to_beat) for use in uses}
    return scores


@lru_cache(maxsize=4096)  # offers in another order, or other guesses, often lead to the same view
def score_in_haste(view: rg.View, in_a_row: int = _IN_A_ROW) -> Scores:
    """The scores of the likeliest moves, and of a few offers if no move will do."""
    actions = rg.legal_actions(view)
    moves = [action for action in actions if type(action) is not rg.Use]
    scores = Scorer(view, moves).considered(only_best=True, in_haste=True) if moves else {}
    uses = actions[len(moves) :]
    if uses and in_a_row > 0 and max(scores.values(), default=LOSS) <= LIKELY_DOOMED:
        trier = Trier(view)
        for use in uses[:: -(-len(uses) // _FURTHER_OFFERS)]:
            scores[use] = _score_offer(trier, use, in_a_row - bool(moves))
            if scores[use] > LIKELY_DOOMED and in_a_row < _IN_A_ROW:
                break  # after an offer, one way to go on is enough
    return scores


def share_spent(view: rg.View, memory_after: Memory) -> float:
    """An offer that changes `memory` is taken to spend a charge, unless it answers a question.

    An answer buys something if it raises a number that players see, and lowers others by more.
    """
    if memory_after == view._memory:
        return _LEAST_SHARE
    moves = plain_actions(view) if view.rules._hooks.forbids else ()
    if moves and not any_allowed(view, moves):
        changes = Counter(dict(memory_after))
        changes.subtract(view.memory)
        seen = [change for key, change in changes.items() if not key.startswith("_")]
        return _PURCHASE_SHARE if sum(seen) < 0 < max(seen) else _LEAST_SHARE
    return max(_SHARE * min(view._castle.bit_count() / _MANY_ENEMIES, 1), _LEAST_SHARE)


def _score_offer(trier: Trier, use: rg.Action, in_a_row: int, to_beat: float = 0.0) -> float:
    view, cases, scores = trier.view, trier.cases(use), list[float]()
    kept = 1 - share_spent(view, cases[0].after.memory)
    if kept < to_beat and not any(case.after.outcome for case in cases):
        return LOSS
    # An offer that follows another is tried in only two cases, or the work would multiply.
    step = 1 if in_a_row == _IN_A_ROW else -(-len(cases) // 2)
    for number, case in enumerate(cases):
        if case.after.outcome:
            scores.append(case.score_of_end())
        elif number % step or replace(state := case.after.freeze(), turn=view.turn) == case.start:
            scores.append(3 * LOSS)  # the case is skipped, or only lets another seat act
        else:
            after = score_in_haste(state._acting_view(), in_a_row - 1)
            scores.append(min(max(after.values(), default=2 * LOSS), WIN - 1))
    score = mean_score(view, use, scores)
    if score == WIN or score <= LIKELY_DOOMED:
        return score - (score != WIN)  # of the ways to lose, the shortest comes first
    return score_of(kept * rating(score))
