"""Games under random stacks of the ready-made variants and the examples."""

import attrs
from hypothesis import strategies as st

import regicide as rg
from examples.variants import house_rules
from regicide import testing
from regicide.testing._strategies import games_under

EXAMPLES = house_rules.RULES.variants


@st.composite
def rules(draw):
    base = draw(testing.rules(variants=True))
    specialists = st.builds(house_rules.Specialist, st.integers(0, 1), st.sampled_from(rg.Suit))
    own = draw(st.lists(st.one_of(*[st.sampled_from(EXAMPLES)] * 4, specialists), max_size=4))
    return attrs.evolve(base, variants=draw(st.permutations([*base.variants, *own])))


def games():
    return games_under(rules())
