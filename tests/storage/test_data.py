import json
import random
import subprocess
import sys

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide._storage.records import later_fields
from tests.helpers import EASY, lowest, seats_of, steps
from tests.storage.helpers import (
    FORMAT_1,
    FORMAT_2,
    FORMAT_3,
    FORMAT_4,
    GAME,
    GONE,
    JUNK,
    KINDS,
    SCHEMA,
    edited,
    paths_in,
    validator,
    values_in,
)
from tests.storage.kept_variants import games_with_variants

TRACKER = json.loads((FORMAT_2 / "tracker.json").read_bytes())
STATE = rg.from_dict(json.loads((FORMAT_1 / "state.json").read_text("utf-8")), rg.State)


@pytest.mark.slow
@given(testing.games() | games_with_variants())
def test_every_kind_survives_json(game):
    for name, value in values_in(game):
        data = rg.to_dict(value)
        assert repr(json.loads(json.dumps(data))) == repr(data)  # plain: no tuple, no enum
        assert rg.from_dict(data, KINDS[name]) == rg.from_dict(data, type(value)) == value


def test_the_shape_of_the_data():
    assert rg.to_dict([rg.PlayJester("X1", 1), rg.Discard("7S 3H"), rg.Drew(0, None)]) == [
        {"type": "play_jester", "card": "X1", "next_seat": 1},
        {"type": "discard", "cards": ["3H", "7S"]},
        {"type": "drew", "seat": 0, "card": None},
    ]
    state = rg.new_game(seed=2**64)
    assert (rg.to_dict(state)["seed"], rg.to_dict(state)["format"]) == (str(2**64), 1)
    assert rg.to_dict(rg.observe(state, 0))["legal"] == rg.to_dict(rg.legal_actions(state))
    assert rg.from_dict({"solo_flips": 1}, rg.Rules) == rg.Rules(solo_flips=1)


def test_format_1_still_opens_whole():
    assert rg.to_dict(GAME) == json.loads((FORMAT_1 / "game.json").read_bytes())
    assert rg.to_dict(STATE) == json.loads((FORMAT_1 / "state.json").read_bytes())
    assert (GAME.state.won, GAME.seeded, GAME.start.turn) == (True, False, 2)
    assert STATE in [after for _, _, after in steps(GAME)]


def test_the_other_kinds_of_format_1_still_open_whole():
    kept = json.loads((FORMAT_1 / "values.json").read_bytes())
    assert {row["kind"] for row in kept} == KINDS.keys() - {"game", "state", "tracker"}
    for row in kept:
        assert rg.to_dict(rg.from_dict(row["data"], KINDS[row["kind"]])) == row["data"]


@pytest.mark.parametrize(
    "file",
    sorted(file for folder in (FORMAT_2, FORMAT_3, FORMAT_4) for file in folder.iterdir()),
    ids=lambda file: f"{file.parent.name}/{file.stem}",
)
def test_a_later_format_still_opens_whole(file):
    name, data = file.stem, json.loads(file.read_bytes())
    for row in data if name == "values" else [{"kind": name, "data": data}]:
        assert rg.to_dict(rg.from_dict(row["data"], KINDS[row["kind"]])) == row["data"]


def test_what_the_files_of_format_2_mean():
    game, view = rg.load(FORMAT_2 / "game.json"), rg.from_dict(TRACKER, rg.Tracker).view
    assert game.start.rules == rg.Rules(no_yield=True, companion_limit=10)
    assert view.outcome is game.state.outcome is rg.Outcome.OVERWHELMED
    assert (view.enemy, view.hand) == (game.state.enemy, game.state.hands[0])


@given(testing.games())
def test_later_keys_are_written_only_when_they_are_used(game):
    rules, data = game.start.rules, rg.to_dict(game)
    used = {"no_yield": rules.no_yield, "companion_limit": rules.companion_limit != 13}
    assert data["start"]["rules"].keys() - rg.to_dict(rg.RULEBOOK) == set(filter(used.get, used))
    assert data["format"] == data["start"]["format"] == 1 + any(used.values())
    assert rg.to_dict(rg.RULEBOOK).keys() == set(SCHEMA["$defs"]["rules"]["required"])
    for before, move, _ in steps(game):
        seen = rg.preview(before, move.action)
        later = {
            name
            for name in ("paid", "ends_immunity", "loses", "discarded", "stopped")
            if getattr(seen, name)
        }
        later |= {"doomed"} if seen.doomed != seen.loses else set()
        assert rg.to_dict(seen).keys() == {*SCHEMA["$defs"]["preview"]["required"], *later}


