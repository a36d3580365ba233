"""Hypothesis strategies for cards, rules, states and games."""

import random
from collections.abc import Sequence
from typing import Any

import attrs

import regicide as rg
from regicide.testing._random_games import choose, part_way
from regicide.variants import Castle, Mulligan, Stronger, Trait, Variant

try:
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'regicide.testing needs Hypothesis: run "pip install hypothesis"', name=error.name
    ) from error

_ROYALS = [card for card in rg.DECK if rg.Rank.JACK <= card.rank <= rg.Rank.KING]
_MAX_MOVES = 80
# Values from the whole range of these fields would seldom make a game that is worth testing.
_LIKELY_HIGHS = {"enemy_health": (6, 20, 40), "enemy_attack": (2, 8, 20)}


def cards() -> st.SearchStrategy[rg.Card]:
    """Any of the 54 cards. It shrinks toward the Ace of Clubs."""
    return st.sampled_from(rg.DECK)


def rules(*, variants: bool | Sequence[Variant] = False) -> st.SearchStrategy[rg.Rules]:
    """The presets, and house rules over every field's whole range. Weak enemies come often.

    Args:
        variants: `True` gives the rules up to three of the ready-made variants (added in 1.2). A
            list gives them just those variants, such as your own (added in 1.3).
    """
    fields = {field.name: _values(field) for field in attrs.fields(rg.Rules) if field.metadata}
    del fields["free_yield"], fields["no_yield"]  # they cannot both be on

    def with_yielding(yielding: str, **fields: Any) -> rg.Rules:
        return rg.Rules(free_yield=yielding == "free", no_yield=yielding == "never", **fields)

    yielding = st.sampled_from(["rulebook", "free", "never"])
    plain = st.sampled_from([rg.RULEBOOK, rg.SIMPLIFIED]) | st.builds(
        with_yielding, yielding, **fields
    )
    if not variants:
        return plain
    some = st.lists(_variants(), min_size=1, max_size=3)
    return st.builds(attrs.evolve, plain, variants=some if variants is True else st.just(variants))


def states(*, variants: bool | Sequence[Variant] = False) -> st.SearchStrategy[rg.State]:
    """Seeded states of 1 to 4 players under any rules: early, late, won and lost.

    Most are still going. Filter on `is_over` if you need only one kind.

    Args:
        variants: As for `rules`. Added in 1.2.
    """
    return games(variants=variants).flatmap(
        lambda game: st.integers(0, len(game.moves)).map(lambda back: _before(game, back))
    )


def games(*, variants: bool | Sequence[Variant] = False) -> st.SearchStrategy[rg.Game]:
    """Seeded games of up to 80 moves, finished or not, in which all of the cards are in play.

    Random play from a new deal dies by about the third enemy. So half of these start from a
    position part-way through the Castle, and reach Kings, wins and an empty Tavern.

    Args:
        variants: As for `rules`. Added in 1.2.
    """
    return games_under(rules(variants=variants))


def _values(field: "attrs.Attribute[Any]") -> st.SearchStrategy[Any]:
    """What one field of `Rules` may hold."""
    low, high, each = field.metadata["limits"]
    if field.type is bool:
        return st.booleans()
    if not each:
        return st.just(field.default) | st.integers(low, high)
    highs = (*_LIKELY_HIGHS.get(field.name, ()), high)
    return st.one_of([st.tuples(*[st.integers(low, high)] * len(each)) for high in highs])


def _variants() -> st.SearchStrategy[Variant]:
    enemies = st.just(_ROYALS) | st.lists(st.sampled_from(_ROYALS), min_size=1, unique=True)
    count, change = st.just(0) | st.integers(0, 4), st.integers(-20, 10)
    traits = st.builds(
        Trait,
        enemies,
        **dict.fromkeys(["armor", "regenerate", "rage", "mill", "discard"], count),
        immune=st.none() | st.sampled_from(rg.Suit),
        no_combos=st.booleans(),
    )
    stronger = st.builds(Stronger, enemies, health=change, attack=change)
    return st.one_of(traits, stronger, st.builds(Castle, enemies), st.builds(Mulligan))


def _before(game: rg.Game, moves_back: int) -> rg.State:
    return game.at(len(game.moves) - moves_back).state


@st.composite
def games_under(draw: st.DrawFn, rules: st.SearchStrategy[rg.Rules]) -> rg.Game:
    players, chosen_rules = draw(st.integers(1, 4)), draw(rules)
    seed, first = draw(st.integers(0, 2**32)), draw(st.integers(0, players - 1))
    start = rg.new_game(players, seed=seed, rules=chosen_rules, first=first)
    # One drawn seed for all the small choices keeps examples cheap, and games still shrink.
    rng = random.Random(seed)
    if draw(st.booleans()):
        start = part_way(start, draw(st.integers(0, 11)), rng)
    game = rg.Game(start)
    for _ in range(draw(st.integers(0, _MAX_MOVES))):
        if game.state.is_over:
            break
        game = game.play(choose(game.state, rng))
    return game
