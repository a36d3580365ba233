"""Cards that a variant shows, moves or sets aside, and those that a campaign carries on."""

import pickle
import random

import attrs
import pytest

import regicide as rg
from regicide.variants import Castle, Mulligan
from tests.variants.making import ZAP, after, events_of, rules_with, variant, zap


def table(act, hands=("2C 3C", "4C"), **facts):
    facts = {"discard": "5D 6D 7D", "table": ["2H 2S", "3S"], "seed": 1, **facts}
    return rg.position(hands=hands, enemy="JH", castle="KS", rules=zap(act), **facts)


def draw_order(state):
    """The Tavern, top first, as the state's seed deals it. A hook with `show` finds that out."""
    data = rg.to_dict(state)
    data["rules"] = rg.to_dict(SHOW_ALL)
    events = events_of(rg.from_dict(data, rg.State), rg.Use("show"))
    return [str(event.card) for event in events if isinstance(event, rg.CardShown)]


SHOW_ALL = rules_with(
    offers=lambda view: [rg.Use("show")], on_use=lambda turn, use: turn.show(99) and None
)


def test_show_returns_the_top_cards_which_stay_there_and_stay_known():
    shown = []
    state = table(lambda turn: shown.extend(turn.show(3)), ["AD 2D KC", "4C"])
    looked, events = rg.apply_with_events(state, ZAP)
    assert rg.redact(events, None)[2:] == tuple(map(rg.CardShown, shown))
    assert looked.tavern[:3] == tuple(map(rg.CardSet, shown))
    assert (
        rg.determinize(rg.observe(looked, None), random.Random(1)).tavern[:3] == looked.tavern[:3]
    )
    for start in (state, looked):
        drawn = [e.card for e in events_of(start, rg.Play("AD 2D")) if isinstance(e, rg.Drew)]
        assert drawn == shown


@pytest.mark.parametrize(("count", "size"), [(-1, 0), (0, 0), (9, 2)])
def test_show_shows_no_more_than_there_is(count, size):
    state = table(lambda turn: turn.remember("n", len(turn.show(count))), tavern="8H 9H")
    assert after(state, ZAP).memory["n"] == size


@pytest.mark.parametrize(
    ("to", "where", "told"),
    [
        (1, lambda state: state.hands[1] - "4C", ("hand", 1)),
        ("discard", lambda state: state.discard - "6D 7D", ("discard", None)),
        ("top", lambda state: state.tavern[0] | state.tavern[1], ("top", None)),
        ("bottom", lambda state: state.tavern[-1] | state.tavern[-2], ("bottom", None)),
    ],
)
def test_move_takes_cards_from_wherever_they_lie(to, where, told):
    cards = rg.CardSet("5D 3S")
    moved, events = rg.apply_with_events(table(lambda turn: turn.move(cards, to)), ZAP)
    assert rg.redact(events, None)[2:] == (rg.CardsMoved(cards, *told),)
    assert where(moved) == cards
    assert where(rg.determinize(rg.observe(moved, 0), random.Random(1))) >= cards
    assert moved.table == (rg.CardSet("2H 2S"),)  # the play that lost its only card has left


@pytest.mark.parametrize("to", ["top", "bottom"])
@pytest.mark.parametrize(
    "cards", ["7D 5D 6D", [rg.Card.parse(c) for c in ("7D", "5D", "6D", "7D")]]
)
def test_cards_lie_in_the_order_given_and_the_others_keep_theirs(to, cards):
    state = table(lambda turn: turn.move(cards, to))
    given, others = ["7D", "5D", "6D"], draw_order(state)
    assert draw_order(after(state, ZAP)) == (given + others if to == "top" else others + given)


@pytest.mark.parametrize("to", ["discard", "bottom", "top"])
def test_taking_a_layer_out_of_the_tavern_keeps_the_order_of_those_around_it(to):
    def act(turn):
        turn.heal(6)
        turn.move("JS", "bottom")
        turn.heal(6)

    taker = variant(on_jester=lambda turn: turn.move("JS", to))
    rules = rg.Rules(variants=[*zap(act).variants, taker])
    state = rg.position(
        hands=["X1 2C"],
        enemy="JH",
        tavern="8H 9H 10H",
        discard=rg.DECK[8:20],
        castle="",
        rules=rules,
    )
    before = after(state, ZAP)
    orders = draw_order(before), draw_order(after(before, "play X1 P1"))
    assert len({tuple(card for card in order if card != "JS") for order in orders}) == 1


