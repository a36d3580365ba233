import pickle
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import regicide as rg
from regicide import CardSet, testing
from regicide._core.piles import tavern_order
from tests.helpers import EASY, lowest, random_game, steps
from tests.statistics import assert_uniform


def test_a_dealer_is_asked_in_the_order_of_the_rules():
    asked = []

    def dealer(request):
        asked.append((request.pile, str(request.cards), request.seat))
        return min(request.cards)

    state = rg.position(
        hands=["3S", "AH 2D"], enemy="JS", damage=19, turn=1, tavern="9C", discard="4C 5C 6C 7C",
        castle="QS KS",
    )  # fmt: skip
    rg.apply(state, rg.Play("AH 2D"), dealer=dealer)
    assert asked == [
        ("discard", "4C 5C 6C 7C", None),
        ("discard", "5C 6C 7C", None),
        ("discard", "6C 7C", None),
        ("tavern", "9C", 1),
        ("tavern", "4C 5C 6C", 0),
        ("tavern", "5C 6C", 1),
        ("castle", "QS", None),
    ]
    asked.clear()
    state = rg.new_game(2, first=1, dealer=dealer)
    assert [(pile, seat) for pile, _, seat in asked] == [
        ("castle", None),
        *[("tavern", 0), ("tavern", 1)] * 7,
    ]
    assert state.seed is None
    assert rg.new_game(dealer=lowest, seed=3).seed == "3"


def test_hearts_that_take_the_whole_pile_ask_nothing():
    state = rg.position(hands=["2H 10S"], enemy="JS", tavern=[], discard="3C 4C")
    after = rg.apply(state, rg.Play("2H"), dealer=rg.ScriptedDealer(""))
    assert after.tavern == (CardSet("3C 4C"),)


def test_a_program_can_ask_its_user_card_by_card():
    answers = []
    while True:
        try:
            state = rg.new_game(dealer=rg.ScriptedDealer(answers))
            break
        except rg.NeedCard as need:
            answers.append(max(need.request.cards))
    assert (len(answers), str(state.enemy.card)) == (9, "JS")

    with pytest.raises(rg.NeedCard, match="from the tavern pile for P1") as need:
        rg.apply(state, rg.Play("9D"))
    twin = pickle.loads(pickle.dumps(need.value))
    assert (twin.request, str(twin)) == (need.value.request, str(need.value))
    assert twin.request.cards == state.tavern[0]


@pytest.mark.parametrize("answer", [rg.Card.parse("KS"), "2C", None])
def test_a_wrong_answer_is_refused_without_listing_the_pile(answer):
    with pytest.raises(
        rg.DealError,
        match=r"KS cannot come from the castle pile|with a Card, not " + type(answer).__name__,
    ) as error:
        rg.new_game(dealer=lambda _: answer)
    assert "JC" not in str(error.value)


def test_a_script_keeps_a_card_that_did_not_fit():
    dealer = rg.ScriptedDealer("JC 2C 2C 3C")
    with pytest.raises(rg.DealError, match="2C cannot come"):
        rg.new_game(dealer=dealer)
    assert dealer.remaining == (rg.Card.parse("2C"), rg.Card.parse("3C"))
    assert repr(dealer) == "ScriptedDealer('2C 3C')"


@given(st.randoms())
def test_any_generator_deals(rng):
    for dealer in (rg.RandomDealer(rng), rg.RandomDealer(random.SystemRandom())):
        assert rg.new_game(4, dealer=dealer).hand_sizes == (5, 5, 5, 5)
        assert repr(dealer).startswith("RandomDealer(")


def test_a_generator_that_reaches_1_deals_the_last_card():
    rng = random.Random()
    rng.random = lambda: 1.0
    assert rg.new_game(dealer=rg.RandomDealer(rng)) == rg.new_game(dealer=lambda r: max(r.cards))


@given(testing.games())
def test_events_change_nothing(game):
    for before, move, after in steps(game):
        assert rg.apply(before, move.action) == after


def test_one_seed_gives_one_castle_and_one_first_tavern_whatever_is_played():
    def order(choices):
        rng, game = random.Random(choices), rg.Game(rg.new_game(2, seed="daily", rules=EASY))
        while not game.state.is_over:
            game = game.play(rng.choice(rg.legal_actions(game.state)))
        events = [event for move in game.moves for event in move.events]
        drawn = [event.card for event in events if isinstance(event, rg.Drew)]
        enemies = [event.card for event in events if isinstance(event, rg.EnemyRevealed)]
        return enemies, [card for card in drawn if card.rank < rg.Rank.JACK][:26]

    runs = [order(choices) for choices in range(30)]
    for sequences in zip(*runs, strict=True):
        longest = max(sequences, key=len)
        assert len(longest) >= 11
        assert all(sequence == longest[: len(sequence)] for sequence in sequences)


@pytest.mark.parametrize("seeded", [True, False])
def test_deals_are_uniform(seeded):
    dealer = None if seeded else rg.RandomDealer(random.Random(0))
    states = [rg.new_game(2, seed=seed, dealer=dealer) for seed in range(2000)]
    assert_uniform(Counter(state.enemy.card for state in states), 4)
    for seat in (0, 1):
        assert_uniform(Counter(card for state in states for card in state.hands[seat]), 40)


def test_heals_are_uniform_in_their_cards_and_their_order():
    seen = Counter()
    for seed in range(3000):
        state = rg.position(
            hands=["AD 2H"], enemy="JS", tavern=[], discard="3C 4C 5C 6C 7C", seed=seed
        )
        _, events = rg.apply_with_events(state, rg.Play("AD 2H"))
        seen[tuple(event.card for event in events if isinstance(event, rg.Drew))] += 1
    assert_uniform(seen, 5 * 4 * 3)


def test_a_layer_that_recurs_is_dealt_afresh():
    rules = rg.Rules(hand_limits=(3, 2, 2, 2), enemy_attack=(0, 0, 0))
    seen = Counter()
    for seed in range(600):
        state = rg.position(
            hands=["AD 9H"], enemy="JS", tavern=[], discard="3C 4C 5C", seed=seed, rules=rules
        )
        after, events = rg.apply_with_events(state, rg.Play("AD 9H"))
        # The same position again, but for its count of heals.
        again = rg.from_dict({**rg.to_dict(state), "heals": rg.to_dict(after)["heals"]}, rg.State)
        seen[events, rg.apply_with_events(again, rg.Play("AD 9H"))[1]] += 1
    assert_uniform(seen, 6 * 6)


def test_a_dealer_leaves_the_seed_to_go_on():
    game = random_game(2, 5, EASY, dealer=lowest)
    assert game.state.seed == "5"
    assert game != random_game(2, 5, EASY)


def test_the_order_that_the_kernel_is_given_is_the_order_of_the_draws():
    state = rg.position(
        hands=["3H 10D"],
        enemy="JS",
        spades=10,
        immune=False,
        tavern=["2C", "4C 5C"],
        discard="6C 7C 8C 9C",
        seed=1,
    )
    state = rg.apply(state, rg.Play("3H"))
    _, events = rg.apply_with_events(state, rg.Play("10D"))
    drawn = [event.card for event in events if isinstance(event, rg.Drew)]
    assert drawn == [rg.DECK[index] for index in tavern_order(state)]
    assert len(drawn) == 6