@pytest.mark.parametrize("loses", [False, True])
def test_a_preview_without_doomed_is_doomed_if_it_loses(loses):
    data = rg.to_dict(rg.preview(rg.new_game(2, seed=7), rg.Yield())) | {"loses": loses}
    assert "doomed" not in data
    assert rg.from_dict(data, rg.Preview).doomed is loses
    assert rg.from_dict(data | {"doomed": True}, rg.Preview).doomed


def test_a_guessed_view_stays_one():
    data = rg.to_dict(rg.observe(STATE, 0))
    assert "guessed" not in data
    guessed = rg.from_dict(data | {"guessed": True}, rg.View)
    assert guessed.guessed
    assert rg.to_dict(guessed) == data | {"guessed": True}


def test_a_later_field_has_a_default():
    for kind in (rg.Rules, rg.Preview):
        defaults = [attrs.fields_dict(kind)[name].default for name in later_fields(kind)]
        assert defaults
        assert attrs.NOTHING not in defaults


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["format"], 1, "no format 1 for this kind"),
        (["format"], 5, "newer format"),
        (["seat"], 3, "seat must be from 0 to 2"),
        (["reports", 0], GONE, "^report 1: the cards that the tracker needs were not told"),
        (["reports", 0, "cards"], ["QH"], "^report 1: QH is still in the Castle"),
        (["reports", 1], {"type": "cannot_pay"}, "^report 2: There is nothing to pay"),
        (["reports", 1], {"type": "tel"}, "^report 2: unknown type 'tel'.*'tell'"),
        (["reports"], [{}] * 20_001, "at most 20,000 reports"),
    ],
)
def test_a_fault_in_a_tracker_is_named_with_its_place(path, value, message):
    with pytest.raises(rg.FormatError, match=message):
        rg.from_dict(edited(TRACKER, path, value), rg.Tracker)


@given(testing.games() | games_with_variants(dealers=[None]))
def test_a_loaded_state_plays_on_as_the_original(game):
    half = len(game.moves) // 2
    loaded = rg.Game(rg.from_dict(rg.to_dict(game.at(half).state), rg.State))
    for move in game.moves[half:]:
        loaded = loaded.play(move.action)
    assert (loaded.state, loaded.moves) == (game.state, game.moves[half:])


