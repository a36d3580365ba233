"""Huge, endless and NumPy arguments."""

import unicodedata
from itertools import repeat

import pytest

import regicide as rg

CARD = rg.DECK[0]
GAME = rg.Game(rg.new_game(2, seed=1))
ACTION = rg.legal_actions(GAME.state)[0]
HUGE = 10**5000


def position(**options):
    return rg.position(**{"hands": ["2C", "3C"], "enemy": "JS", "seed": 1, **options})


@pytest.mark.parametrize(
    "call",
    [
        lambda: rg.Rules(hand_limits=range(10**10)),
        lambda: rg.Rules(enemy_health=range(10**30)),
        lambda: rg.Rules(combo_limit=HUGE),
        lambda: rg.Rules(no_yield=True, free_yield=True),
        lambda: rg.Rules(companion_limit=14),
        lambda: rg.CardSet(repeat(CARD)),
        lambda: rg.CardSet.from_mask(2**54),
        lambda: rg.CardSet.from_mask(-1),
        lambda: rg.ScriptedDealer(repeat(CARD)),
        lambda: rg.PlayJester("X1", HUGE),
        lambda: rg.redact(repeat(rg.Yielded(0)), 0),
        lambda: rg.enemy_after("JS", repeat("")),
        lambda: position(hands=[repeat(CARD)]),
        lambda: position(hands=repeat("")),
        lambda: position(table=repeat("")),
        lambda: position(yielded=repeat(False)),
        lambda: position(spades=2**53),
        *[lambda n=name: position(**{n: HUGE}) for name in ("spades", "damage", "turn", "seed")],
        lambda: position(flips_left=-HUGE),
        lambda: GAME.at(HUGE),
        lambda: GAME.undo(seat=HUGE),
        lambda: rg.Tracker(2, HUGE),
    ],
)
def test_what_is_past_a_limit_is_refused_in_a_short_message(call):
    with pytest.raises(rg.InvalidSetup) as refused:
        call()
    assert len(str(refused.value)) < 120


def test_a_huge_count_of_moves_is_refused_like_any_huge_number():
    with pytest.raises(rg.InvalidSetup, match="expect must not be such a long number"):
        GAME.play(ACTION, expect=HUGE)


def test_the_largest_position_can_be_played_on_and_read_back():
    state = rg.apply(position(hands=["9S", "3C"], spades=10**15, immune=False), rg.Play("9S"))
    assert (
        rg.from_dict(rg.to_dict(state), rg.State) == rg.from_code(rg.to_code(state)).start == state
    )
    with pytest.raises(rg.FormatError, match="at most 9,007,199,254,740,991"):
        rg.to_dict(rg.PlayJester("X1", 2**53))


def test_a_long_seed_is_refused_before_it_is_normalized(monkeypatch):
    assert len(rg.new_game(seed=unicodedata.normalize("NFD", "ᾂ" * 1000)).seed) == 1000
    data = rg.to_dict(GAME.state) | {"seed": "a" + "\u0301" * 20_000 + "\u0316" * 20_000}
    monkeypatch.setattr("regicide._checks.unicodedata", None)
    with pytest.raises(rg.FormatError, match="at most 1000 characters"):
        rg.from_dict(data, rg.State)


@pytest.mark.parametrize(
    "make",
    [
        lambda n: rg.new_game(n(3), seed=n(7), first=n(2)),
        lambda n: rg.Rules(solo_flips=n(1), companion_limit=n(3), jesters=[n(1)] * 4),
        lambda n: position(damage=n(3), spades=n(4), turn=n(1), flips_left=n(0), seed=n(5)),
        lambda n: rg.observe(GAME.state, n(1)),
        lambda n: rg.PlayJester("X1", n(1)),
        lambda n: rg.Play(rg.CardSet.from_mask(n(100))),
        lambda n: GAME.play(ACTION, seat=n(0), expect=n(0)).at(n(1)).undo(seat=n(0)),
        lambda n: rg.Tracker(n(2), n(1), first=n(1)),
        lambda n: rg.redact([rg.Drew(1, CARD)], n(1)),
        lambda n: rg.from_dict({"combo_limit": n(5)}, rg.Rules),
    ],
)
def test_a_numpy_integer_is_an_int_and_a_bool_is_not(make):
    np = pytest.importorskip("numpy")
    for kind in (np.int64, np.uint8):
        assert make(kind) == make(int)
        assert repr(rg.to_dict(make(kind))) == repr(rg.to_dict(make(int)))
    for kind in (bool, np.bool_):
        with pytest.raises((TypeError, rg.FormatError)):
            make(kind)
    assert rg.Rules(hand_limits=np.array([8, 7, 6, 5])) == rg.RULEBOOK
