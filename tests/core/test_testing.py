"""`regicide.testing` with variants that make offers."""

import pytest
from hypothesis import find

import regicide as rg
from regicide import testing
from tests.variants.making import variant


def test_the_strategies_play_the_offers_of_the_variants_that_are_given():
    once = variant(
        offers=lambda view: [] if view.memory else [rg.Use("wish")],
        on_use=lambda turn, use: turn.remember("wishes", 1),
    )
    state = find(testing.states(variants=[once]), lambda state: bool(state.memory))
    assert state.rules.variants == (once,)


def test_check_variant_finds_two_offers_that_undo_each_other():
    switch = variant(
        offers=lambda view: [rg.Use("off" if view.memory.get("lit") else "on")],
        on_use=lambda turn, use: turn.remember("lit", int(use.name == "on")),
    )
    with pytest.raises(AssertionError, match="has offers that never end, starting with 'do on'"):
        testing.check_variant(switch)


def test_check_variant_finds_a_label_that_fails():
    forgetful = variant(
        on_reveal=lambda turn: turn.remember("gems", 1),
        label_for=lambda key, lang="en": {"gem": "Gems"}[key],
    )
    with pytest.raises(AssertionError, match="failed in its label_for hook"):
        testing.check_variant(forgetful)


def test_check_variant_finds_a_misspelt_offers():
    with pytest.raises(AssertionError, match="has on_use, but no method offers"):
        testing.check_variant(variant(offer=lambda view: [], on_use=lambda turn, use: None))
