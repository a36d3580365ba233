"""Playing an action of a view in the core, once for each case: each way that chance can go.

The kernel knows no variant. So this is how the bots learn what the hooks do to a move.
"""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import regicide as rg
from regicide._core.cards import BITS, indexes_of
from regicide._core.chance import Shuffle
from regicide._core.enemy import enemy_of
from regicide._core.hidden import best_case
from regicide._core.rules import cheapest_first, worth
from regicide._core.turn import TurnRunner
from regicide._core.variant_runner import runner_for
from regicide._kernel.bits import mix
from regicide._kernel.rules.cards import CLUBS
from regicide._kernel.rules.position import MAX_PLAYERS, next_rank

# A move with more cases than `_MOST_CASES` is played in a sample of them.
_MOST_CASES, _SAMPLE = 12, 8
# The hooks that can change what a play is worth, and those that can change each kind of action.
_WORTH_HOOKS = frozenset({"play_value", "active_suits", "power", "damage"})
_STEP_4_HOOKS = frozenset({"on_attack", "owed", "on_turn"})
_HOOKS_OF: dict[type, frozenset[str]] = {
    rg.Play: _WORTH_HOOKS | _STEP_4_HOOKS | {"on_play", "draw_limit"},
    rg.PlayJester: frozenset({"on_jester", "on_turn"}),
    rg.Yield: _STEP_4_HOOKS,
    rg.Discard: frozenset({"on_turn"}),
    rg.FlipJester: frozenset({"draw_limit", "owed", "offers"}),
}
_NO_CARDS_MOVED = (0,) * (2 + 2 * MAX_PLAYERS)
_TAVERN, _DISCARD, _CASTLE = rg.Pile.TAVERN, rg.Pile.DISCARD, rg.Pile.CASTLE
_PAYING, _WON = rg.Phase.DISCARD, rg.Outcome.WON


class Reach(NamedTuple):
    """What the variants can change in one fight."""

    kinds: frozenset[type]
    """The kinds of action."""
    worth: bool
    """The damage or the shield of a play."""
    kills: bool
    """What follows a kill."""
    next_enemy: bool
    """What happens when the next enemy is turned up, so that it matters which one that is."""


@lru_cache(maxsize=256)
def _reach(rules: rg.Rules, enemy: rg.Card, next_enemies: int) -> Reach:
    acting_on = lambda card: frozenset(h for h, users in rules._hooks.users.items() if users)  # noqa
    now = acting_on(enemy)
    later = [acting_on(card) for card in rg.CardSet.from_mask(next_enemies)]
    next_enemy = any(hooks & {"on_reveal", "on_turn"} for hooks in later)
    kinds = frozenset(kind for kind, hooks in _HOOKS_OF.items() if hooks & now)
    return Reach(kinds, bool(now & _WORTH_HOOKS), next_enemy or "on_defeat" in now, next_enemy)


