"""The expert's scores for the actions of one view, under any variant.

The kernel scores all the moves in one call. Under a variant that acts in play, each move that a
hook can change is first played in the core, and the kernel is told what it did. A move that can go
in several ways gets the mean of their ratings.
"""

import math
from collections.abc import Sequence

import regicide as rg
from regicide._core.drafts import replace
from regicide._core.enemy import with_owed
from regicide._core.rules import worth
from regicide._kernel.ai.expert import DOOMED, LOSS, WIN, rating, worth_of_loss
from regicide._kernel.ai.scoring import USUAL, score_view
from regicide._kernel.jit.backend import choose_backend
from regicide._kernel.rules.cards import cheapest
from regicide._search.bridge import network_for, pack_view, rules_for, to_move
from regicide._search.cases import Case, Cases

Scores = dict[rg.Action, float]

# The scores of a move that seems to lose at once, and of one that seems doomed, if the core cannot
# prove that. Both lie between `DOOMED` and the network's scores.
_LIKELY_LOSS, _LIKELY_DOOMED = -2e5, -1e5
# The score of a move that won in all the cases that were played, but might not in another.
_LIKELY_WIN = 20.0
_PAYING, _WON = rg.Phase.DISCARD, rg.Outcome.WON


class Scorer:
    """Scores the legal actions of one view, whose seat has a move to make."""

    def __init__(self, view: rg.View, actions: Sequence[rg.Action]) -> None:
        self._view, self._actions = view, actions
        self._cases = Cases(view) if view.rules._hooks.in_play else None
        # The kernel cannot see that a move loses because every action after it is forbidden.
        self._may_bar = view.rules._hooks.can_forbid_every_action

    def considered(self, only_best: bool = False) -> Scores:
        """The scores of the actions that the kernel's `consider` would find worth a look.

        With `only_best`, work is saved on the actions that cannot come first.
        """
        view, actions = self._view, self._actions
        scores = self._scores(self._worth_a_look())
        if not self._cases:
            return scores
        if self._may_bar:
            for action in sorted(scores, key=scores.__getitem__, reverse=True):
                if scores[action] > DOOMED and fate(view, action)[1]:
                    scores[action] = DOOMED
                elif only_best:
                    break
        if max(scores.values(), default=LOSS) <= DOOMED:  # a variant may have barred the best ones
            is_repeat = scores and view.yielded[view.turn]
            others = [a for a in actions if not (is_repeat and isinstance(a, rg.Yield))]
            scores = self._proved(scores | self._scores([a for a in others if a not in scores]))
        return scores

    def all(self) -> Scores:
        """Every action's score. One that is not considered never comes out above the best."""
        scores = self.considered()
        best = max(scores.values())
        scores |= self._scores([action for action in self._actions if action not in scores])
        return {action: min(score, best) for action, score in self._proved(scores).items()}

    def _worth_a_look(self) -> Sequence[rg.Action]:
        view, actions = self._view, self._actions
        assert view.enemy
        if view.phase is _PAYING:
            owed, rules = view.enemy.attack, view.rules
            return [a for a in actions if worth(a._mask ^ cheapest(a._mask), rules) < owed]
        if view.rules.free_yield and len(actions) > 1 and rg.Yield() in actions and _stalls(view):
            return [action for action in actions if not isinstance(action, rg.Yield)]
        return actions

    def _scores(self, actions: Sequence[rg.Action]) -> Scores:
        """A loss among these is only what the usual rules, or the cases that were played, say."""
        view, cases = self._view, self._cases
        rows: list[int] = []
        size, told = 0, dict[int, list[rg.Event]]()
        # For each action, the score of each of its cases. An int is the place of a score to come.
        found: list[list[float]] = []
        for action in actions:
            move = to_move(action)
            if not cases or not cases.may_change(action):
                rows += move, USUAL
                found.append([size])
                size += 1
                continue
            events = told.setdefault(action._mask, []) if type(action) is rg.Play else None
            places: dict[tuple[int, ...], int] = {}
            found.append(each := [])
            for case in cases.of(action, events):
                if case.after.outcome:
                    each.append(_score_of_end(case))
                    continue
                if (place := places.setdefault(effect := case.effect(), size)) == size:
                    rows += move, *effect
                    size += 1
                each.append(place)
        scores = _score_rows(view, self._plays(told) + rows, size) if size else []
        return {
            action: scores[each[0]]
            if len(each) == 1 and type(each[0]) is int
            else self._mean(action, [scores[n] if type(n) is int else n for n in each])
            for action, each in zip(actions, found, strict=True)
        }

    def _plays(self, told: dict[int, list[rg.Event]]) -> list[int]:
        """The second part of the kernel's numbers: what each play of the hand does."""
        view, cases, actions = self._view, self._cases, self._actions
        if not cases or not (rg.Play in cases.reach.kinds or view.rules._hooks.forbids):
            return [USUAL]
        if view.phase is _PAYING:
            if not (cases.reach.worth or view.rules._hooks.forbids):
                return [USUAL]
            assert view.enemy
            view = replace(view, phase=rg.Phase.PLAY, enemy=with_owed(view.enemy, None))
            cases, actions = Cases(view), rg.legal_actions(view)
        numbers = []
        for action in actions:
            if type(action) is rg.Play:
                damage, shield = USUAL, 0
                if rg.Play in cases.reach.kinds:
                    if (events := told.get(action._mask)) is None:
                        Case(cases.start, action, frozenset(), events=(events := []))
                    damage, shield = _damage_and_shield(events)
                numbers += action._mask, damage, shield
        return [len(numbers) // 3, *numbers]

    def _mean(self, action: rg.Action, scores: list[float]) -> float:
        """The score of an action whose cases have these scores."""
        least, most = min(scores), max(scores)
        if least == WIN and len(scores) > 1:
            return WIN if getattr(rg.preview(self._view, action), "certain", True) else _LIKELY_WIN
        if least == most or most <= DOOMED:
            return most
        lost = result_of(self._view)
        ratings = [rating(score) if score > _LIKELY_DOOMED else lost for score in scores]
        return score_of(math.fsum(ratings) / len(ratings))

    def _proved(self, scores: Scores) -> Scores:
        """Let the core judge the losses. A hook or an offer may save a game that looks lost."""
        for action, score in scores.items():
            if self._cases and (score <= DOOMED or self._may_bar):
                loses, doomed = fate(self._view, action)
                seems, likely = (LOSS, _LIKELY_LOSS) if score <= LOSS else (DOOMED, _LIKELY_DOOMED)
                if doomed or score <= DOOMED:  # of these, the best still hurts the enemy most
                    level = LOSS if loses else DOOMED if doomed else likely
                    scores[action] = level + min(score - seems, 0)
        return scores


def fate(view, action):
    seen = rg.preview(view, action)
    return seen.loses, seen.doomed


def _score_rows(view: rg.View, rows: list[int], size: int) -> list[float]:
    backend = choose_backend(score_view, seconds=0)  # compiled only if a job has loaded that code
    rules, network = rules_for(view.rules, backend), network_for(view.players, backend)
    scores = backend.floats([0.0] * size)
    backend.call(score_view, rules, network, backend.ints(pack_view(view) + rows), scores)
    return backend.listed(scores)


def _stalls(view: rg.View) -> bool:
    """The kernel's `yield_would_stall`."""
    again = view.yielded[view.turn]
    if view.yielded.count(True) - again < view.players - 1:
        return False
    return (again or sum(view.hand_sizes) > 1) and not rg.preview(view, rg.Yield()).to_discard


def _score_of_end(case: Case) -> float:
    return WIN if case.after.outcome is _WON else LOSS - case.after.enemy.health


def _damage_and_shield(events: list[rg.Event]) -> tuple[int, int]:
    damage = shield = 0
    for event in events:
        if type(event) is rg.Damaged:
            damage += event.amount
        elif type(event) is rg.Shielded:
            shield += event.amount
        elif type(event) is rg.EnemyDefeated:
            break
    return damage, shield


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
