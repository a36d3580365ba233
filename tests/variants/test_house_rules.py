"""The ready-made variants and the first ten house rules. The model holds each to its rule."""

import pickle

import attrs
import pytest

import regicide as rg
from examples.variants import house_rules
from regicide import testing
from regicide.variants import Castle, Mulligan, Stronger, Trait
from tests.variants.making import variant

EVERY_TRAIT = Trait(
    "JS KH", armor=1, regenerate=2, rage=3, mill=4, discard=1, immune="hearts", no_combos=True
)
READY_MADE = [
    Mulligan(),
    Castle("JS QC QD QH QS"),
    Stronger("KS", health=5, attack=-2),
    EVERY_TRAIT,
]


@pytest.mark.parametrize("made", READY_MADE, ids=lambda made: made.name)
def test_a_ready_made_variant_is_a_value(made):
    assert pickle.loads(pickle.dumps(made)) == attrs.evolve(made) == made
    assert len({made, attrs.evolve(made)}) == 1
    assert repr(made).startswith(type(made).__name__)


def test_a_variant_says_its_rule():
    assert [
        made.describe() for made in (*READY_MADE[1:3], Trait(armor=2), house_rules.Spoils())
    ] == [
        "You fight only the Jack of Spades and the Queens.",
        "For the King of Spades: health +5 and attack -2.",
        "Against every enemy: each play deals 2 less damage.",
        "Everyone draws a card when an enemy is defeated.",
    ]
    assert len(set(EVERY_TRAIT.abilities())) == 7
    unexplained = variant()
    assert unexplained.describe() == unexplained.name.replace("_", " ")
    assert len({EVERY_TRAIT.describe(lang) for lang in ("en", "es", "fr", "zh")}) == 4


def test_a_second_suit_does_nothing_until_a_jester_which_frees_no_spades():
    rules = rg.Rules(variants=[Trait(immune=rg.Suit.SPADES)])
    state = rg.position(hands=["8S 7S KC", "X1"], enemy="JH", rules=rules)
    seen = rg.preview(state, rg.Play("8S"))
    assert (seen.shield, seen.blocked) == (0, None)
    for action in (rg.Play("8S"), rg.Discard("KC"), rg.PlayJester("X1", 0)):
        state = rg.apply(state, action)
    assert (state.enemy.shield, rg.preview(state, rg.Play("7S")).shield) == (0, 7)


def test_a_solo_player_may_yield_but_not_twice_running():
    rules = rg.Rules(free_yield=True, variants=[house_rules.NoSecondYield()])
    state = rg.position(hands=["2C KC KD"], enemy="JH", rules=rules)
    state = rg.apply(rg.apply(state, rg.Yield()), rg.Discard("KC"))
    assert rg.why_illegal(state, rg.Yield()) is rg.Reason.FORBIDDEN
    state = rg.apply(rg.apply(state, rg.Play("2C")), rg.Discard("KD"))
    assert rg.Yield() in rg.legal_actions(state)


@pytest.mark.slow
def test_the_examples_pass_the_authors_check():
    testing.check_variant(EVERY_TRAIT, rules=house_rules.RULES)
