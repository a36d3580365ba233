"""Games under random stacks of variants.

`rules` and `games` stack the ready-made variants and the house rules, which offer nothing.
`choice_rules` and `choice_games` add offers, dice and piles. Each of their examples comes from one
seed, so `random_rules` or `random_game` gives it again.
"""

import random

import attrs
from hypothesis import strategies as st

import regicide as rg
from examples.variants import house_rules, partners, piles, spells
from regicide import testing
from regicide.testing._random_games import part_way
from regicide.testing._strategies import games_under
from regicide.variants import Castle, Mulligan, Trait
from tests.variants import scripts

EXAMPLES = house_rules.RULES.variants
RECIPES = (
    *(kind(2) for kind in spells.Spell.__subclasses__()),
    spells.Shop(),
    *partners.RULES.variants,
    *piles.RULES.variants,
    house_rules.TwoSuits(rg.Card.parse("5C"), rg.Suit.SPADES),
    house_rules.Momentum(),
)
_READY_MADE = (
    Mulligan(),
    Castle("JS QC QS KD"),
    Trait(armor=1, regenerate=2, rage=1),
    Trait("JS JH QS KS", mill=2, discard=1, no_combos=True),
    Trait(immune="spades"),
)


@st.composite
def rules(draw):
    base = draw(testing.rules(variants=True))
    specialists = st.builds(house_rules.Specialist, st.integers(0, 1), st.sampled_from(rg.Suit))
    own = draw(st.lists(st.one_of(*[st.sampled_from(EXAMPLES)] * 4, specialists), max_size=4))
    return attrs.evolve(base, variants=draw(st.permutations([*base.variants, *own])))


def games():
    return games_under(rules())


def choice_rules():
    return st.integers(0, 2**32).map(lambda seed: random_rules(random.Random(seed)))


def choice_games():
    return st.integers(0, 2**32).map(random_game)


def random_rules(rng):
    """Two to five variants, of which at least one makes offers."""
    makers = [_offer, _moment, _moment, _number]
    makers += [lambda rng, some=some: rng.choice(some) for some in (RECIPES, EXAMPLES, _READY_MADE)]
    stack = [_offer(rng), *(rng.choice(makers)(rng) for _ in range(rng.randint(1, 4)))]
    rng.shuffle(stack)
    return rg.Rules(
        variants=stack,
        enemy_health=rng.choice([(20, 30, 40), (8, 12, 16)]),
        enemy_attack=rng.choice([(10, 15, 20), (3, 5, 8), (3, 5, 8)]),
        hand_limits=rng.choice([(8, 7, 6, 5), (4, 4, 3, 3)]),
        solo_flips=rng.randint(0, 2),
        free_yield=rng.random() < 0.2,
        draw_one_each=rng.random() < 0.1,
    )


def random_game(seed, most_moves=30):
    """Half of these games start part-way through the Castle. Offers are often taken."""
    rng = random.Random(seed)
    start = rg.new_game(rng.randint(1, 4), seed=seed, rules=random_rules(rng))
    if rng.random() < 0.5 and not start.is_over:
        start = part_way(start, rng.randrange(12), rng)
    game = rg.Game(start)
    while not game.state.is_over and len(game.moves) < most_moves:
        actions = rg.legal_actions(game.state)
        offers = [action for action in actions if isinstance(action, rg.Use)]
        game = game.play(rng.choice(offers if offers and rng.random() < 0.2 else actions))
    return game


def _steps(rng, verbs=(), places=()):
    """A script. `verbs` and `places` are those that only some hooks may use."""
    sources = ["discard", "table", "known", "outside", "shown", "shown", *scripts.PILES, *places]
    targets = ["seat", "discard", "top", "bottom", *scripts.PILES]
    verbs = [*verbs * 2, *["move"] * 6, "hurt", "hurt", "heal", "mill", "show", "shield", "draw"]
    verbs += ["discard_random", "health", "attack", "expose", "echo"]

    def step(verb):
        size = rng.choice([0, 1, 1, 2, 2, 3, "d2", "d3"])
        if verb in ("hurt", "health", "attack", "owe") and rng.random() < 0.6:
            size = rng.choice([-4, 5, 12])
        words = {"move": [rng.choice(sources), rng.choice(targets)], "play": [rng.choice(sources)]}
        return " ".join([verb, str(size), *words.get(verb, [])])

    return tuple(step(rng.choice(verbs)) for _ in range(rng.randint(1, 3)))


def _offer(rng):
    place = rng.choice([None, "hand", "hand", "discard", "table", "bag", "outside"])
    steps = _steps(rng, ("pass_to", "play", "owe"), ["offer"] * 6 if place else ())
    kind = scripts.Question if rng.random() < 0.2 else scripts.Offer
    return kind(steps, rng.choice(["zap", "buy"]), rng.randint(1, 6), place, rng.random() < 0.3)


def _moment(rng):
    kind = rng.choice(scripts.MOMENTS)
    may_pass = kind in (scripts.OnReveal, scripts.OnTurn, scripts.OnDefeat)
    return kind(_steps(rng, ("pass_to",) if may_pass else ()))


def _number(rng):
    added, removed = (tuple(rng.sample(list(rg.Suit), rng.randint(0, 2))) for _ in range(2))
    limit = scripts.Limit(rng.randrange(2), rng.choice([-2, -1, 1, 3]))
    return rng.choice([scripts.Worth(rng.randint(-3, 3)), scripts.Suits(added, removed), limit])