def test_a_card_put_under_the_tavern_does_not_make_a_heal_repeat_an_order():
    def act(turn):
        turn.mill(99)
        turn.heal(99)
        turn.move("JS", "bottom")

    state = table(act, discard="")
    assert draw_order(after(state, ZAP))[:-1] != draw_order(state)


def test_cards_that_would_take_a_hand_past_10_stay_where_they_are():
    state = table(lambda turn: turn.move("7D 5D 6D", 0), [rg.DECK[28:36], ""])
    moved, events = rg.apply_with_events(state, ZAP)
    assert (moved.hand_sizes, moved.discard) == ((10, 0), rg.CardSet("6D"))
    assert events[-1] == rg.CardsMoved(rg.CardSet("5D 7D"), "hand", 0)
    assert rg.from_dict(rg.to_dict(moved), rg.State) == moved
    with pytest.raises(rg.InvalidSetup, match="holds 11 cards, and the limit is 10"):
        table(act=None, hands=[rg.DECK[28:39]])


def test_a_card_that_is_not_in_the_game_can_be_brought_in():
    assert after(table(lambda turn: turn.move("QD X2", 1)), ZAP).hands[1] == rg.CardSet("4C QD X2")


def test_a_card_that_was_given_can_be_taken_again_until_chance_hides_it():
    def act(turn):
        turn.move("5D", 1)
        turn.move("5D", "discard")
        turn.heal(9)
        turn.move("5D", "top")  # everyone knows that it is in the layer that was healed

    assert after(table(act), ZAP).tavern[0] == rg.CardSet("5D")


@pytest.mark.parametrize("card", ["2C", "4C", "9C", "JH", "KS"])
@pytest.mark.parametrize("method", ["move", "set_aside", "play"])
def test_no_hook_takes_a_hidden_card_or_an_enemy_and_the_error_tells_no_secret(card, method):
    places = {"move": ["top"], "set_aside": ["bag"], "play": []}[method]
    state = table(lambda turn: getattr(turn, method)(f"5D {card}", *places))
    errors = set()
    for seed in range(8):
        with pytest.raises(rg.InvalidSetup, match=f"cannot take {card}:") as error:
            after(rg.determinize(rg.observe(state, None), random.Random(seed)), ZAP)
        errors.add(str(error.value))
    assert len(errors) == 1


def test_piles_are_public_and_list_only_those_with_cards():
    def act(turn):
        turn.set_aside("5D", "box")
        turn.set_aside("5D 6D", "bag")
        turn.set_aside("7D", "_secret_2")
        turn.set_aside("", "none")

    state, events = rg.apply_with_events(table(act), ZAP)
    assert events[2] == rg.CardsMoved(rg.CardSet("5D"), "box", None)
    for board in (state, rg.observe(state, 1), rg.observe(state, None)):
        assert board.aside == {"bag": rg.CardSet("5D 6D"), "_secret_2": rg.CardSet("7D")}
        assert (board.aside["box"], "box" in board.aside) == (rg.CardSet(), False)
        copies = pickle.loads(pickle.dumps((board.aside, board.memory)))
        assert (copies, hash(copies)) == (
            (board.aside, board.memory),
            hash((board.aside, board.memory)),
        )
        assert copies[0]["box"] == rg.CardSet()
    with pytest.raises(TypeError, match="set_aside"):
        state.aside["bag"] = rg.CardSet()


@pytest.mark.parametrize(
    "name", ["hand", "discard", "top", "bottom", "", "Bag", "2bag", "my bag", "b" * 41, 3]
)
def test_a_pile_needs_a_name_of_its_own(name):
    with pytest.raises(rg.InvalidSetup, match="a pile"):
        after(table(lambda turn: turn.set_aside("5D", name)), ZAP)
    with pytest.raises((rg.InvalidSetup, TypeError), match="a pile"):
        table(None, aside={name: "9D"})


@pytest.mark.parametrize(
    ("to", "words"), [("bag", "use set_aside"), (2, "seat must be"), (None, "seat must be")]
)
def test_move_knows_only_its_own_places(to, words):
    with pytest.raises(rg.InvalidSetup, match=words):
        after(table(lambda turn: turn.move("5D", to)), ZAP)


