"""Trying an action of a view in the core, to learn what the variants do to it.

A *case* is one way for the cards and dice to fall. An action is tried in each of its cases, or in a
sample if they are many.
"""

import random
from collections.abc import Sequence
from functools import cache, lru_cache

import regicide as rg
from regicide._core.cards import BITS, indexes_of, set_of
from regicide._core.chance import Shuffle, any_cards
from regicide._core.enemy import enemy_of, with_owed
from regicide._core.hidden import best_case
from regicide._core.hooks import Hooks
from regicide._core.rules import cheapest_first, worth
from regicide._core.variant_runner import VariantRunner
from regicide._kernel.ai.expert import LOSS, WIN
from regicide._kernel.bits import mix
from regicide._kernel.rules.cards import CLUBS, DIAMONDS, ROYALS
from regicide._kernel.rules.position import MAX_PLAYERS, next_rank

# An action with more cases than `_MOST_CASES` is tried in a sample of them. An offer gets a smaller
# sample unless it is a gamble, because each of its cases costs a whole decision.
_MOST_CASES, _SAMPLE, _OFFER_SAMPLE = 12, 8, 2
# The hooks that can change what a play is worth, and those that can change each kind of action.
_WORTH_HOOKS = {"play_value", "active_suits", "power", "damage"}
_STEP_4_HOOKS = {"on_attack", "owed", "on_turn"}
_HOOKS_OF: dict[type, set[str]] = {
    rg.Play: _WORTH_HOOKS | _STEP_4_HOOKS | {"draw_limit"},
    rg.PlayJester: {"on_jester", "on_turn"},
    rg.Yield: _STEP_4_HOOKS,
    rg.Discard: {"on_turn"},
    rg.FlipJester: {"draw_limit", "owed", "offers"},
}
_TAVERN, _DISCARD, _CASTLE = rg.Pile.TAVERN, rg.Pile.DISCARD, rg.Pile.CASTLE
# The piles whose cards differ from case to case. `None` stands for the draws of players. A move
# needs no cases for its draws and heals, since card counting averages over those.
_PileSet = frozenset[rg.Pile | None]
_ALL_PILES = _PileSet([*rg.Pile, None])
_HOOKS_PILES = _ALL_PILES - {None, _DISCARD, _CASTLE}
HEALTH = 4  # its place among the numbers of an effect
_NO_CARDS_MOVED = (0,) * (2 + 2 * MAX_PLAYERS)


class HooksOfFight:
    """What the variants can change in the fight against one royal."""

    def __init__(self, hooks: Hooks, enemy: rg.Card) -> None:
        now = hooks.acting_on(enemy)
        arrival = {hook for hook in ("on_reveal", "on_turn") if _needs_turn(hooks, hook)}
        self.alters_plays = bool(now & _WORTH_HOOKS)
        """Whether they can change the damage or the shield of a play."""
        self.arrivals = sum(card._bit for card in set_of(ROYALS) if hooks.acting_on(card) & arrival)
        """The royals at whose turning up they can act."""
        self.acts_on_defeat = "on_defeat" in now
        # A rule that reads only the enemy does the same to a play all through a fight. So that is
        # remembered, and a play whose damage alone is changed need not be tried again.
        self.known_plays: dict[tuple[int, bool], tuple[int, int]] | None = None
        if not hooks.need_views:
            self.known_plays, now = {}, now - {"damage"}
        self.kinds = {kind for kind, acting in _HOOKS_OF.items() if acting & now}
        """The kinds of action that they can always change."""
        self.reacts_to = cache(lambda cards: _needs_turn(hooks, "on_play", set_of(cards)))


def _needs_turn(hooks: Hooks, hook: str, *facts: object) -> bool:
    """Whether an `on_` hook may act. It is given no `Turn`, so it fails if it tries to use one."""
    try:
        for variant in hooks.users[hook]:
            getattr(variant, hook)(None, *facts)
    except Exception:
        return True
    return False


_hooks_of_fight = lru_cache(maxsize=256)(HooksOfFight)


class Case:
    """An action, played in one case. The cases are numbered from 0.

    If `sample` is given, they are not all the cases but so many random ones.
    """

    def __init__(
        self, start: rg.State, action: rg.Action, piles: _PileSet, number: int = 0, sample: int = 0
    ) -> None:
        self.start, self._piles, self._number, self._sample = start, piles, number, sample
        self._asked = 0
        self._taken: list[int] = []
        self.cases = 1
        """How many cases there are, if the others ask the same questions as this one."""
        self.after = VariantRunner(start, self._choose, None)
        self.after.perform(action)

    def _choose(
        self, pile: rg.Pile, mask: int, seats: Sequence[int | None], shuffle: Shuffle
    ) -> list[int]:
        if (pile if seats[0] is None else None) in self._piles:
            cards = list(indexes_of(mask))
            is_all = len(cards) == len(seats) and len(set(seats)) == 1
            chosen = cards if is_all else [cards.pop(self._pick(len(cards))) for _ in seats]
        else:  # the player gets the best cards, so a game that is lost here is lost with any
            cards, lucky = list(cheapest_first(mask)), (self.start.turn, None)
            chosen = [cards.pop(-1 if seat in lucky else 0) for seat in seats]
        if pile is _TAVERN:
            self._taken += chosen
        return chosen

    def _pick(self, choices: int) -> int:
        self.cases *= choices
        self._asked += 1
        if not self._sample:
            self._number, index = divmod(self._number, choices)
            return index
        if self._asked == 1:  # the first card is spread evenly over its candidates
            return (2 * self._number + 1) * choices // (2 * self._sample)
        return mix(self._number, self._asked) % choices

    def score_of_end(self) -> float:
        """The score of a case that ends the game."""
        return WIN if self.after.outcome is rg.Outcome.WON else LOSS - self.after.enemy.health

    def effect(self) -> tuple[int, ...]:
        """The numbers for the kernel's `_read_effect`. The game must not be over."""
        start, after, enemy = self.start, self.after, self.after.enemy
        drawn, moved = self._cards_moved()
        owed = enemy.attack if after.phase is rg.Phase.DISCARD else 0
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


