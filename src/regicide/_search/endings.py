"""Forced wins: moves after which the game can be won whatever is drawn."""

import random
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product

import regicide as rg
from regicide._core.lookahead.successors import every_way
from regicide._core.variant import EnemyRule, variants_in_play
from regicide._search.bridge import load_view, to_move
from regicide._search.last_enemy import Budget, LastEnemySearch, TooLarge

# The master and the analysis look this many plays ahead, and at this many positions at most.
PLAYS, POSITIONS = 4, 30_000
# A position in the core costs about as much time as this many in the kernel's search.
_CORE_COST = 5
# A variant may let the players yield for ever without repeating a state.
_LONGEST_LINE = 150

Search = Callable[[rg.Action, int, int], bool]
"""Whether an action forces a win with so many plays and flips, the action included."""


def forced_wins(state: rg.State, plays: int, positions: int) -> dict[rg.Action, int]:
    """The fewest plays for each action that forces a win."""
    search, found = _search_from(state, Budget(positions)), dict[rg.Action, int]()
    try:
        for allowed, action in product(range(plays + 1), rg.legal_actions(state)):
            if action not in found and search(action, allowed, state.flips_left):
                found[action] = allowed
    except TooLarge as limit:
        raise rg.RegicideError(f"the search for forced wins {limit}, or use analyze") from None
    return found


def judge_ending(view: rg.View) -> dict[rg.Action, bool]:
    """Whether each action of a solo player against the last enemy forces a win in `PLAYS` plays.

    Those that do come first, the quickest first. An action is left out if that is not known.
    """
    return _judge(view, view.guessed) if _is_ending(view) else {}


@lru_cache(maxsize=16)
def _judge(view: rg.View, guessed: bool) -> dict[rg.Action, bool]:
    """`guessed` is part of the cache's key, because equal views can differ in it."""
    prover, wins, actions = _Prover(view), dict[rg.Action, bool](), rg.legal_actions(view)
    for plays, action in product(range(PLAYS + 1), actions):
        if action not in wins and prover.proves(action, plays, view.flips_left):
            wins[action] = True
    if guessed:
        return wins
    return wins | {a: False for a in actions if a not in wins and a not in prover.too_large}


def forced_action(view: rg.View) -> rg.Action | None:
    """A solo player's forced win against the last enemy: the best medal, and then the fewest plays.

    A flip is put off for as long as possible, since a good draw may make it needless. A yield comes
    last, because it may change nothing.
    """
    if not _is_ending(view):
        return None
    prover, actions = _Prover(view), rg.legal_actions(view)
    last = [action for action in (rg.FlipJester(), rg.Yield()) if action in actions]
    groups: list[Sequence[rg.Action]] = [[a for a in actions if a not in last], last[:1], last[1:]]
    for flips, group in product(sorted({0, min(1, view.flips_left), view.flips_left}), groups):
        for plays, action in product(range(PLAYS + 1), group):
            if prover.proves(action, plays, flips):
                return action
    return None


def _is_ending(view: rg.View) -> bool:
    if view.guessed and variants_in_play(view.rules):
        return False
    return view.players == 1 and view.seat == 0 and not view.castle and not view.is_over


def _search_from(state: rg.State, budget: Budget, hand_alone: bool = False) -> Search:
    """`hand_alone` is for piles that may not be the real ones: the win must need no draw."""
    if state.players > 1 or state.castle or state.is_over or variants_in_play(state.rules):
        return _CoreSearch(state, budget).wins_after
    position = load_view(rg.observe(state, 0))
    if hand_alone:
        position.tavern = position.discard = 0
    search = LastEnemySearch(position, budget)
    return lambda action, plays, flips: (
        plays > 0 and search.wins_after(to_move(action), plays, 0 if hand_alone else flips)
    )


class _Prover:
    """Searches that share a budget. Each may use half of what is left, so later ones get some."""

    def __init__(self, view: rg.View) -> None:
        self._budget = Budget(POSITIONS)
        self.too_large: set[rg.Action] = set()
        # A solo player's view hides only the order of the cards, which no search reads.
        state = rg.determinize(view, random.Random(0))
        self._search = _search_from(state, self._budget, hand_alone=view.guessed)

    def proves(self, action: rg.Action, plays: int, flips: int) -> bool:
        if action in self.too_large:
            return False
        kept = self._budget.left // 2
        self._budget.left -= kept
        try:
            return self._search(action, plays, flips)
        except TooLarge:
            self.too_large.add(action)
            return False
        finally:
            self._budget.left += kept


class _CoreSearch:
    """A search over `successors`, for any game.

    A win may need only cards that the hands hold now. It then works whatever is drawn or healed,
    so the other successors are skipped. A variant could read those cards, but a `Trait` does not.
    """

    def __init__(self, start: rg.State, budget: Budget) -> None:
        self._start, self._budget = start, budget
        hooks = start.rules._hooks
        self._may_skip = not hooks.need_views
        self._may_hurt = {
            hook
            for hook, users in hooks.users.items()
            if hook.startswith("on_") and any(not isinstance(user, EnemyRule) for user in users)
        }
        self._known: dict[tuple[rg.State, int, int], rg.CardSet | None] = {}
        self._line: set[tuple[rg.State, int, int]] = set()

    def wins_after(self, action: rg.Action, plays: int, flips: int) -> bool:
        self._line.clear()
        return self._needs_after(self._start, action, plays, flips) is not None

    def _needs(self, state: rg.State, plays: int, flips: int) -> rg.CardSet | None:
        """The cards that a forced win needs, or `None` if there is no such win."""
        if state.is_over:
            return rg.CardSet() if state.won else None
        key = state, plays, flips
        if plays < self._fewest_plays(state) or key in self._line:  # yields can go in a circle
            return None
        if len(self._line) > _LONGEST_LINE:
            raise TooLarge(
                f"met over {_LONGEST_LINE} moves in a row that do not end the game, such as"
                " free yields that a variant counts: change those rules"
            )
        if key not in self._known:
            self._line.add(key)
            # A yield comes last, so a circle is cut only where every other move has failed.
            actions = sorted(rg.legal_actions(state), key=lambda a: isinstance(a, rg.Yield))
            found = (self._needs_after(state, action, plays, flips) for action in actions)
            self._known[key] = next((cards for cards in found if cards is not None), None)
            self._line.remove(key)
        return self._known[key]

    def _fewest_plays(self, state: rg.State) -> int:
        """Each enemy takes a play, unless a hook can hurt it. Some hooks run with no play."""
        if not self._may_hurt:
            return len(state.castle) + 1
        return 0 if self._may_hurt & {"on_turn", "on_attack"} else 1

    def _needs_after(
        self, state: rg.State, action: rg.Action, plays: int, flips: int
    ) -> rg.CardSet | None:
        plays -= isinstance(action, rg.Play | rg.PlayJester | rg.Use)
        flips -= isinstance(action, rg.FlipJester)
        if min(plays, flips) < 0:
            return None
        kept = rg.CardSet([card for hand in state.hands for card in hand]) - action.cards
        for after, _, _ in every_way(state, action):  # `successors` may work ahead of the budget
            self._budget.spend(_CORE_COST)
            cards = self._needs(after, plays, flips)
            if cards is None:
                return None
            is_same_fight = after.castle == state.castle and after.flips_left == state.flips_left
            if self._may_skip and is_same_fight and cards <= kept:
                return cards | action.cards
        return rg.CardSet(rg.DECK)  # no hand holds all these, so no caller skips a successor
