import enum
import json
import os
import re
import shutil
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, Literal, NewType

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide._storage import codes, digits
from regicide.variants import Castle, Mulligan, Trait, Variant
from tests.helpers import EASY, lacking, lowest, random_game, run, seats_of, states_of
from tests.storage.helpers import FORMAT_3, GONE, JUNK, edited, paths_in
from tests.storage.kept_variants import SEVEN, Ban, Fields, Toll

GAME = rg.load(FORMAT_3 / "game.json")
GAMES_OF_1_2 = json.loads((FORMAT_3.parent / "games_1_2.json").read_bytes())
Size = enum.Enum("Size", "SMALL LARGE")


def holder(annotation, **options):
    """A variant with one field. Each call defines the class again."""

    @attrs.frozen
    class Holder(Variant):
        name = "stored_holder"
        value: annotation = attrs.field(**options)

    return Holder


def stored(variant):
    return rg.to_dict(rg.Rules(variants=[variant]))["variants"][0]


def loaded(data):
    return rg.from_dict({"variants": [json.loads(json.dumps(data))]}, rg.Rules).variants[0]


def test_a_variant_is_its_name_and_its_fields():
    assert stored(Mulligan()) == {"name": "mulligan"}
    assert stored(Toll()) == {"name": "kept_toll", "suit": "clubs"}
    assert stored(Castle("KS JH")) == {"name": "castle", "cards": ["JH", "KS"]}
    assert loaded({"name": "trait", "enemies": "KS KH", "armor": 2.0}) == Trait("KS KH", armor=2)


@pytest.mark.parametrize(
    ("annotation", "value", "data"),
    [
        (float, 2, 2),
        (float | None, 0.5, 0.5),
        (str, "7S", "7S"),
        (rg.Card, SEVEN, "7S"),
        (rg.Rank, rg.Rank.KING, 13),
        (Size, Size.LARGE, 2),
        (Literal["a", "b"], "b", "b"),
        (rg.Card | rg.CardSet, rg.CardSet("7S"), ["7S"]),
        (rg.Card | str, "7S", "7S"),
        (rg.Card | str, SEVEN, {"card": "7S"}),
        (rg.Cards, rg.CardSet("7S"), {"cards": ["7S"]}),
        (Sequence[rg.Card], (SEVEN, SEVEN), ["7S", "7S"]),
        (tuple[tuple[rg.Suit, int], ...], ((rg.Suit.CLUBS, 1),), [["clubs", 1]]),
        ("tuple[rg.Card, ...]", (SEVEN,), ["7S"]),
        ("NotImported", SEVEN, {"card": "7S"}),
        ("'Card' | None", SEVEN, {"card": "7S"}),  # only a type checker can work this out
        ("Optional[Card]", SEVEN, "7S"),  # as if these were imported only for type checkers
        (NewType("Relic", rg.Card) | None, SEVEN, "7S"),
        (Final[rg.Card], SEVEN, "7S"),
        (Any, rg.Suit.CLUBS, {"suit": "clubs"}),
    ],
)
def test_a_field_is_labelled_only_if_its_annotation_does_not_say_what_it_is(
    annotation, value, data
):
    variant = holder(annotation)(value)
    assert stored(variant) == {"name": "stored_holder", "value": data}
    assert repr(loaded(stored(variant))) == repr(variant)


ALIASES = """
import attrs, regicide as rg
from regicide.variants import Variant

type Number = int
type Early = Later | None
type Later = rg.Card
type Tree = rg.Card | tuple[Tree, ...]
type Swapped[A, B] = tuple[B, A]

@attrs.frozen
class Aliased(Variant):
    name = "aliased"
    number: Number
    early: Early
    tree: Tree
    pair: Swapped[int, rg.Card]
    plain: int

seven = rg.Card.parse("7S")
rules = rg.Rules(variants=[Aliased(2, seven, ((seven,),), (seven, 1), 3)])
[data] = rg.to_dict(rules)["variants"]
assert list(data.values()) == ["aliased", 2, "7S", [["7S"]], ["7S", 1], 3], data
assert rg.from_dict({"variants": [data]}, rg.Rules) == rules
for key in list(data)[1:]:
    try:
        rg.from_dict({"variants": [data | {key: True}]}, rg.Rules)
    except rg.FormatError as error:
        print(error)
"""


