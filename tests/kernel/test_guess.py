"""A guess keeps all that a seat knows, and is fair about the rest."""

import random
from collections import Counter

import attrs
import pytest

import regicide as rg
from regicide._kernel.ai.guess import SPECTATOR, guess
from regicide._kernel.bits import count, mix, scale_to
from regicide._kernel.rules.cards import rank_of
from regicide._kernel.rules.position import Position, Seed, pool_of
from regicide._kernel.rules.turn import apply
from regicide._search import Guesser
from regicide._search.bridge import load_state, load_view
from regicide.bots import expert_bot
from regicide.variants import Mulligan, Variant
from tests.kernel.helpers import varied_states


class OneDiamond(Variant):
    name = "guess_test_one_diamond"

    def tavern(self, cards):
        return [card for card in cards if card.suit is not rg.Suit.DIAMONDS or card.rank == 5]


def guessed(position, seat, seed_bits):
    into = Position()
    guess(position, SPECTATOR if seat is None else seat, seed_bits, into)
    return trimmed(into)


def trimmed(position):
    """Without the places of its arrays that mean nothing."""
    return attrs.evolve(
        position,
        pools=position.pools[: position.pool_count],
        tavern_order=position.tavern_order[: count(position.tavern)],
        castle_order=position.castle_order[: count(position.castle)],
    )


def in_the_open(position, seat):
    return (
        [[count(pool & hand) for hand in position.hands] for pool in position.pools],
        [pool_of(position, card) for card in position.tavern_order],
        [rank_of(card) for card in position.castle_order],
        (sum(position.hands) + sum(position.tavern_order), sum(position.castle_order)),
        position.tavern == sum(position.tavern_order),
        seat is not None and position.hands[seat],
    )


def assert_even(counts, kinds):
    """A chi-squared test, with a bound that chance passes about once in 10,000 times."""
    mean = counts.total() / kinds
    assert len(counts) == kinds
    assert sum((n - mean) ** 2 / mean for n in counts.values()) < kinds + 6.5 * kinds**0.5 + 8


def test_it_depends_on_the_view_alone_and_keeps_all_of_it():
    for seed_bits, state in enumerate(varied_states(150)):
        seat = random.Random(seed_bits).choice([*range(state.players), None])
        real = load_state(state)[0]
        made = guessed(real, seat, seed_bits)
        assert made == guessed(load_view(rg.observe(state, seat)), seat, seed_bits)
        assert in_the_open(made, seat) == in_the_open(trimmed(real), seat)


def test_every_arrangement_is_as_likely():
    state = rg.position(
        hands=["2C", "3C", "4C"], discard=rg.DECK[13:40] + rg.DECK[52:], enemy="KC",
        table=[*rg.DECK[:4], *rg.DECK[5:8], "3D"], castle="KD KH",
    )  # fmt: skip
    position = load_view(rg.observe(state, 0))
    made = [guessed(position, 0, seed_bits) for seed_bits in range(2400)]
    assert_even(Counter((*g.hands, *g.tavern_order, *g.castle_order) for g in made), 24 * 2)


def test_each_discard_is_as_likely_to_be_healed():
    state = rg.position(hands=["2H"], enemy="KC", discard="3C 4C 5C 6C 7C", tavern=[])
    position, healed = load_view(rg.observe(state, 0)), Counter()
    for seed_bits in range(1000):
        made = Position()
        guess(position, 0, seed_bits, made)
        apply(made, Seed(), int(rg.CardSet("2H")) << 2)
        healed[tuple(made.tavern_order[:2])] += 1
    assert_even(healed, 20)


def test_a_partner_who_owes_is_guessed_to_have_a_hand_that_can_pay():
    """Of 658,008 hands, four are worth 49. With any other, not a card would be paid."""
    rules = rg.Rules(enemy_attack=(49, 0, 0))
    hands = ["9C 10C 10D 10H 10S", ""]
    view = rg.observe(rg.position(hands=hands, enemy="JC", phase="discard", rules=rules), 1)
    games = Guesser([view], [expert_bot] * 2, "seed", 4).play(view, None, range(4))
    assert [game.cards_paid for game in games] == [5] * 4


def test_guessed_hands_fit_a_variant_that_deals_again():
    """The only Diamond is in some hand. Else most games would begin with none."""
    variants = [Mulligan(), OneDiamond()]
    rules = rg.Rules(hand_limits=(2,) * 4, enemy_attack=(99,) * 3, variants=variants)
    states = (rg.new_game(2, seed=seed, rules=rules) for seed in range(99))
    view = next(rg.observe(s, 0) for s in states if rg.Card("5D") in s.hands[1])
    first = rg.Yield()  # the attack is fatal, so each game is one move long
    games = Guesser([view], [expert_bot] * 2, "seed", 20).play(view, first, range(20))
    assert not any(game.no_diamond for game in games)


@pytest.mark.parametrize("series", [lambda n: mix(7, n), lambda n: mix(n, 7)])
def test_mixing_spreads_numbers_evenly(series):
    assert_even(Counter(scale_to(50, series(n)) for n in range(5000)), 50)


def test_mixing_is_splitmix64():
    assert [mix(0, n) for n in range(2)] == [0xE220A8397B1DCDAF >> 2, 0x6E789E6AA1B965F4 >> 2]
