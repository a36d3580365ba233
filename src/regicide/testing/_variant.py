"""`check_variant`: random games that look for the mistakes that a variant's author can make."""

import json
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from operator import or_

import attrs

import regicide as rg
from regicide._checks import check_type
from regicide.testing._random_games import choose, part_way
from regicide.variants import Variant

_GAMES = 96  # for each number of players, one new deal and one later start against each enemy
_MOST_MOVES = 100
_MOST_USES = 1000


def check_variant(variant: Variant, *, rules: rg.Rules = rg.RULEBOOK) -> None:
    """Play about a hundred random games with a variant, for 1 to 4 players. Added in 1.2.

    Half of them start part-way through the Castle, so that they meet every enemy.

    >>> from regicide import testing
    >>> from regicide.variants import Mulligan
    >>> testing.check_variant(Mulligan())

    Args:
        variant: The variant to check.
        rules: The other rules. The variant is added after their variants, or moved there.

    Raises:
        AssertionError: The variant is not repeatable, loses a card, does not survive saving,
            has a hook that fails, or has offers that can be used without end (1,000 in a row).
            The message has the share code of the game.
    """
    others = [other for other in check_type("rules", rules, rg.Rules).variants if other != variant]
    rules = attrs.evolve(rules, variants=[*others, variant])
    if variant._uses("on_use") and not variant._uses("offers"):
        raise AssertionError(f"The variant {variant.name!r} has on_use, but no method offers")
    for seed in range(_GAMES):
        _RandomGame(variant.name, seed).run(rules)


class _RandomGame:
    """One random game, in which everything is done twice and compared."""

    def __init__(self, name: str, seed: int) -> None:
        self.name, self.seed, self.players = name, seed, seed % 4 + 1
        self.game: rg.Game | None = None

    def run(self, rules: rg.Rules) -> None:
        rng = random.Random(self.seed)
        with self.step("cannot deal a game"):
            start = rg.new_game(self.players, seed=self.seed, rules=rules)
            self.game = rg.Game(start)
            for lang in rg.languages():
                rg.describe(rules, lang=lang, full=True)
                rg.describe(rg.observe(start, 0), lang=lang)
            # New rules ask the set-up hooks afresh.
            again = rg.new_game(self.players, seed=self.seed, rules=attrs.evolve(rules))
            self.demand(start == again, "is not repeatable: one seed gave two deals")
            if self.seed >= _GAMES // 2:
                self.game = rg.Game(part_way(start, self.seed // 4, rng))
        while not self.game.state.is_over and len(self.game.moves) < _MOST_MOVES:
            self.game = self.move(self.game, rng)
        with self.step("does not survive saving"):
            for value in (self.game, self.game.state, rg.observe(self.game.state, 0)):
                copy = rg.from_dict(json.loads(json.dumps(rg.to_dict(value))), type(value))
                self.demand(copy == value, "does not survive saving as JSON")
            self.demand(rg.from_code(rg.to_code(self.game)) == self.game, "changes in a share code")

    def move(self, game: rg.Game, rng: random.Random) -> rg.Game:
        with self.step("cannot list the actions"):
            legal = rg.legal_actions(game.state)
            is_same = legal and legal == rg.legal_actions(game.state)
            self.demand(is_same, "is not repeatable: the legal actions changed")
            action = choose(game.state, rng)
        with self.step(f"fails on '{action}'"):
            seen = rg.preview(game.state, action)
            after, again = game.play(action), game.play(action)
            for value in (action, seen, after.moves[-1].events, rg.observe(after.state, 0)):
                rg.describe(value, rules=game.state.rules)
            if isinstance(action, rg.Use):
                is_endless = _is_endless(after.state, action.name, rng)
                self.demand(not is_endless, f"has offers that never end, starting with '{action}'")
        is_same = (after.state, after.moves[-1]) == (again.state, again.moves[-1])
        self.demand(is_same, f"is not repeatable: '{action}' had two results")
        self.demand(_cards(after.state) >= _cards(game.state), f"loses a card on '{action}'")
        return after

    @contextmanager
    def step(self, fault: str) -> Iterator[None]:
        try:
            yield
        except (rg.RegicideError, TypeError) as error:
            raise self.failure(f"{fault}: {str(error).rstrip('.')}") from error

    def demand(self, fact: object, fault: str) -> None:
        if not fact:
            raise self.failure(fault)

    def failure(self, fault: str) -> AssertionError:
        where = f"The game had the seed {self.seed} and {self.players} at the table"
        # A variant that is not repeatable may have a code only for the start of its game.
        for game in (self.game.at(0), self.game) if self.game else ():
            with suppress(rg.RegicideError, TypeError):
                where = f"The game's share code is {rg.to_code(game)}"
        return AssertionError(f"The variant {self.name!r} {fault}. {where}")


def _is_endless(state: rg.State, name: str, rng: random.Random) -> bool:
    """Whether a player who takes only offers, with this name where possible, never runs out."""
    for _ in range(_MOST_USES):
        uses = [action for action in rg.legal_actions(state) if isinstance(action, rg.Use)]
        if not uses:
            return False
        state = rg.apply(state, rng.choice([use for use in uses if use.name == name] or uses))
    return True


def _cards(state: rg.State) -> rg.CardSet:
    piles = [*state.hands, *state.tavern, *state.table, *state.aside.values(), state.discard]
    return reduce(or_, piles, state.castle | (state.enemy.card if state.enemy else ""))
