import attrs
import pytest

import regicide as rg
from regicide import CardSet


def test_the_presets():
    assert attrs.astuple(rg.RULEBOOK) == (
        *((8, 7, 6, 5), (0, 0, 1, 2), 2, (20, 30, 40), (10, 15, 20)),
        *(10, 1, False, False, False, False, 13, ()),
    )
    changed = attrs.evolve(rg.RULEBOOK, companion_value=0, free_yield=True, solo_flips=0)
    assert changed == rg.SIMPLIFIED
    values = [rg.RULEBOOK.value(card) for card in rg.DECK[::4]]
    assert values == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 15, 20, 0]
    assert rg.SIMPLIFIED.value("AS") == 0


@pytest.mark.parametrize(
    ("field", "count", "low", "high"),
    [
        ("hand_limits", 4, 1, 10),
        ("jesters", 4, 0, 2),
        ("enemy_health", 3, 1, 999),
        ("enemy_attack", 3, 0, 999),
        ("solo_flips", None, 0, 9),
        ("combo_limit", None, 0, 40),
        ("companion_value", None, 0, 1),
    ],
)
def test_rules_are_held_to_their_limits(field, count, low, high):
    def rules(number):
        return rg.Rules(**{field: [low] * (count - 1) + [number] if count else number})

    assert len({rules(low), rules(high)}) == 2
    for number in (low - 1, high + 1):
        with pytest.raises(
            rg.InvalidSetup, match=f"{field} must be from {low} to {high}, not {number}"
        ):
            rules(number)
    for wrong in (True, 1.0, "1", None):
        with pytest.raises(TypeError, match=field):
            rules(wrong)
    if count:
        with pytest.raises(rg.InvalidSetup, match=f"{field} must be {count} numbers.*not 2"):
            rg.Rules(**{field: (low, low)})


@pytest.mark.parametrize(
    ("players", "hand", "tavern"), [(1, 8, 32), (2, 7, 26), (3, 6, 23), (4, 5, 22)]
)
def test_a_new_game(players, hand, tavern):
    state = rg.new_game(players, first=players - 1)
    assert (state.hand_sizes, state.tavern_size) == ((hand,) * players, tavern)
    assert (state.turn, state.phase, state.defeated) == (players - 1, rg.Phase.PLAY, 0)
    assert (state.enemy.card.rank, state.flips_left) == (rg.Rank.JACK, 2 * (players == 1))
    assert (state.is_over, state.won, state.outcome, state.medal) == (False, False, None, None)
    assert len(state.seed) == 32
    assert state.seed != rg.new_game().seed


def test_defaults_of_new_game():
    assert rg.new_game(seed=7) == rg.new_game(1, seed="7", rules=rg.RULEBOOK, first=0)
    assert rg.new_game(seed="a\u00f1o") == rg.new_game(seed="an\u0303o")
    assert rg.new_game(seed="x" * 1000).seed == "x" * 1000
    assert rg.new_game(seed=10**999).seed == str(10**999)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 0}, "players must be from 1 to 4, not 0"),
        ({"players": 5}, "not 5"),
        ({"players": 10**5000}, "such a long number"),
        ({"players": 2, "first": 2}, "first must be from 0 to 1"),
        ({"first": -1}, "first must be 0, not -1"),
        ({"seed": "x" * 1001}, "at most 1000 characters"),
        ({"seed": 10**5000}, "at most 1000 characters"),
        ({"seed": "\ud800"}, "valid Unicode text$"),
    ],
    ids=lambda value: "",
)
def test_new_game_refuses(arguments, message):
    with pytest.raises(rg.InvalidSetup, match=message):
        rg.new_game(**arguments)


def test_a_position_fills_in_what_is_left_out():
    state = rg.position(hands=["2C JD", "X2", "KS"], enemy="QH", discard="3C QC", table="4C 4D")
    assert state.castle == CardSet("QD QS KC KD KH")
    assert state.tavern == (CardSet(rg.DECK[:40]) - "2C 3C 4C 4D" | "X1",)
    assert (state.table, state.defeated, state.yielded) == ((CardSet("4C 4D"),), 6, (False,) * 3)
    assert [(pool.in_hands, pool.in_tavern) for pool in state.pools] == [((2, 1, 1), 37)]
    assert attrs.astuple(state.enemy)[1:] == (30, 15, 0, 0, True, 30, 0, 15)
    assert len(state.seed) == 32


