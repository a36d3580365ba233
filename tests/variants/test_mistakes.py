"""A mistake in a variant gets an error that says where it is."""

import dataclasses
import itertools
import random

import attrs
import pytest

import regicide as rg
from regicide import analysis, testing, variants
from regicide.variants import Castle, Mulligan, Stronger, Trait, Variant
from tests.variants.making import ZAP, rules_with, variant, zap

HOOKS = ["castle", "tavern", "enemy", "accepts_deal", "power", "damage", "owed", "forbids"]
HOOKS += ["on_reveal", "on_play", "on_jester", "on_attack", "on_defeat"]
NEW_HOOKS = ["offers", "on_use", "on_turn", "play_value", "active_suits", "draw_limit"]


def reach_every_hook(rules):
    rg.apply(start := rg.new_game(rules=rules), rg.legal_actions(start)[-1])
    state = rg.position(hands=["X1 2C KC KS"], enemy="JH", rules=rules)
    for action in (rg.PlayJester("X1", 0), rg.Play("2C"), rg.Discard("KS"), rg.Play("KC")):
        state = rg.apply(state, action)


@pytest.mark.parametrize("hook", HOOKS + NEW_HOOKS)
@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda *_: 2.5], ids=["raises", "returns"])
def test_the_error_names_the_variant_and_the_hook(hook, fault):
    rules = rules_with(**{"offers": lambda view: [ZAP], hook: fault})
    with pytest.raises(rg.InvalidSetup, match=f"'{rules.variants[0].name}' failed in its {hook} "):
        reach_every_hook(rules)


def test_a_forbids_that_forgets_to_answer_is_noticed_in_the_list_of_actions():
    rules = rules_with(forbids=lambda view, action: None if action == rg.FlipJester() else False)
    with pytest.raises(rg.InvalidSetup, match="must be a bool, not NoneType"):
        rg.legal_actions(rg.new_game(rules=rules))


@pytest.mark.parametrize(
    ("hooks", "words"),
    [
        ({"castle": lambda cards: ""}, "one or more royals"),
        ({"castle": lambda cards: "JS 7H"}, "no other card"),
        ({"tavern": lambda cards: cards | "KS"}, "cannot have KS, which the Castle has"),
        ({"enemy": lambda *_: (10_000, 1)}, "the health must be from 0 to 9,999"),
        ({"accepts_deal": lambda hands: False}, "refused 1,000 deals"),
        ({"damage": lambda *_: True}, "must be an int, not bool"),
        ({"on_play": lambda turn, _: turn.draw(1, 1)}, "seat must be 0, not 1"),
        ({"on_play": lambda turn, _: turn.mill(1.5)}, "count must be an int"),
        ({"on_play": lambda turn, _: turn.remember(1, 1)}, "a key of memory must be a str"),
        ({"on_play": lambda turn, _: turn.remember("k" * 101, 1)}, "at most 100 characters"),
        ({"on_play": lambda turn, _: turn.remember("k", 2**53)}, "a number in memory"),
        ({"on_play": lambda turn, _: [turn.remember(str(n), 1) for n in range(101)]}, "100 keys"),
        ({"offers": lambda view: None}, "a list of offers, which may be empty"),
        ({"offers": lambda view: ZAP}, "a list of offers"),
        ({"offers": lambda view: ["zap"]}, "each offer must be a Use"),
        ({"offers": lambda view: [rg.Use("zap", seat=1)]}, "an offer's seat must be 0"),
        ({"active_suits": lambda *_: rg.Suit.CLUBS}, "a set of suits"),
        ({"active_suits": lambda *_: {"C"}}, "each suit must be a Suit"),
        ({"owed": lambda *_: {}["\x1b[2J"]}, r"KeyError: [^\x1b]*$"),
    ],
)
def test_the_error_gives_the_cause(hooks, words):
    with pytest.raises(rg.InvalidSetup, match=words):
        reach_every_hook(rules_with(**hooks))


@pytest.mark.parametrize("hook", ["describe", "label_for", "ability_of"])
def test_words_that_are_not_text_are_refused(hook):
    rules = rules_with(**{hook: lambda *_: 7}, forbids=lambda view, action: action == rg.Yield())
    state = rg.position(hands=["2C", "3C"], enemy="JH", rules=rules, memory={"gems": 1})
    with pytest.raises(rg.InvalidSetup, match=f"failed in its {hook} hook.*must be a str"):
        rg.apply(state, rg.Yield()) if hook == "describe" else rg.describe(rg.observe(state, 0))


@pytest.mark.parametrize(
    ("wrong", "nearest"),
    [("on_played", "on_play"), ("on_kill", "on_"), ("on_used", "on_use"), ("on_", "on_")],
)
def test_a_misspelt_hook_is_refused_when_the_class_is_defined(wrong, nearest):
    mixin = type("Mixin", (), {wrong: lambda self, turn: None})
    for bases, members in [((Variant,), vars(mixin)), ((mixin, Variant), {})]:
        with pytest.raises(TypeError, match=f"Typo.{wrong} is not a hook.*hook is {nearest}"):
            type("Typo", bases, {name: members[name] for name in members if name == wrong})


def test_a_value_that_is_not_a_method_is_never_taken_for_a_hook():
    @attrs.frozen
    class Fields(Variant):
        """It does nothing."""

        name = "fields"
        owed = on_fire = 3
        on_water = power = property(lambda self: 1)
        damage: int = 5
        offers: bool = True
        on_play: int = 1
        on_ice: int = 2
        label_for: str = "x"

    rules = rg.Rules(variants=[Fields()])
    plain, varied = (rg.position(hands=["4C"], enemy="JH", rules=r) for r in (rg.RULEBOOK, rules))
    assert rg.legal_actions(varied) == rg.legal_actions(plain)
    assert rg.preview(varied, rg.Play("4C")) == rg.preview(plain, rg.Play("4C"))
    assert variants.label_for(rules, "fields") == "fields"
    assert rg.from_dict(rg.to_dict(rules), rg.Rules) == rules


