"""Warnings and `Preview.certain` under variants, held to a search through every case."""

import random
from collections import Counter
from itertools import takewhile

import attrs
import pytest
from hypothesis import settings

import regicide as rg
from regicide.variants import Castle, Stronger, Trait
from tests.core.test_loses import small_position
from tests.variants import stacks
from tests.variants.making import rules_with, variant


class TooLarge(Exception):
    pass


class Search:
    """Plays every case with a dealer, and gives up well below the limit of `preview`."""

    def __init__(self):
        self.left = 300

    def cases(self, state, action, dealt=()):
        self.left -= 1
        if self.left < 0:
            raise TooLarge
        try:
            yield rg.apply_with_events(state, action, dealer=rg.ScriptedDealer(dealt))
        except rg.NeedCard as need:
            for card in need.request.cards:
                yield from self.cases(state, action, (*dealt, card))

    def can_play_on(self, state, earlier=()):
        """Whether some choices and some luck lead to a win, a card played, or endless moves."""
        legal = rg.legal_actions(state)
        if state.won or state in earlier or {rg.Play, rg.PlayJester} & set(map(type, legal)):
            return True
        if len(earlier) == 20:
            raise TooLarge
        return any(
            rg.Played in map(type, events) or self.can_play_on(after, (*earlier, state))
            for action in legal
            for after, events in self.cases(state, action)
        )


def small_ending(seed):
    """All the states of one view, a few cards from the end, under a random stack of variants."""
    rng = random.Random(seed)
    rules = stacks.random_rules(rng)
    kept = [v for v in rules.variants if not isinstance(v, Castle) and rng.random() < 0.6]
    kept += [Stronger("KH", attack=rng.choice([-20, 0, 5]))]
    health = (rng.choice([1, 3, 8, 30]),) * 3
    rules = attrs.evolve(rules, variants=kept, enemy_health=health, free_yield=False)
    castle = rng.choice(["", "KH", "KH KD"])
    try:
        return small_position(rules, rng, enemy=rng.choice(["KC", "KS"]), castle=castle)
    except rg.InvalidSetup:  # a payment is due, but a variant has taken the attack away
        return small_ending(rng.random())


def numbers_in(events):
    """The damage, the shield and the cards drawn, before the next enemy."""
    before = list(takewhile(lambda event: not isinstance(event, rg.EnemyRevealed), events))
    kinds = (rg.Damaged, rg.Shielded, rg.Drew)
    return tuple(sum(getattr(e, "amount", 1) for e in before if type(e) is kind) for kind in kinds)


@pytest.mark.slow
def test_no_warning_is_false_and_below_the_limit_none_is_missed():
    found = Counter()
    for seed in range(settings().max_examples * 6):
        states = small_ending(seed)
        view = rg.observe(states[0], 0)
        actions = rg.legal_actions(view)
        for action in random.Random(seed).sample(actions, min(len(actions), 3)):
            search = Search()
            try:
                cases = [case for state in states for case in search.cases(state, action)]
                afters = {after for after, _ in cases}
                is_doomed = not any(map(search.can_play_on, afters))
            except TooLarge:
                found["too large"] += 1
                continue
            assert afters == {after for s in states for after, _ in rg.successors(s, action)}, seed
            seen = rg.preview(view, action)
            loses = all(after.is_over and not after.won for after in afters)
            assert (seen.loses, seen.doomed) == (loses, is_doomed), (seed, action)
            if seen.certain and not view.rules._hooks.users["on_turn"]:
                numbers = {numbers_in(events) for _, events in cases}
                assert numbers == {(seen.damage, seen.shield, sum(seen.drawn))}, (seed, action)
            found[seen.loses, seen.doomed] += 1
            found["a kill that loses"] += seen.defeats and seen.loses
            found["uncertain"] += not seen.certain
    assert min(found[True, True], found[False, True], found["uncertain"]) >= 10
    assert found["a kill that loses"] >= 3
    assert found["too large"] < found[False, False] / 5


def test_a_kill_that_leaves_no_card_loses_under_any_variant():
    rules = rg.Rules(variants=[Trait("QS KS", armor=2), Trait("KD", discard=1, no_combos=True)])
    state = rg.position(hands=["AC 3C"], enemy="JS", damage=16, flips_left=0, rules=rules)
    seen = rg.preview(state, rg.Play("AC 3C"))
    assert (seen.defeats, seen.loses) == (True, True)


@pytest.mark.parametrize(("draws", "loses"), [("", True), ("JC", False), ("JH", False)])
def test_one_next_enemy_that_gives_a_card_is_enough_to_save_the_game(draws, loses):
    rules = rules_with(on_reveal=lambda turn: turn.draw(0, int(str(turn.view.enemy.card) == draws)))
    state = rg.position(hands=["KC"], enemy="JS", flips_left=0, rules=rules)
    assert rg.preview(state, rg.Play("KC")).loses == loses


def test_a_play_whose_damage_depends_on_a_milled_card_is_not_certain():
    rules = rules_with(
        on_play=lambda turn, cards: turn.mill(1),
        damage=lambda view, cards, amount: amount - view.rules.value(view.discard),
    )
    options = {"hands": ["9H 10C"], "enemy": "KH", "damage": 33, "castle": "", "rules": rules}
    gamble = rg.preview(rg.position(tavern="AS 2S 5S 6S 7S", **options), rg.Play("9H"))
    assert not gamble.certain
    assert rg.preview(rg.position(tavern="2S 2C 2D", **options), rg.Play("9H")).certain


def test_a_die_makes_only_the_numbers_that_it_changes_uncertain():
    def preview(on_play):
        state = rg.position(hands=["5H KC"], enemy="JS", rules=rules_with(on_play=on_play))
        return rg.preview(state, rg.Play("5H"))

    assert not preview(lambda turn, _: turn.hurt(turn.roll(6))).certain
    assert preview(lambda turn, _: turn.remember("luck", turn.roll(6))).certain


def test_past_the_limit_a_loss_is_missed_and_nothing_is_certain():
    def preview(dice):
        def on_play(turn, cards):
            turn.remember("luck", sum(turn.roll(10) for _ in range(dice)))

        rules = rules_with(on_play=on_play)
        seen = rg.preview(rg.position(hands=["5H"], enemy="JS", flips_left=0, rules=rules), play)
        return seen.loses, seen.certain

    play = rg.Play("5H")
    assert (preview(3), preview(4)) == ((True, True), (False, False))


def test_too_many_guesses_of_a_partners_hand_give_no_warning():
    picky = variant(forbids=lambda view, action: view.turn == 1 and len(view.hand) > 0)
    rules = rg.Rules(variants=[picky], enemy_attack=(0, 0, 0))

    def loses(**piles):
        state = rg.position(hands=["5H", "2C 3C 4C 5C 6C"], enemy="JS", rules=rules, **piles)
        return rg.preview(state, rg.Play("5H")).loses

    assert (loses(tavern=""), loses()) == (True, False)


def test_a_hook_that_only_counts_cards_leaves_a_large_draw_certain():
    rules = rules_with(
        on_play=lambda turn, _: turn.mill(5),
        damage=lambda view, cards, amount: amount + view.tavern_size,
    )
    seen = rg.preview(rg.position(hands=["2H"], enemy="KS", rules=rules), rg.Play("2H"))
    assert (seen.damage, seen.certain) == (2 + 39 - 5, True)