def test_a_position_takes_piles_whose_cards_are_nowhere_else():
    state = table(None, aside={"bag": "9D", "box": ""})
    assert state.aside == {"bag": rg.CardSet("9D")}
    assert rg.Card.parse("9D") not in state.tavern[0]
    with pytest.raises(rg.InvalidSetup, match="5D is named twice"):
        table(None, aside={"bag": "5D"})
    with pytest.raises(TypeError, match="aside must be"):
        table(None, aside=["9D"])


def test_a_position_takes_only_an_attack_that_its_variants_could_give():
    enemy = table(None, phase="discard", base_attack=12, spades=4, owed=3).enemy
    assert (enemy.base_attack, enemy.attack) == (12, 3)
    for facts in ({"base_attack": 12}, {"owed": 3, "phase": "discard"}):
        with pytest.raises(rg.InvalidSetup, match="no variant of these rules"):
            rg.position(hands=["KC"], enemy="JH", **facts)
    with pytest.raises(rg.InvalidSetup, match="only while it is owed"):
        table(None, owed=3)


def ended():
    """A lost game, with a royal in each place."""
    rules = rules_with(on_turn=lambda turn: None)
    return rg.position(
        hands=["2C", "3C JD"],
        enemy="QH",
        castle="KH KS",
        tavern=["JC", "4C 5C JS"],
        table=["6C"],
        discard="7C JH",
        aside={"bag": "8C QC"},
        memory={"gems": 2},
        yielded=[False, True],
        phase="discard",
        rules=rules,
    )


def test_a_campaign_keeps_the_cards_and_the_memory_and_deals_nothing():
    def never(*_):
        raise AssertionError

    notes = variant(
        tavern=never,
        accepts_deal=never,
        on_reveal=lambda turn: turn.remember("reveal", 1),
        on_turn=lambda turn: turn.remember("turn", 1),
    )
    old = ended()
    new = rg.new_game(2, first=1, rules=rg.Rules(variants=[Castle("KS"), notes]), carry=old)
    assert (new.hands, new.tavern, new.aside, new.pools) == (
        old.hands,
        old.tavern,
        old.aside,
        old.pools,
    )
    assert new.memory == {"gems": 2, "reveal": 1, "turn": 1}
    assert (new.discard, new.table) == (rg.CardSet("6C 7C JH QH KH"), ())
    assert (str(new.enemy.card), new.turn, new.phase, new.yielded) == (
        "KS",
        1,
        "play",
        (False,) * 2,
    )


def test_the_new_castle_takes_its_royals_from_wherever_they_are():
    new = rg.new_game(2, seed=1, carry=ended())
    assert new.castle | new.enemy.card == rg.CardSet(rg.DECK[40:52])
    assert list(map(str, (*new.hands, *new.tavern, new.discard))) == ["2C", "3C", "4C 5C", "6C 7C"]
    assert new.aside == {"bag": rg.CardSet("8C")}
    game = rg.Game(new).play(rg.Play("2C"))
    assert rg.from_code(rg.to_code(game)) == rg.from_dict(rg.to_dict(game), rg.Game) == game


def test_flips_start_afresh_and_the_same_seed_gives_another_order():
    rules = rg.Rules(variants=[Castle("JH"), Mulligan()])
    won = after(rg.position(hands=["KC 2C"], enemy="JH", flips_left=0, rules=rules, seed=1), "KC")
    new = rg.new_game(seed=1, rules=rules, carry=won)
    assert (new.flips_left, new.hands) == (2, (rg.CardSet("2C"),))
    dealt = rg.position(hands=["2C"], enemy="JH", rules=rules, seed=1)
    assert after(new, "flip").hands != after(dealt, "flip").hands


@pytest.mark.parametrize(
    ("players", "carry", "rules", "words"),
    [
        (2, lambda: rg.new_game(2), rg.RULEBOOK, "a game that has ended"),
        (3, ended, rg.RULEBOOK, "players must be 2"),
        (2, lambda: rg.observe(ended(), 0), rg.RULEBOOK, "carry must be a State"),
        (
            2,
            ended,
            attrs.evolve(rg.RULEBOOK, hand_limits=(1,) * 4, variants=[Castle("KS")]),
            "limit",
        ),
    ],
)
def test_a_game_that_cannot_be_carried_on_is_refused(players, carry, rules, words):
    with pytest.raises((rg.InvalidSetup, TypeError), match=words):
        rg.new_game(players, rules=rules, carry=carry())