@pytest.mark.parametrize("future", ["", "from __future__ import annotations"])
def test_a_type_alias_is_checked_as_the_type_that_it_names(future, monkeypatch):
    """The statement needs Python 3.12. The library and what it imports run on any release."""
    python = sys.executable if sys.version_info >= (3, 12) else "python3.13"
    if not shutil.which(python) or run(python, "-V").returncode:
        lacking("python3.13 is not on the PATH")
    folders = [str(Path(package.__file__).parents[1]) for package in (rg, attrs)]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(folders))
    done = run(python, "-c", future + ALIASES)
    refused = re.findall(r"(\w+): expected", done.stdout)
    assert refused == ["number", "early", "tree", "pair", "plain"], done.stderr


def test_an_annotation_that_cannot_be_understood_leaves_the_other_fields_checked():
    @attrs.frozen
    class Partly(Variant):
        name = "stored_partly"
        unknown: "NotImported" = None  # noqa: F821
        size: "int" = 1

    assert loaded({"name": "stored_partly", "unknown": "a", "size": 2}) == Partly("a", 2)
    with pytest.raises(rg.FormatError, match="size: expected a whole number"):
        loaded({"name": "stored_partly", "size": "2"})


@given(
    st.recursive(
        st.one_of(
            st.none(), st.booleans(), st.integers(-(2**53) + 1, 2**53 - 1), st.text(max_size=3),
            st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(rg.Suit),
            testing.cards(), st.sets(testing.cards(), max_size=3).map(rg.CardSet),
        ),
        lambda items: st.lists(items, max_size=3).map(tuple),
        max_leaves=6,
    )
)  # fmt: skip
def test_any_field_comes_back_with_its_type(value):
    variant = holder(object)(value)
    state = rg.new_game(seed=1, rules=rg.Rules(variants=[variant]))
    assert repr(loaded(stored(variant))) == repr(variant)
    assert repr(rg.from_code(rg.to_code(state)).start.rules.variants[0]) == repr(variant)


@pytest.mark.parametrize(
    ("annotation", "options", "value", "message"),
    [
        (object, {}, len, "must be a finite number.*not <built-in"),
        (float, {}, float("inf"), "must be a finite number"),
        (int, {}, 2**53, "at most 9,007"),
        (int, {}, None, "value: expected a whole number, found null"),
        (tuple, {}, ((((((((((),),),),),),),),),), "at most 8 levels"),
        (int, {"converter": lambda number: 2 * number}, 1, "would not come back"),
    ],
)
def test_a_variant_that_would_not_load_is_not_saved(annotation, options, value, message, tmp_path):
    game = rg.Game(rg.new_game(rules=rg.Rules(variants=[holder(annotation, **options)(value)])))
    for write in (rg.to_dict, rg.to_code, lambda game: rg.save(game, tmp_path / "game.json")):
        with pytest.raises(rg.FormatError, match=f"'stored_holder' cannot be saved: .*{message}"):
            write(game)
    assert not list(tmp_path.iterdir())


def test_a_field_cannot_take_the_place_of_the_name():
    with pytest.raises(rg.FormatError, match="no field may be called 'name'"):
        stored(holder(str, alias="name")("trait"))


def test_the_deepest_field_survives_a_file(tmp_path):
    value = rg.CardSet("7S")
    for _ in range(8):
        value = (value,)
    game = rg.Game(rg.new_game(rules=rg.Rules(variants=[holder(object)(value)])))
    rg.save(game, tmp_path / "game.json")
    assert rg.load(tmp_path / "game.json") == game