def define(class_name, name, module="somewhere"):
    return type(class_name, (Variant,), {"name": name, "__module__": module})


def test_a_class_may_be_defined_again_but_two_cannot_share_a_name():
    define("Again", "again")
    rules = rg.Rules(variants=[define("Again", "again")()])
    assert rg.from_dict(rg.to_dict(rules), rg.Rules) == rules
    for other in (("Other", "again"), ("Again", "again", "elsewhere"), ("Trait", "trait")):
        with pytest.raises(rg.InvalidSetup, match="cannot be named"):
            define(*other)


def test_a_class_that_gets_its_name_later_is_found_as_when_cloudpickle_sends_it():
    sent = type("Sent", (Variant,), {})
    sent.name = "sent"
    rules = rg.Rules(variants=[sent()])
    assert rg.from_dict(rg.to_dict(rules), rg.Rules) == rules


def test_a_name_is_short_text():
    with pytest.raises(TypeError, match="with no type"):

        @attrs.frozen
        class Typed(Variant):
            name: str = "typed"

    with pytest.raises(rg.InvalidSetup, match="1 to 100 characters"):
        define("Empty", "")


def test_rules_take_only_named_and_immutable_variants():
    @attrs.frozen
    class Listed(Variant):
        name = "listed"
        cards: list

    @dataclasses.dataclass(frozen=True)
    class Data(Variant):
        name = "data"
        size: int = 1

    class Nameless(Variant):
        pass

    for stack, words in [
        (Mulligan(), "a list of variants, not Mulligan"),
        ({Mulligan()}, "a list of variants, not set"),
        ([Mulligan], r"a Variant, such as Mulligan\(\), not type"),
        ([Nameless()], "Nameless needs a name"),
        ([Listed([])], "each field of Listed must be immutable"),
        ([Data()], "attrs.frozen"),
        ([Mulligan()] * 101, "at most 100"),
        (itertools.repeat(Mulligan()), "at most 100"),
    ]:
        with pytest.raises((TypeError, rg.InvalidSetup), match=words):
            rg.Rules(variants=stack)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Castle(""), "at least one"),
        (lambda: Trait("KS 7H"), "not 7H"),
        (lambda: Trait(armor=-1), "armor must be from 0 to 999"),
        (lambda: Trait(mill="2"), "mill must be an int"),
        (lambda: Trait(immune="cups"), "one of clubs, diamonds, hearts, spades"),
        (lambda: Trait(no_combos=1), "no_combos must be a bool"),
        (lambda: Stronger(health=1000), "from -999 to 999"),
    ],
)
def test_the_ready_made_variants_check_their_fields(make, words):
    with pytest.raises((TypeError, rg.InvalidSetup), match=words):
        make()


def test_calls_that_cannot_follow_a_variant_name_it():
    rules = rg.Rules(variants=[Trait(armor=1)])
    for call in (lambda: rg.Tracker(2, 0, rules=rules), lambda: rg.enemy_after("JS", rules=rules)):
        with pytest.raises(rg.InvalidSetup, match="cannot follow the variant 'trait'"):
            call()
    assert rg.enemy_after("JS", rules=rg.Rules(variants=[Stronger(health=1)])).health == 21


@pytest.mark.parametrize("hook", [hook for hook in NEW_HOOKS if hook != "on_use"])
def test_they_refuse_the_hooks_of_choices_too(hook):
    rules = rules_with(**{hook: getattr(variant(), hook)})
    state = rg.position(hands=["KC"], enemy="KH", castle="", rules=rules, seed=1)
    for call in (lambda: rg.Tracker(2, 0, rules=rules), lambda: analysis.solve(state)):
        with pytest.raises(rg.InvalidSetup, match=f"follow the variant '{rules.variants[0].name}'"):
            call()


@attrs.frozen
class Unsaveable(Variant):
    name = "unsaveable"
    seats: frozenset = frozenset({1})


_rng, _calls = random.Random(0), itertools.count()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("faulty", "words"),
    [
        (variant(damage=lambda *facts: facts[-1] + _rng.randrange(3)), "two results.*code is R2"),
        (variant(forbids=lambda *_: _rng.random() < 0.1), "not repeatable|fails on"),
        (variant(enemy=lambda *_: (20 + next(_calls), 5)), "two deals"),
        (variant(on_play=lambda turn, _: setattr(turn._runner, "discard", 0)), "loses a card.*R2"),
        (
            variant(owed=lambda view, n: n // (view.enemy.card.rank < 13)),
            "ZeroDivision.*code is R2",
        ),
        (variant(accepts_deal=lambda hands: len(hands) < 4), "cannot deal.*seed 3 and 4"),
        (variant(offers=lambda view: [ZAP]), "offers that never end"),
        (zap(lambda turn: turn.owe(0)).variants[0], "do zap.*owe works only"),
        (variant(label_for=lambda key, lang: {}[key], on_turn=lambda t: t.mill(1)), "KeyError"),
        (Unsaveable(), "does not survive saving"),
    ],
)
def test_check_variant_finds_a_fault(faulty, words):
    with pytest.raises(AssertionError, match=f"(?s)'{faulty.name}' .*({words})"):
        testing.check_variant(faulty)
