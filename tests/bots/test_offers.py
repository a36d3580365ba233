"""The bots use what variants offer, and none of them does so without end."""

import random

import pytest

import regicide as rg
from examples.variants import spells
from regicide._kernel.ai.scoring import score_view
from regicide.bots import (
    casual_bot,
    expert_bot,
    master_bot,
    play_out,
    random_bot,
    rate_actions,
    simulate,
)
from regicide.variants import Castle, Trait, Variant
from tests.bots.test_expert_variants import view_of
from tests.kernel.helpers import backend_at

both_bots = pytest.mark.parametrize("bot", [expert_bot, master_bot])


class Switches(Variant):
    """Offers that are free, are always there, and do no good."""

    name = "offers_test_switches"

    def offers(self, view):
        return [rg.Use("nothing"), rg.Use("roll"), rg.Use("switch"), rg.Use("tally")]

    def on_use(self, turn, use):
        number = turn.view.memory.get(use.name, 0)
        if use.name == "roll":
            turn.roll(2)
        elif use.name != "nothing":
            turn.remember(use.name, number + 1 if use.name == "tally" else 1 - number)


class Menu(Variant):
    """A question before each turn, whose other answers only lead back to it."""

    name = "offers_test_menu"

    def on_turn(self, turn):
        turn.remember("page", 1)

    def offers(self, view):
        return map(rg.Use, ["again", "browse", "close"]) if view.memory.get("page") else []

    def forbids(self, view, action):
        return bool(view.memory.get("page")) and not isinstance(action, rg.Use)

    def on_use(self, turn, use):
        page = turn.view.memory["page"]
        turn.remember("page", {"again": page, "browse": 3 - page, "close": 0}[use.name])


class Pass(Variant):
    name = "offers_test_pass"

    def offers(self, view):
        return [rg.Use("pass", seat=seat) for seat in range(view.players) if seat != view.turn]

    def on_use(self, turn, use):
        turn.pass_to(use.seat)


class Pedlar(Variant):
    """Until the next play, a gem buys a charm. Only a charm lets a King be hurt."""

    name = "offers_test_pedlar"

    def offers(self, view):
        is_here = view.memory.get("gem") and not view.table
        return [rg.Use("buy_charm")] if is_here else []

    def on_use(self, turn, use):
        turn.remember("gem", 0)
        turn.remember("charm", 1)

    def on_defeat(self, turn, card, exact):
        turn.remember("gem", 0)

    def damage(self, view, cards, amount):
        return 0 if view.enemy.card.rank is rg.Rank.KING and "charm" not in view.memory else amount


class Lottery(Variant):
    """Once, a die either ends the attack or does nothing."""

    name = "offers_test_lottery"

    def offers(self, view):
        return [] if view.memory.get("drawn") else [rg.Use("lottery")]

    def on_use(self, turn, use):
        turn.remember("drawn", 1)
        if turn.roll(6) == 1:
            turn.change_enemy(attack=-99)


def test_a_useless_offer_never_looks_better_than_the_gamble_that_follows_it():
    position = {"hands": ["2H 3C"], "enemy": "JS", "phase": "discard", "flips_left": 0}
    assert expert_bot(view_of(Switches(), Lottery(), **position), None) == rg.Use("lottery")


@both_bots
def test_it_wins_with_a_spell(bot):
    view = view_of(spells.Fireball(), hands=["2H 3C"], enemy="KS", damage=30, castle="")
    assert bot(view, random.Random(0)) == rg.Use("fireball")
    assert rate_actions(view)[0] == (rg.Use("fireball"), 1)


@both_bots
def test_it_casts_two_spells_in_a_row_to_survive(bot):
    position = {"hands": ["2H 10C"], "enemy": "KH", "castle": "", "damage": 20, "flips_left": 0}
    view = view_of(spells.Barrier(2), spells.Mending(), phase="discard", **position)
    assert bot(view, random.Random(0)) == rg.Use("barrier")


def test_the_expert_keeps_its_spells_while_all_is_well():
    rules = rg.Rules(variants=[spells.Fireball(), spells.Barrier()])
    view = rg.observe(rg.new_game(1, seed=1, rules=rules), 0)
    assert expert_bot(view, None) == rate_actions(view)[0][0] != rg.Use("fireball")
    assert {action for action, _ in rate_actions(view)} == set(rg.legal_actions(view))


def test_the_expert_buys_when_it_is_asked():
    class Stall(spells.Shop):
        name = "offers_test_stall"

        def offers(self, view):
            return [rg.Use("a_way_out"), *super().offers(view)]

    memory = {"gems": 2, "_stock": 1}
    view = view_of(spells.Fireball(0), Stall(), hands=["5D 9S 10C"], enemy="JH", memory=memory)
    assert expert_bot(view, None) == rg.Use("buy_fireball")


@pytest.mark.slow
def test_the_master_buys_what_pays_off_only_later():
    backend_at("compiled", score_view)
    position = {"hands": ["6C 7H 8S 9D 10C 10S 10H"], "castle": "JD QH KD", "memory": {"gem": 1}}
    view = view_of(Pedlar(), enemy="JH", **position)
    assert master_bot(view, random.Random(0)) == rg.Use("buy_charm") != expert_bot(view, None)


@pytest.mark.slow
@pytest.mark.parametrize("variant", [Switches(), Menu(), Pass()], ids=str)
@pytest.mark.parametrize(
    "bot", [random_bot, casual_bot, expert_bot, pytest.param(master_bot, marks=pytest.mark.long)]
)
def test_no_bot_uses_offers_without_end(bot, variant):
    """The game is lost from the start, which is when a bot has most reason to stall."""
    backend_at("compiled", score_view)
    rules = rg.Rules(variants=[variant])
    hands = ["2C 3H 6S", "4D 7H"]
    start = rg.position(hands=hands, enemy="JS", castle="", tavern="", rules=rules, seed=0)
    game = play_out(start, bot, random.Random(0), max_moves=60)
    # An offer counts as a legal action, so under some of these a seat that cannot pay plays on.
    forced = all(isinstance(action, rg.Use) for action in rg.legal_actions(game.state))
    assert game.state.is_over or (forced and not isinstance(variant, Menu)), game.moves[-3:]


@pytest.mark.slow
@pytest.mark.parametrize(
    "variants",
    [[*spells.SHOP_RULES.variants[1:], spells.Fury()], [Trait(armor=1, mill=2, discard=1, rage=1)]],
    ids=["offers", "trait"],
)
def test_the_moves_are_the_same_with_and_without_numba(variants, monkeypatch):
    def moves():
        found = [play_out(start, b, random.Random(0)) for b in (expert_bot, casual_bot)]
        late = found[0].at(len(found[0].moves) - 3).state
        return found, master_bot(rg.observe(late, late.turn), random.Random(0))

    start = rg.new_game(2, seed=1, rules=rg.Rules(variants=[Castle("JC JH QS"), *variants]))
    backend_at("compiled", score_view)
    fast = moves()
    monkeypatch.setenv("REGICIDE_COMPILE", "0")
    assert moves() == fast


@pytest.mark.long
def test_the_expert_wins_most_games_with_spells():
    """A sample. With random use it would win about a quarter. `benchmarks/offers.py` has more."""
    backend_at("compiled", score_view)
    assert simulate(expert_bot, games=12, players=1, rules=spells.RULES, seed="tests").wins >= 8
