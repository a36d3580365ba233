"""The expert's scores for the moves of one view: its legal actions, other than offers.

The kernel scores all the moves in one call. Under a variant that acts in play, each move that a
hook can change is first played in the core, and the kernel is told what it did. A move that can go
in several ways gets the mean of their ratings.
"""

import math
from collections.abc import Sequence
from functools import partial
from itertools import islice

import regicide as rg
from regicide._core.drafts import replace
from regicide._core.enemy import with_owed
from regicide._core.legality import plain_actions
from regicide._core.lookahead.cases import Cases, in_every_case
from regicide._core.lookahead.doom import fate
from regicide._core.rules import worth
from regicide._kernel.ai.expert import DOOMED, LOSS, WIN, rating, worth_of_loss
from regicide._kernel.ai.scoring import TRIED, USUAL, score_view
from regicide._kernel.jit.backend import choose_backend
from regicide._kernel.rules.cards import JESTERS
from regicide._search.bridge import network_for, pack_view, rules_for, to_move
from regicide._search.trying import HEALTH, Trier

Scores = dict[rg.Action, float]

# The scores of a move that seems to lose at once, and of one that seems doomed, if the core cannot
# prove that. Both lie between `DOOMED` and the network's scores.
_LIKELY_LOSS, LIKELY_DOOMED = -2e5, -1e5
# The score of a move that won in all the cases that were played, but might not in another.
_LIKELY_WIN = 20.0
_TRIED_IN_HASTE = 2


class Scorer:
    """Scores the moves of one view, whose seat is to act and has at least one."""

    def __init__(self, view: rg.View, actions: Sequence[rg.Action]) -> None:
        self._view, self._actions = view, actions
        self._trier = Trier(view) if view.rules._hooks.in_play else None
        # The kernel cannot see that a move loses because every action after it is forbidden.
        self._may_forbid_all = view.rules._hooks.can_forbid_every_action
        self._shared_numbers = pack_view(view) + self._plays()

    def considered(self, only_best: bool = False, in_haste: bool = False) -> Scores:
        """The scores of the actions that the kernel's `consider` would find worth a look.

        With `only_best`, work is saved on the actions that cannot come first. `in_haste` keeps
        only the moves that look best before any is tried in the core, so it may miss a better one.
        """
        view, actions, moves = self._view, self._actions, self._worth_a_look()
        if in_haste and self._trier and any(map(self._trier.may_change, moves)):
            looks = dict(zip(moves, self._in_kernel([*map(to_move, moves)]), strict=True))
            moves = sorted(moves, key=looks.__getitem__, reverse=True)[:_TRIED_IN_HASTE]
        scores = self._scores(moves)
        if not self._trier:
            return scores
        if self._may_forbid_all:
            for action in sorted(scores, key=scores.__getitem__, reverse=True):
                if scores[action] > DOOMED and fate(view, action)[1]:
                    scores[action] = DOOMED
                elif only_best:
                    break
        if max(scores.values(), default=LOSS) <= DOOMED:  # a variant may have barred the best ones
            is_repeat = scores and view.yielded[view.turn]
            others = [a for a in actions if not (is_repeat and isinstance(a, rg.Yield))]
            scores |= self._scores([action for action in others if action not in scores])
            return scores if in_haste and not self._may_forbid_all else self._proved(scores)
        return scores

    def every(self) -> Scores:
        """Every action's score. One that is not considered never comes out above the best."""
        scores = self.considered()
        best = max(scores.values())
        scores |= self._scores([action for action in self._actions if action not in scores])
        return {action: min(score, best) for action, score in self._proved(scores).items()}

    def _worth_a_look(self) -> Sequence[rg.Action]:
        view, actions = self._view, self._actions
        assert view.enemy
        if view.phase is rg.Phase.DISCARD:
            owed, rules = view.enemy.attack, view.rules
            lean = [a for a in actions if not a._mask & JESTERS]  # a Jester is worth nothing
            return [a for a in lean if worth(a._mask & a._mask - 1, rules) < owed]
        if view.rules.free_yield and len(actions) > 1 and rg.Yield() in actions and _stalls(view):
            return [action for action in actions if not isinstance(action, rg.Yield)]
        return actions

    def _scores(self, actions: Sequence[rg.Action]) -> Scores:
        """A loss among these is only what the usual rules, or the cases that were tried, say."""
        view, trier = self._view, self._trier
        changed = {a: trier.outcomes(a) for a in actions if trier.may_change(a)} if trier else {}
        tried = [(to_move(a), *effect) for a, (_, each) in changed.items() for effect in each]
        found = iter(self._in_kernel([*map(to_move, actions)], tried))
        scores, kills, safe = dict(zip(actions, found, strict=False)), [], []
        for action, (ends, effects) in changed.items():
            usual, each = scores[action], [*ends, *islice(found, len(effects))]
            scores[action] = mean_score(view, action, each)
            if effects and effects[0][HEALTH] <= 0 and scores[action] > LIKELY_DOOMED:
                kills.append(action)
                safe += [(usual, scores[action])] * (min(each) > LIKELY_DOOMED)
        # Waiting cannot avoid harm that follows every kill. So raise all the kills equally, until
        # the best safe kill has the score that it would have under the usual rules.
        if safe and trier and trier.kills_matter:
            usual, real = map(max, zip(*safe, strict=True))
            scores |= {kill: scores[kill] + max(usual - real, 0) for kill in kills}
        return scores

    def _in_kernel(self, moves: list[int], tried: Sequence[tuple[int, ...]] = ()) -> list[float]:
        """The scores of moves under the usual rules, and then those of moves with their effects."""
        view, numbers = self._view, self._shared_numbers + moves
        for row in tried:
            numbers += TRIED, *row
        backend = choose_backend(score_view, seconds=0)  # compiled only if that code is loaded
        rules, network = rules_for(view.rules, backend), network_for(view.players, backend)
        scores = backend.floats([0.0] * (len(moves) + len(tried)))
        backend.call(score_view, rules, network, backend.ints(numbers), scores)
        return backend.listed(scores)

    def _plays(self) -> list[int]:
        """The second part of the kernel's numbers: what each play of the hand does."""
        view, trier, actions = self._view, self._trier, self._actions
        if not trier or not (trier.fight.alters_plays or view.rules._hooks.forbids):
            return [USUAL]
        if view.phase is rg.Phase.DISCARD:
            assert view.enemy
            view = replace(view, phase=rg.Phase.PLAY, enemy=with_owed(view.enemy, None))
            actions = view.rules._hooks.allowed(view, plain_actions(view))
        plays = [action for action in actions if type(action) is rg.Play]
        numbers, is_altered = [len(plays)], trier.fight.alters_plays
        for play in plays:
            numbers += play._mask, *(trier.damage_and_shield(play) if is_altered else (USUAL, 0))
        return numbers

    def _proved(self, scores: Scores) -> Scores:
        """Let the core judge the losses. A hook or an offer may save a game that looks lost."""
        for action, score in scores.items():
            if self._trier and (score <= DOOMED or self._may_forbid_all):
                loses, doomed = fate(self._view, action)
                seems, likely = (LOSS, _LIKELY_LOSS) if score <= LOSS else (DOOMED, LIKELY_DOOMED)
                if doomed or score <= DOOMED:  # of these, the best still hurts the enemy most
                    level = LOSS if loses else DOOMED if doomed else likely
                    scores[action] = level + min(score - seems, 0)
        return scores