@pytest.mark.slow
@given(st.integers(1, 4), st.integers(), st.booleans())
def test_a_game_replays_whatever_dealer_made_it(players, seed, has_seed):
    rng = random.Random(seed)
    dealers = [lowest, rg.RandomDealer(random.SystemRandom()), *[None] * has_seed]
    game = rg.Game(rg.new_game(players, rules=EASY, dealer=lowest, seed=seed if has_seed else None))
    while not game.state.is_over:
        game = game.play(rng.choice(rg.legal_actions(game.state)), dealer=rng.choice(dealers))
    loaded = rg.from_dict(rg.to_dict(game), rg.Game)
    assert (loaded, loaded.state, loaded.seeded) == (game, game.state, game.seeded)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["format"], 5, "^format: .*newer format"),
        (["format"], 0, "^format: there is no format 0"),
        (["format"], "1", "^format: expected a whole number, found a string"),
        (["format"], GONE, "'format' is missing"),
        (["moves"], "", "^moves: expected an array"),
        (["moves", 13, "action"], {"type": "flip_jester"}, "^move 14: Only a solo player"),
        (
            ["moves", 13, "action"],
            {"type": "paly"},
            "^move 14: action: unknown type 'paly'.*'play'",
        ),
        (["moves", 13, "action"], {}, "^move 14: action: the key 'type' is missing"),
        (
            ["moves", 13, "action"],
            {"type": "play", "cards": "7S"},
            "^move 14: action.cards: expected an array",
        ),
        (
            ["moves", 13, "action"],
            {"type": "play", "cards": ["7S", "7S"]},
            "^move 14: .*7S is named twice",
        ),
        (["moves", 13, "dealt"], ["KS"] * 30, "^move 14: "),
        (["moves", 13], None, "^move 14: expected an object, found null"),
        (["start", "discard"], ["KS"], "^start: KS is named twice"),
        (["start", "hands", 1, 0], "1X", r"^start.hands\[1\]: '1X' is not a card"),
        (["start", "turn"], True, "^start.turn: expected a whole number, found true or false"),
        (["start", "turn"], 4, "^start: turn must be from 0 to 3"),
        (["start", "phase"], "Play", "^start.phase: unknown phase 'Play'"),
        (["start", "seed"], 7, "^start.seed: expected a string"),
        (["start", "heals"], -1, "^start: heals"),
        (["start", "heals"], 2**53, "too large"),
        (["start", "enemy"], None, "^start: enemy: it is null only"),
        (["start", "enemy", "health"], 1, "^start: enemy.health: it does not agree"),
        (["start", "pools"], [], "^start: pools"),
        (["start", "rules", "overpay"], GONE, "^start.rules: the key 'overpay' is missing"),
        (["start", "rules", "hand_limits"], "8765", "^start.rules.hand_limits: expected an array"),
        (["start", "rules", "combo_limit"], 41, "^start.rules: combo_limit must be from 0 to 40"),
        (["start", "rules", "combo_limt"], 1, "unknown key 'combo_limt'.*'combo_limit'"),
    ],
)
def test_a_fault_is_named_with_its_place(path, value, message):
    with pytest.raises(rg.FormatError, match=message):
        rg.from_dict(edited(rg.to_dict(GAME), path, value), rg.Game)


def test_a_move_that_lacks_its_cards_is_refused():
    number, _ = next((n, m) for n, m in enumerate(GAME.moves) if m.dealt)
    with pytest.raises(rg.FormatError, match=f"^move {number + 1}: it takes a card"):
        rg.from_dict(edited(rg.to_dict(GAME), ["moves", number, "dealt"], []), rg.Game)


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 2)
@given(testing.games() | games_with_variants(), st.randoms(use_true_random=True))
def test_a_mutated_document_is_refused_or_read_as_a_sound_value(game, rng):
    game = game.at(min(len(game.moves), 30))
    by_kind = dict(values_in(game))
    by_kind["tracker"] = rg.Tracker(2, None).tell("JC").play(rg.Play("2C"))
    by_kind["view"] = rg.observe(game.state, rng.choice(seats_of(game.state)))
    for name, value in by_kind.items():
        original = rg.to_dict(value)
        for _ in range(8 if name in ("state", "view") else 2):
            data = original
            for _ in range(rng.randint(1, 2)):
                if paths := list(paths_in(data)):
                    data = edited(data, rng.choice(paths), rng.choice(JUNK))
            try:
                loaded = rg.from_dict(data, KINDS[name])
            except rg.FormatError:
                continue
            assert rg.from_dict(rg.to_dict(loaded), KINDS[name]) == loaded
            validator(name).validate(rg.to_dict(loaded))
            if name in ("state", "view"):
                for action in rg.legal_actions(loaded)[:3]:
                    assert rg.preview(loaded, action).damage >= 0


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_what_is_no_document_is_refused(kind):
    cycle = {}
    cycle["moves"] = [cycle]
    for data in [None, 7, "text", [], object(), {1: 2}, cycle, {"x": [[0] * 2000] * 2000}]:
        with pytest.raises(rg.FormatError):
            rg.from_dict(data, kind)


def test_wrong_types():
    for call in (
        lambda: rg.to_dict("7S"),
        lambda: rg.to_dict(GAME.moves),
        lambda: rg.from_dict({}, dict),
        lambda: rg.save(GAME.state, "never.json"),
        lambda: rg.load(0),
    ):
        with pytest.raises(TypeError):
            call()


def test_importing_the_library_leaves_cattrs_and_every_extra_alone():
    code = "import sys, regicide, regicide.bots; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert {"attrs", "cattrs", "numpy", "rich", "hypothesis"} & set(loaded.split()) == {"attrs"}
    assert "_storage" not in loaded
