"""Hypothesis strategies, for testing a frontend or a bot. They need the `testing` extra."""

import random
from typing import Any

import regicide as rg

try:
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'regicide.testing needs Hypothesis: run "pip install hypothesis"', name=error.name
    ) from error

__all__ = ["cards", "games", "rules", "states"]

_ROYALS = [card for card in rg.DECK if rg.Rank.JACK <= card.rank <= rg.Rank.KING]
_MAX_MOVES = 80


def cards() -> st.SearchStrategy[rg.Card]:
    """Any of the 54 cards. It shrinks toward the Ace of Clubs."""
    return st.sampled_from(rg.DECK)


def rules() -> st.SearchStrategy[rg.Rules]:
    """The presets, and house rules over every field's whole range. Weak enemies come often."""

    def numbers(count: int, each: st.SearchStrategy[int]) -> st.SearchStrategy[tuple[int, ...]]:
        return st.tuples(*[each] * count)

    def strengths(low: int, *highs: int) -> st.SearchStrategy[tuple[int, ...]]:
        return st.one_of([numbers(3, st.integers(low, high)) for high in highs])

    def with_yielding(yielding: str, **fields: Any) -> rg.Rules:
        return rg.Rules(free_yield=yielding == "free", no_yield=yielding == "never", **fields)

    house_rules = st.builds(
        with_yielding,
        hand_limits=numbers(4, st.integers(1, 10)),
        jesters=numbers(4, st.integers(0, 2)),
        solo_flips=st.integers(0, 9),
        enemy_health=strengths(1, 6, 20, 40, 999),
        enemy_attack=strengths(0, 2, 8, 20, 999),
        combo_limit=st.integers(0, 40),
        companion_value=st.integers(0, 1),
        draw_one_each=st.booleans(),
        yielding=st.sampled_from(["rulebook", "free", "never"]),
        overpay=st.booleans(),
        companion_limit=st.just(13) | st.integers(0, 13),
    )
    return st.sampled_from([rg.RULEBOOK, rg.SIMPLIFIED]) | house_rules


def states() -> st.SearchStrategy[rg.State]:
    """Seeded states of 1 to 4 players under any rules: early, late, won and lost.

    Most are still going. Filter on `is_over` if you need only one kind.
    """
    return games().flatmap(
        lambda game: st.integers(0, len(game.moves)).map(lambda back: _before(game, back))
    )


def games() -> st.SearchStrategy[rg.Game]:
    """Seeded games of up to 80 moves, finished or not, in which all of the cards are in play.

    Random play from a new deal dies by about the third enemy. So half of these start from a
    position part-way through the Castle, and reach Kings, wins and an empty Tavern.
    """
    return _games()


def _before(game: rg.Game, moves_back: int) -> rg.State:
    return game.at(len(game.moves) - moves_back).state


@st.composite
def _games(draw: st.DrawFn) -> rg.Game:
    players, chosen_rules = draw(st.integers(1, 4)), draw(rules())
    seed, first = draw(st.integers(0, 2**32)), draw(st.integers(0, players - 1))
    start = rg.new_game(players, seed=seed, rules=chosen_rules, first=first)
    # One drawn seed for all the small choices keeps examples cheap, and games still shrink.
    rng = random.Random(seed)
    if draw(st.booleans()):
        start = _part_way(start, draw(st.integers(0, 11)), rng)
    game = rg.Game(start)
    for _ in range(draw(st.integers(0, _MAX_MOVES))):
        if game.state.is_over:
            break
        game = game.play(_choose(game.state, rng))
    return game


def _choose(state: rg.State, rng: random.Random) -> rg.Action:
    """Any legal action, but most often a Jester where it would free Spades: that is rare."""
    actions = rg.legal_actions(state)
    jesters = [action for action in actions if isinstance(action, rg.PlayJester)]
    held_back = state.enemy is not None and state.enemy.held_back
    return rng.choice(jesters if jesters and held_back and rng.random() < 0.8 else actions)


def _part_way(new: rg.State, defeated: int, rng: random.Random) -> rg.State:
    """The cards of a new game, scattered as they might be after some enemies have fallen."""
    royals = sorted(_ROYALS, key=lambda card: (card.rank, rng.random()))
    loose = [card for cards in (*new.hands, *new.tavern) for card in cards] + royals[:defeated]
    rng.shuffle(loose)
    if rng.random() < 0.5:  # cards are taken from the end, so this deals the Jesters out
        loose.sort(key=lambda card: card.rank is rg.Rank.JESTER)

    def take(most: int, least: int = 0) -> list[rg.Card]:
        return [loose.pop() for _ in range(min(rng.randint(least, most), len(loose)))]

    limit = new.rules.hand_limits[new.players - 1]
    hands = [take(limit, least=limit // 2) for _ in range(new.players)]
    tavern = [take(rng.choice([1, 4, 16])) for _ in range(rng.randint(0, 3))]
    health = new.rules.enemy_health[royals[defeated].rank - rg.Rank.JACK]
    damage = rng.randrange(health)
    return rg.position(
        hands=hands,
        enemy=royals[defeated],
        damage=damage,
        spades=rng.randint(0, min(damage, 30)),
        tavern=tavern,
        discard=loose,
        castle=royals[defeated + 1 :],
        turn=new.turn,
        flips_left=rng.randint(0, new.flips_left),
        rules=new.rules,
        seed=new.seed,
    )