def forged_code(text):
    out = digits.Writer(2)
    packer = zlib.compressobj(wbits=-15, zdict=codes._COMMON_TEXT)
    out.data(packer.compress(text.encode()) + packer.flush())
    return out.text()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("trait", r"^variants\[0\]: expected an object"),
        ({}, "'name' is missing"),
        ({"name": ["trait"]}, "expected a string"),
        ({"name": "thorn\x1b[2J"}, r"the variant 'thorn\\x1b\[2J' is missing"),
        ({"name": "tabnanny.check"}, "'tabnanny.check' is missing"),
        ({"name": "Trait"}, "'Trait' is missing: write 'trait' if you meant"),
        ({"name": "KeptToll"}, "write 'kept_toll' if you meant"),
        ({"name": "castle"}, "'cards' is missing"),
        ({"name": "castle", "cards": ["2C"]}, "only Jacks, Queens and Kings"),
        ({"name": "castle", "cards": 7}, "cards: expected an array"),
        ({"name": "trait", "armour": 1}, "unknown key 'armour'.*'armor'"),
        ({"name": "stronger", "x": 1}, "'x'; the known ones are enemies, health, attack$"),
        ({"name": "mulligan", "x": 1}, "'x'; there are none$"),
        ({"name": "trait", "solo_flips": 1}, r"'solo_flips' is a key of the rules.*above the"),
        ({"name": "trait", "__class__": 1}, "unknown key"),
        ({"name": "trait", "armor": "1"}, "armor: expected a whole number, found a string"),
        ({"name": "trait", "armor": True}, "armor: expected a whole number"),
        ({"name": "trait", "armor": 1000}, "armor must be from 0 to 999"),
        ({"name": "trait", "immune": "spade"}, "immune: unknown suit 'spade'.*'spades'"),
        ({"name": "kept_fields", "text": {"card": "7S"}}, "text: expected a string"),
        ({"name": "kept_fields", "numbers": [1]}, "expected 4 items, found 1"),
        ({"name": "kept_fields", "anything": {"eval": "1"}}, "must have one key"),
        ({"name": "kept_fields", "anything": float("nan")}, "must be finite"),
        ({"name": "stored_holder", "value": 0}, r"refuses its fields \(division by zero"),
    ],
)
def test_a_fault_in_a_variant_is_named(data, message):
    holder(int, converter=lambda number: 1 / number)
    with pytest.raises(rg.FormatError, match=message):
        rg.from_dict({"variants": [data]}, rg.Rules)
    with pytest.raises(rg.FormatError, match=message):
        rg.from_code(forged_code(json.dumps({"variants": [data]})))
    assert "tabnanny" not in sys.modules


def test_any_junk_in_a_variant_is_refused_or_can_be_saved_again():
    data = rg.to_dict(rg.Rules(variants=[Fields(), Trait()]))["variants"]
    for path in paths_in(data):
        for junk in JUNK:
            try:
                rules = rg.from_dict({"variants": edited(data, path, junk)}, rg.Rules)
            except rg.FormatError:
                continue
            assert rg.from_dict(rg.to_dict(rules), rg.Rules) == rules


def test_limits():
    with pytest.raises(rg.FormatError, match=r"^variants: it may have at most 100 items"):
        rg.from_dict({"variants": [None] * 101}, rg.Rules)
    for text in ("[" * 100_000, '{"variants":' + " " * 6_000_000 + "[]}"):
        with pytest.raises(rg.FormatError, match="damaged"):
            rg.from_code(forged_code(text))
    long_text = "".join(f"{zlib.crc32(str(n).encode()):x}" for n in range(12_000))
    with pytest.raises(rg.FormatError, match="at most 50,000 characters"):
        rg.to_code(rg.new_game(rules=rg.Rules(variants=[Fields(text=long_text)])))


def test_a_missing_variant_is_named_in_each_language():
    data = edited(rg.to_dict(GAME), ["start", "rules", "variants", 0, "name"], "thorns")
    with pytest.raises(rg.FormatError) as refused:
        rg.from_dict(data, rg.Game)
    assert refused.value.missing_variant == "thorns"
    said = {rg.describe(refused.value, lang=lang) for lang in ("en", "es", "fr", "zh")}
    assert len(said) == 4
    assert all("thorns" in sentence for sentence in said)