def test_a_position_takes_layers():
    def tavern(layers):
        return [str(layer) for layer in rg.position(hands=["2C"], enemy="JS", tavern=layers).tavern]

    assert tavern(["9C", "", "3C 4C"]) == ["9C", "3C 4C"]
    assert tavern("3C 4C") == tavern(CardSet("3C 4C")) == tavern({"3C", "4C"}) == ["3C 4C"]
    assert tavern("") == tavern([]) == []
    assert rg.position(hands=["JC"], enemy="JS", discard=rg.DECK[:40]).tavern == ()
    state = rg.position(hands=["2C", "AD"], enemy="JS", tavern=["9C", "3C"])
    assert [str(pool.cards) for pool in state.pools] == ["9C", "3C", "AD 2C"]
    assert rg.position(hands=[""], enemy="JS", tavern=[]).pools == ()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hands": ["2C 2C"]}, "2C is named twice"),
        ({"hands": ["2C", "2C"]}, "2C is named twice"),
        *[({place: "2C"}, "2C is named twice") for place in ("table", "tavern", "discard")],
        ({"castle": "JS"}, "JS is named twice"),
        ({"hands": ["2C", rg.DECK[8:16]]}, "P2 holds 8 cards, and the limit is 7"),
        ({"hands": []}, "number of hands must be from 1 to 4, not 0"),
        ({"hands": [""] * 5}, "not 5"),
        ({"enemy": "10S"}, "Jack, Queen or King, not 10S"),
        ({"enemy": "X1"}, "not X1"),
        ({"castle": "QS X1"}, "Castle holds only.*not X1"),
        ({"enemy": "QS", "castle": "JH KH"}, "JH cannot be in the Castle"),
        ({"damage": -1}, "from 0 to 19, not -1"),
        ({"damage": 20}, "damage to JS, whose health is 20"),
        ({"spades": -1}, "^spades must not be negative"),
        ({"turn": 1}, "turn must be 0"),
        ({"turn": -1}, "turn must be 0"),
        ({"phase": "discard", "enemy": "JH", "spades": 10}, "attack is 0$"),
        ({"phase": rg.Phase.OVER}, "not 'over': one that is lost is finished for you"),
        ({"phase": "pay"}, "not 'pay'$"),
        ({"flips_left": 3}, "flips_left must be from 0 to 2"),
        ({"flips_left": -1}, "flips_left must be from 0 to 2"),
        ({"hands": ["2C", "3C"], "flips_left": 1}, "flips_left must be 0"),
        ({"yielded": [True, False]}, "one bool a seat: 1, not 2"),
    ],
)
def test_an_impossible_position_is_refused(arguments, message):
    with pytest.raises(rg.InvalidSetup, match=message):
        rg.position(**{"hands": ["2C"], "enemy": "JS", **arguments})


def test_a_lost_position_comes_back_finished():
    assert rg.position(hands=["2C", ""], enemy="JS", phase="discard").outcome == "overwhelmed"
    assert rg.position(hands=[""], enemy="JS", flips_left=0).outcome == "stuck"


@pytest.mark.parametrize(
    ("flips", "left", "medal"),
    [(2, 2, "gold"), (2, 1, "silver"), (2, 0, "bronze"), (5, 1, "bronze"), (0, 0, "gold")],
)
def test_medals(flips, left, medal):
    rules = rg.Rules(solo_flips=flips)
    state = rg.position(hands=["KC"], enemy="KS", castle="", flips_left=left, rules=rules)
    assert state.medal is None
    assert rg.apply(state, rg.Play("KC")).medal == medal


def test_a_team_wins_no_medal():
    won = rg.apply(rg.position(hands=["KC", ""], enemy="KS", castle=""), rg.Play("KC"))
    assert (won.won, won.medal, won.enemy, won.phase) == (True, None, None, rg.Phase.OVER)
    assert (
        repr(won)
        == "<State turn=0 phase=over outcome=won defeated=12 tavern_size=41 hands=['', '']>"
    )


def test_a_repr_tells_of_the_fight():
    state = rg.position(hands=["2C"], enemy="QH", damage=4, spades=3)
    for value in (state, rg.observe(state, 0)):
        assert "enemy=QH health=26 attack=12" in repr(value)


def test_two_ways_to_one_position_give_equal_states():
    """Though the hand's pool, without its highest card, changes places with the Tavern's."""
    start = rg.position(hands=["2C 9C"], enemy="JS", tavern="5H", seed=0)
    given = rg.position(
        hands=["2C"], enemy="JS", damage=18, table=["9C"], tavern="5H", phase="discard", seed=0
    )
    assert rg.apply(start, rg.Play("9C")) == given
