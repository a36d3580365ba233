"""Format 4 and R3 codes: offers, dice, piles set aside, and the later fights of a campaign."""

import json
import zlib

import attrs
import pytest
from hypothesis import given

import regicide as rg
from regicide._storage import codes
from regicide.variants import Variant
from tests.helpers import EASY, random_game, seats_of, states_of
from tests.storage.helpers import FORMAT_4, GONE, edited
from tests.storage.kept_variants import Bazaar, Toll, games_with_variants

GAME = rg.load(FORMAT_4 / "game.json")
STATE = json.loads((FORMAT_4 / "state.json").read_bytes())
BAZAAR = rg.Rules(variants=[Bazaar()])
NINE_CARDS = "2C 3C 4C 5C 6C 7C 8C 9C 10C"


class Idle(Variant):
    name = "stored_idle"

    def offers(self, view):
        return [rg.Use("wait")]

    def on_use(self, turn, use):
        pass


def formats(value):
    """The format and the kind of code that a game or a state gets, once both have been read."""
    data, code = json.loads(json.dumps(rg.to_dict(value))), rg.to_code(value)
    assert rg.from_dict(data, type(value)) == value
    assert rg.from_code(code) == (value if isinstance(value, rg.Game) else rg.Game(value))
    return data["format"], code[:2]


def test_what_the_files_of_format_4_mean():
    state = rg.from_dict(STATE, rg.State)
    assert state in states_of(GAME)
    assert state.aside.keys() == {"_omens", "vault"}
    assert max(state.hand_sizes) > 7
    assert state.enemy.attack < state.enemy.base_attack - state.enemy.shield
    assert STATE["gaps"]
    dealt = [move.events for move in GAME.moves if move.dealt]
    assert any(isinstance(event, rg.DieRolled) for events in dealt for event in events)


def test_each_new_fact_alone_needs_the_new_formats():
    plain = rg.to_dict(rg.position(hands=["2C"], enemy="JS", rules=BAZAAR)) | {"heals": 1}
    assert formats(rg.from_dict(plain, rg.State)) == (3, "R2")
    for state in [
        rg.position(hands=["2C"], enemy="JS", aside={"shop": "KH"}, castle=""),
        rg.position(hands=[NINE_CARDS], enemy="JS", rules=BAZAAR),
        rg.position(hands=["2C"], enemy="JS", rules=BAZAAR, phase="discard", owed=1),
        rg.from_dict(plain | {"rolls": 1}, rg.State),
        rg.from_dict(plain | {"gaps": [1]}, rg.State),
    ]:
        assert formats(state) == formats(rg.Game(state)) == (4, "R3")


def test_an_amount_that_the_owed_hook_asks_for_fits_format_3():
    rules = rg.Rules(variants=[Toll()])
    state = rg.position(hands=["KH"], enemy="JS", rules=rules, phase="discard", memory={"tolls": 4})
    assert (state.enemy.attack, formats(state)) == (12, (3, "R2"))


def test_a_game_needs_them_from_the_first_move_that_takes_an_offer():
    game = rg.Game(rg.new_game(2, seed=1, rules=attrs.evolve(EASY, variants=[Idle()])))
    game = game.play(rg.Yield())
    assert formats(game) == (3, "R2")
    game = game.play(rg.Use("wait"))
    assert formats(game) == (4, "R3")
    assert formats(game.state) == (3, "R2")


def test_or_from_the_first_state_that_does():
    class Gamble(Variant):
        name = "stored_gamble"

        def on_play(self, turn, cards):
            turn.hurt(turn.roll(6))

    game = rg.Game(rg.position(hands=["2C KH"], enemy="JS", rules=rg.Rules(variants=[Gamble()])))
    game = game.play(rg.Play("2C"), dealer=lambda request: rg.DECK[4])
    assert (formats(game.start), formats(game)) == ((3, "R2"), (4, "R3"))
    assert rg.to_dict(game)["moves"][0]["dealt"] == [str(rg.DECK[4])]
    assert game.state.enemy.damage == 4 + 5


@given(games_with_variants())
def test_the_next_fight_of_a_campaign_survives(game):
    players, roomy = game.start.players, attrs.evolve(EASY, hand_limits=(10,) * 4)
    if game.state.is_over:
        for rules in (game.start.rules, roomy):
            fight = rg.Game(rg.new_game(players, seed=1, rules=rules, carry=game.state))
            for action in rg.legal_actions(fight.state)[-1:]:
                fight = fight.play(action)
            formats(fight)


def test_a_game_that_is_won_before_its_first_move_survives():
    class Doom(Variant):
        name = "stored_doom"

        def on_reveal(self, turn):
            turn.hurt(99)

    state = rg.new_game(seed=1, rules=rg.Rules(variants=[Doom()]))
    assert (state.won, formats(state)) == (True, (3, "R2"))


def test_every_view_loads_while_only_an_offer_keeps_a_seat_in_the_game():
    state = rg.position(
        hands=["2C", "3C"], tavern="", enemy="KS", phase="discard", rules=BAZAAR,
        memory={"_charges": 1},
    )  # fmt: skip
    assert not state.is_over
    for seat in seats_of(state):
        view = rg.observe(state, seat)
        assert rg.from_dict(rg.to_dict(view), rg.View) == view