def redefined(**hooks):
    return type("Changing", (Variant,), {"name": "stored_changing", **hooks})()


@pytest.mark.parametrize(
    "hooks",
    [
        {"damage": lambda self, view, cards, amount: amount + 1},
        {"owed": lambda self, view, amount: amount + 5},
        {"forbids": lambda self, view, action: isinstance(action, rg.Play)},
        {"on_attack": lambda self, turn: turn.remember("seen", 1)},
        {"on_play": lambda self, turn, cards: turn.mill(1)},
        {"enemy": lambda self, card, health, attack: (health + 1, attack)},
        {"power": lambda self, view, suit, amount: 1 / 0},
    ],
    ids=lambda hooks: next(iter(hooks)),
)
def test_a_variant_whose_code_has_changed_is_refused(hooks):
    game = random_game(2, 3, attrs.evolve(EASY, variants=[redefined()]))
    data, code = rg.to_dict(game), rg.to_code(game)
    redefined(describe=lambda self, lang="en": "The same rule, in other words.")
    assert rg.from_dict(data, rg.Game).moves == rg.from_code(code).moves == game.moves
    redefined(**hooks)
    for read in (lambda: rg.from_dict(data, rg.Game), lambda: rg.from_code(code)):
        with pytest.raises(rg.FormatError, match=r"the code of .* variant.* changed"):
            read()


def test_a_change_is_noticed_even_if_the_game_ends_in_the_same_state():
    rules = rg.Rules(enemy_attack=(0, 0, 0), variants=[redefined()])
    game = rg.Game(rg.position(hands=["9S 10C 2D"], enemy="JH", rules=rules))
    data = rg.to_dict(game.play(rg.Play("9S")).play(rg.Play("10C")))
    redefined(damage=lambda self, view, cards, amount: amount + 1)
    with pytest.raises(rg.FormatError, match="no longer plays as it did"):
        rg.from_dict(data, rg.Game)


def test_so_is_a_change_under_a_tracker():
    data = rg.to_dict(rg.Tracker(2, None, rules=rg.Rules(variants=[redefined(enemy=_as_usual)])))
    assert data["format"] == 3
    assert rg.to_dict(rg.from_dict(data, rg.Tracker)) == data
    redefined(enemy=lambda self, card, health, attack: (health + (str(card) == "KS"), attack))
    with pytest.raises(rg.FormatError, match="no longer plays as it did"):
        rg.from_dict(data, rg.Tracker)


def _as_usual(self, card, health, attack):
    return health, attack


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["checksum"], GONE, "'checksum' is missing"),
        (["checksum"], 1, "no longer plays as it did"),
        (["moves", -1], GONE, "no longer plays as it did"),
        (["start", "rules", "variants"], [], "only data with variants"),
        (["start", "enemy_count"], 12, "^start: enemy_count: it does not agree"),
        (["start", "memory"], {"tolls": "1"}, "^start.memory: expected a whole number"),
        (["start", "memory"], {"x" * 101: 1}, "at most 100 characters"),
        (["start", "redeals"], -1, "^start: redeals must be at least 0"),
        (["start", "enemy", "attack"], 77, "only while it is owed"),
    ],
)
def test_a_fault_in_a_game_with_variants_is_named(path, value, message):
    with pytest.raises(rg.FormatError, match=message):
        rg.from_dict(edited(rg.to_dict(GAME), path, value), rg.Game)


def test_what_the_files_of_format_3_mean():
    assert GAME.start.rules.variants[-2:] == (Toll(), Fields())
    assert (GAME.start.enemy_count, GAME.seeded, GAME.state.is_over) == (4, False, True)
    state = rg.from_dict(json.loads((FORMAT_3 / "state.json").read_bytes()), rg.State)
    assert state in states_of(GAME)
    assert state.memory["tolls"] > 1