class Case:
    """An action, played in one of its cases. This is the chooser of that turn.

    The cases are numbered from 0. If `sample` is given, they are so many random ones.
    """

    __slots__ = ("_asked", "_number", "_piles", "_sample", "_taken", "after", "count", "start")

    def __init__(
        self,
        start: rg.State,
        action: rg.Action,
        piles: frozenset[rg.Pile | None],
        number: int = 0,
        sample: int = 0,
        events: list[rg.Event] | None = None,
    ) -> None:
        """Only the cards of `piles` differ from case to case. `None` stands for players' draws."""
        self.start, self._piles, self._number, self._sample = start, piles, number, sample
        self._asked, self._taken = 0, list[int]()
        self.count = 1
        """How many cases there are, if the others ask the same questions as this one."""
        self.after: TurnRunner = runner_for(start, self._choose, events)
        self.after.perform(action)

    def _choose(
        self, pile: rg.Pile, mask: int, seats: Sequence[int | None], shuffle: Shuffle
    ) -> list[int]:
        if (pile if seats[0] is None else None) in self._piles:
            cards = list(indexes_of(mask))
            is_all = len(cards) == len(seats) and pile is not _TAVERN
            chosen = cards if is_all else [cards.pop(self._pick(len(cards))) for _ in seats]
        else:  # the player gets the best cards, so a game that is lost here is lost with any
            cards, player = list(cheapest_first(mask)), self.start.turn
            chosen = [cards.pop(-1 if seat in (player, None) else 0) for seat in seats]
        if pile is _TAVERN:
            self._taken += chosen
        return chosen

    def _pick(self, choices: int) -> int:
        self.count *= choices
        self._asked += 1
        if not self._sample:
            self._number, index = divmod(self._number, choices)
            return index
        if self._asked == 1:  # the first card is spread evenly over its candidates
            return (2 * self._number + 1) * choices // (2 * self._sample)
        return mix(self._number, self._asked) % choices

    def effect(self) -> tuple[int, ...]:
        """The numbers for the kernel's `_read_effect`. The game must not be over."""
        start, after, enemy = self.start, self.after, self.after.enemy
        drawn, moved = self._cards_moved()
        owed = enemy.attack if after.phase is _PAYING else 0
        next_turn = (after.seat + 1) % len(after.hands) if owed else after.seat
        if after.castle == start._castle:
            attack = max(enemy.base_attack - enemy.shield, 0)
            fight = enemy.health, attack, enemy.immune, enemy.held_back, 0, 0
        else:
            assert start.enemy
            is_on_top = after.tavern[:1] == (start.enemy.card._bit,)
            extra_attack = enemy.attack - enemy_of(enemy.card, start.rules).attack
            fight = is_on_top - 1, 0, False, 0, enemy.damage, extra_attack
        return (after.hands[start.turn] & ~drawn, after.flips_left, owed, next_turn, *fight, *moved)

    def _cards_moved(self) -> tuple[int, tuple[int, ...]]:
        """The cards that were drawn face down, and the effect's numbers from `healed` on."""
        start, after = self.start, self.after
        hands, healed = list(start._hands), start._discard & ~after.discard
        hands[start.turn] = after.hands[start.turn]
        if hands == after.hands and not healed and not self._taken:
            return 0, _NO_CARDS_MOVED
        # Card counting covers the Tavern as it was, and what is healed from that discard pile.
        tavern, taken = sum(after.tavern), [BITS[index] for index in dict.fromkeys(self._taken)]
        healed &= tavern | sum(taken)
        counted = (sum(start._tavern) | healed) & ~tavern
        taken = [card for card in taken if card & counted]
        places, gained, drawn = [0] * MAX_PLAYERS, [0] * MAX_PLAYERS, sum(taken)
        for seat, hand in enumerate(after.hands):
            if hand & drawn:
                places[seat] = sum([1 << n for n, card in enumerate(taken) if card & hand])
            if seat != start.turn:
                gained[seat] = (hand & ~drawn).bit_count() - hands[seat].bit_count()
        return drawn, (healed.bit_count(), len(taken), *places, *gained)


_ALL_PILES = frozenset[rg.Pile | None]([*rg.Pile, None])
# Card counting averages over draws and heals, and the usual rules treat all next enemies alike.
_SHOWN = _ALL_PILES - {None, _DISCARD}
_SHOWN_BY_HOOKS = _SHOWN - {_CASTLE}


class Cases:
    """The cases of the actions of one view, whose seat has a move to make."""

    def __init__(self, view: rg.View) -> None:
        assert view.enemy
        self._view, self._health = view, view.enemy.health
        self.reach = _reach(view.rules, view.enemy.card, next_rank(view._castle))
        self._start: rg.State | None = None
        self._guesses: list[rg.State] = []

    @property
    def start(self) -> rg.State:
        """A state that gives the view, with stand-ins for the partners' cards."""
        if self._start is None:
            self._start = best_case(self._view)
        return self._start

    def may_change(self, action: rg.Action) -> bool:
        """Whether a hook can make the action do something else than the kernel foresees."""
        if type(action) in self.reach.kinds:
            return True
        if not self.reach.kills or type(action) is not rg.Play:
            return False
        cards = action._mask
        return worth(cards, self._view.rules) * (2 if cards & CLUBS else 1) >= self._health

    def of(self, action: rg.Action, events: list[rg.Event] | None = None) -> list[Case]:
        """The action's cases, which count equally. `events` gets those of one case."""
        piles = _SHOWN if self.reach.next_enemy else _SHOWN_BY_HOOKS
        first = Case(self.start, action, piles, events=events)
        count, after, seat = first.count, first.after, self._view.turn
        if after.outcome:  # a heal or a partner's stand-in cards may have decided that
            is_blind = after.seat != seat and after.hands[after.seat] and after.outcome is not _WON
            if is_blind or self.start._discard & ~after.discard:
                return self._sample(action, piles | {_DISCARD}, _SAMPLE)
        if count == 1:
            return [first]
        if count > _MOST_CASES or (len(after.hands) > 1 and after.discard & self._hidden()):
            return self._sample(action, piles, _SAMPLE)
        return [first, *[Case(self.start, action, piles, number) for number in range(1, count)]]

    def _hidden(self) -> int:
        return sum(self.start._pools) & ~self._view._hand

    def _sample(self, action: rg.Action, piles: frozenset[rg.Pile | None], size: int) -> list[Case]:
        """Each case gets another guess at the partners' cards."""
        view, guesses = self._view, self._guesses
        if not guesses:  # the same guesses each time, so that a view always gets the same scores
            rng = random.Random(0)
            guesses += [
                rg.determinize(view, rng) if view.players > 1 else self.start
                for _ in range(_SAMPLE)
            ]
        return [Case(guesses[number], action, piles, number, size) for number in range(size)]