def test_the_checksum_is_the_one_that_the_docs_describe():
    text = ""
    for s in states_of(GAME):
        e = s.enemy
        enemy = e and [str(e.card), e.health, e.base_attack, e.attack, e.spades, e.immune]
        cards = [[*map(int, s.hands)], [*map(int, s.tavern)], int(s.castle)]
        cards += [[*map(int, s.table)], int(s.discard)]
        aside = sorted((name, int(pile)) for name, pile in s.aside.items())
        later = [aside, rg.to_dict(s)["rolls"]]
        text += json.dumps([s.turn, s.phase, enemy, *cards, sorted(s.memory.items()), *later])
    assert rg.to_dict(GAME)["checksum"] == zlib.crc32(text.replace(" ", "").encode())


def test_a_variant_that_now_uses_another_pile_is_refused():
    def stashing(pile):
        def on_reveal(self, turn):
            if turn.view.defeated:
                turn.set_aside(turn.show(1), pile)

        return type("Stashing", (Variant,), {"name": "stored_stashing", "on_reveal": on_reveal})()

    game = random_game(2, 3, attrs.evolve(EASY, variants=[stashing("shop")]))
    data, code = rg.to_dict(game), rg.to_code(game)
    stashing("vault")
    for read in (lambda: rg.from_dict(data, rg.Game), lambda: rg.from_code(code)):
        with pytest.raises(rg.FormatError, match="no longer plays as it did"):
            read()


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["aside"], [], "^aside: expected an object"),
        (["aside", "vault"], "7S", "^aside: expected an array"),
        (["aside", "vault"], [], "each pile must have cards"),
        (["aside", "vault"], STATE["hands"][0], "named twice"),
        (["aside", "top"], ["X2"], "cannot be named 'top'"),
        (["aside", "<b>"], ["X2"], "a pile's name"),
        (["rolls"], -1, "rolls must be at least 0"),
        (["gaps"], [1, 1], "^gaps"),
        (["gaps"], [STATE["heals"] + 1], "^gaps"),
        (["enemy", "attack"], -1, "attack must be from 0"),
        (["rules", "variants"], GONE, "the limit is 7"),
    ],
)
def test_a_fault_in_a_state_is_named(path, value, message):
    with pytest.raises(rg.FormatError, match=message):
        rg.from_dict(edited(STATE, path, value), rg.State)


@pytest.mark.parametrize("pile", [["2C"], ["JS"], [], "X1", [7]])
def test_a_code_with_a_right_checksum_but_an_impossible_pile_is_refused(pile, monkeypatch):
    monkeypatch.setattr(codes, "write_cards", lambda cards: pile)
    code = rg.to_code(rg.position(hands=["2C"], enemy="JS", aside={"shop": "X1"}))
    with pytest.raises(rg.FormatError):
        rg.from_code(code)


USE = {"type": "use", "name": "give", "cards": ["7S"], "seat": 1}
MOVED = {"type": "cards_moved", "cards": ["7S"], "to": "hand", "seat": 1}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"type": "used", "seat": 0, "use": USE | {"name": "Give"}}, "^use: a name has 1 to 40"),
        ({"type": "used", "seat": 0, "use": USE | {"seat": 4}}, "use.seat must be from 0 to 3"),
        ({"type": "used", "seat": 0, "use": {"type": "yield"}}, "^use: unknown type 'yield'"),
        (MOVED | {"seat": None}, "^seat: it must be null exactly when"),
        (MOVED | {"to": "top"}, "^seat: it must be null exactly when"),
        (MOVED | {"to": "<b>", "seat": None}, "a pile's name"),
        ({"type": "die_rolled", "number": 7, "sides": 6}, "number must be from 1 to 6"),
        ({"type": "die_rolled", "number": 7, "sides": 55}, "sides must be from 1 to 54"),
    ],
)
def test_a_fault_in_an_event_is_named(data, message):
    with pytest.raises(rg.FormatError, match=message):
        rg.from_dict(data, rg.Event)


def test_a_move_that_was_not_offered_is_refused():
    data = edited(rg.to_dict(GAME), ["moves", 2, "action"], USE)
    with pytest.raises(rg.FormatError, match=r"^move 3: "):
        rg.from_dict(data, rg.Game)


def test_a_stored_preview_may_lack_the_new_keys():
    seen = rg.preview(rg.position(hands=["8S KH"], enemy="JS"), rg.Play("8S"))
    data = rg.to_dict(seen)
    assert data.pop("stopped") == ["spades"]
    old = rg.from_dict(data, rg.Preview)
    assert (old.blocked, old.stopped, old.certain, old.regained) == ("spades", frozenset(), True, 0)


def test_the_shape_of_an_offer():
    assert rg.to_dict(rg.Use("give", "7S", 1)) == USE
    assert rg.to_dict(rg.Use("rest")) == {"type": "use", "name": "rest", "cards": [], "seat": None}