def test_the_checksum_is_the_one_that_the_docs_describe():
    def bits(cards):
        return sum(1 << rg.DECK.index(card) for card in cards)

    text = ""
    for s in states_of(GAME):
        e = s.enemy
        enemy = e and [str(e.card), e.health, e.base_attack, e.attack, e.spades, e.immune]
        cards = [[*map(bits, s.hands)], [*map(bits, s.tavern)], bits(s.castle)]
        cards += [[*map(bits, s.table)], bits(s.discard)]
        text += json.dumps([s.turn, s.phase, enemy, *cards, sorted(s.memory.items())])
    assert rg.to_dict(GAME)["checksum"] == zlib.crc32(text.replace(" ", "").encode())


def test_a_memory_needs_the_new_formats_even_without_a_variant():
    state = rg.position(hands=["2C"], enemy="JS", memory={"charges": -2})
    assert (rg.to_dict(state)["format"], rg.to_code(state)[:2]) == (3, "R2")
    assert rg.from_dict(rg.to_dict(rg.Game(state)), rg.Game).start == state
    assert rg.from_code(rg.to_code(state)).start == state


@pytest.mark.parametrize("counter", ["redeals", "random_discards"])
def test_so_does_a_count_of_shuffles(counter):
    data = rg.to_dict(rg.new_game(seed=1)) | {"format": 3, counter: 2}
    state = rg.from_dict(data, rg.State)
    assert rg.to_dict(state) == data
    assert rg.from_code(rg.to_code(state)).start == state


def test_a_position_has_a_code_though_its_variant_accepts_no_deal():
    rules = rg.Rules(variants=[redefined(accepts_deal=lambda self, hands: False)])
    state = rg.position(hands=["2C"], enemy="JS", rules=rules)
    assert rg.from_code(rg.to_code(state)).start == state


def test_a_dealer_who_picks_from_a_hand_is_replayed():
    rules = rg.Rules(variants=[Toll()])
    game = rg.Game(rg.position(hands=["2C 5H 9H 10H"], enemy="JS", rules=rules))
    game = game.play(rg.Play("2C"), dealer=lambda request: max(request.cards))
    assert rg.to_dict(game)["moves"][0]["dealt"] == ["10H"]
    assert rg.from_dict(rg.to_dict(game), rg.Game) == rg.from_code(rg.to_code(game)) == game


@pytest.mark.parametrize("phase", ["play", "discard"])
@pytest.mark.parametrize("is_over", [False, True])
def test_a_view_loads_though_only_one_hidden_hand_fits_it(phase, is_over):
    hand = rg.CardSet("8C 9D 10H 7S 6S")
    rare = redefined(forbids=lambda self, view, action: (view.hand == hand) == is_over)
    state = rg.position(
        hands=[hand, "2C"], enemy="JS", phase=phase, rules=rg.Rules(variants=[rare])
    )
    assert state.is_over == is_over
    for seat in seats_of(state):
        view = rg.observe(state, seat)
        assert rg.from_dict(rg.to_dict(view), rg.View) == view


def test_every_view_of_a_game_that_a_ban_ends_loads():
    rules = rg.Rules(variants=[Ban(rg.CardSet(rg.DECK[8:40])), Toll()])
    games = [random_game(1 + seed % 4, seed, rules, lowest) for seed in range(12)]
    assert {game.state.outcome for game in games} >= {rg.Outcome.STUCK, rg.Outcome.OVERWHELMED}
    for state in (game.at(n).state for game in games for n in (0, len(game.moves))):
        for seat in seats_of(state):
            view = rg.observe(state, seat)
            assert rg.from_dict(rg.to_dict(view), rg.View) == view


@pytest.mark.parametrize("kept", GAMES_OF_1_2, ids=range(len(GAMES_OF_1_2)))
def test_a_game_of_release_1_2_replays_to_the_same_checksum_and_keeps_its_format(kept):
    game = rg.from_code(kept["code"])
    data = rg.to_dict(game)
    assert (data["format"], data.get("checksum")) == (kept["format"], kept["checksum"])
    assert (len(game.moves), game.state) == (kept["moves"], rg.from_code(kept["end"]).start)
    assert rg.to_code(game)[:2] == rg.to_code(game.state)[:2] == kept["code"][:2]