def _stalls(view: rg.View) -> bool:
    """Whether a free yield could be repeated for ever, as the kernel's `consider` has it."""
    again = view.yielded[view.turn]
    if view.yielded.count(True) - again < view.players - 1:
        return False
    return (again or sum(view.hand_sizes) > 1) and not rg.preview(view, rg.Yield()).to_discard


def mean_score(view: rg.View, action: rg.Action, scores: list[float]) -> float:
    """The score of an action whose cases have these scores."""
    least, most = min(scores), max(scores)
    if least == WIN:
        is_sure = in_every_case(view, partial(_always_wins, action), only_numbers=True)
        return WIN if is_sure else _LIKELY_WIN
    if least == most or most <= LIKELY_DOOMED:
        return most
    lost = result_of(view)
    ratings = [rating(score) if score > LIKELY_DOOMED else lost for score in scores]
    return score_of(math.fsum(ratings) / len(ratings))


def _always_wins(action: rg.Action, cases: Cases, start: rg.State) -> bool:
    return all(after.outcome is rg.Outcome.WON for after in cases.play(start, action))


def result_of(board: rg.View | rg.State) -> float:
    """The kernel's `result`: what the game is worth if it ends here."""
    if not (enemy := board.enemy):
        return 1.0
    return worth_of_loss(board.defeated, enemy.health, enemy.max_health, board.enemy_count)


def score_of(chance: float) -> float:
    """The score that has this rating. Unlike `log`, a square root is the same on any machine."""
    chance = min(max(chance, 1e-8), 1 - 1e-8)
    root = chance / (1 - chance)
    for _ in range(10):
        root = math.sqrt(root)
    return 2048 * (root - 1) / (root + 1)