class _DamageOnlyRunner(VariantRunner):
    """A play that draws and heals nothing, and stops when it has dealt its damage."""

    heal = deal_round_table = defeat_enemy = suffer_damage = lambda *_: None  # type: ignore[assignment]


class Trier:
    """Tries the actions of one view, whose seat has a move to make."""

    def __init__(self, view: rg.View) -> None:
        assert view.enemy
        self.view, self._enemy = view, view.enemy
        self.fight = _hooks_of_fight(view.rules._hooks, view.enemy.card)
        self._next_enemy_matters = bool(self.fight.arrivals & next_rank(view._castle))
        self.kills_matter = self._next_enemy_matters or self.fight.acts_on_defeat
        self._states: dict[int | None, rg.State] = {}

    def may_change(self, action: rg.Action) -> bool:
        """Whether a hook can give a move another effect than the kernel expects."""
        fight, kind, cards = self.fight, type(action), action._mask
        if kind in fight.kinds or (kind is rg.Play and fight.reacts_to(cards)):
            return True
        if kind is not rg.Play or not self.kills_matter:
            return False
        return worth(cards, self.view.rules) * (2 if cards & CLUBS else 1) >= self._enemy.health

    def cases(self, action: rg.Action) -> list[Case]:
        """The action in each of its cases, which count equally."""
        piles, most, sample = _HOOKS_PILES, _MOST_CASES, _SAMPLE
        if is_offer := type(action) is rg.Use:
            piles = _ALL_PILES
        elif self._next_enemy_matters:
            piles |= {_CASTLE}
        first = Case(start := self._state(None), action, piles)
        after = first.after
        if is_offer and not (after.rolls or after.outcome):
            most = sample = _OFFER_SAMPLE
        if may_have_read_heal := after.outcome and start._discard & ~after.discard:
            piles |= {_DISCARD}
        if first.cases > most or may_have_read_heal or self._read_stand_ins(first, is_offer):
            return [Case(self._state(n), action, piles, n, sample) for n in range(sample)]
        return [first, *[Case(start, action, piles, number) for number in range(1, first.cases)]]

    def outcomes(self, move: rg.Action) -> tuple[list[float], list[tuple[int, ...]]]:
        """The scores of the cases that end the game, and the effects of the others."""
        ends, effects = list[float](), list[tuple[int, ...]]()
        for case in (cases := self.cases(move)):
            if case.after.outcome:
                ends.append(case.score_of_end())
            else:
                effects.append(case.effect())
        # If one kill does the same whichever enemy comes next, the others meet only one enemy. A
        # kill that may have left the hand full or empty could hide a difference.
        first, last = cases[0].after, cases[-1].after
        if first.castle != last.castle and len(set(effects)) == 1 and not ends:
            self._next_enemy_matters = bool(move._mask & DIAMONDS) or move._mask == self.view._hand
        return ends, effects

    def damage_and_shield(self, play: rg.Action) -> tuple[int, int]:
        """What a play of the hand would do, also if a payment comes first."""
        known, key = self.fight.known_plays, (play._mask, self._enemy.immune)
        if known and key in known:
            return known[key]
        after = _DamageOnlyRunner(self._state(None), any_cards, None)
        before = after.enemy = with_owed(self._enemy, None)
        after.phase = rg.Phase.PLAY
        after.perform(play)
        found = max(after.enemy.damage - before.damage, 0), after.enemy.shield - before.shield
        if known is not None:
            known[key] = found
        return found

    def _read_stand_ins(self, tried: Case, is_offer: bool) -> bool:
        """Whether it mattered which of the unseen cards the partners were given."""
        start, after = tried.start, tried.after
        if len(after.hands) == 1:
            return False
        if after.seat != start.turn and after.hands[after.seat] and (is_offer or after.outcome):
            return True
        return bool(after.discard & ~start._discard & sum(start._pools) & ~self.view._hand)

    def _state(self, guess: int | None) -> rg.State:
        """One of some fixed guesses, or else a state with stand-ins for the partners' cards."""
        view, guess = self.view, guess if self.view.players > 1 else None
        if guess not in self._states:
            made = best_case(view) if guess is None else rg.determinize(view, random.Random(guess))
            self._states[guess] = made
        return self._states[guess]
