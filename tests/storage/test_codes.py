import json
import random
import re
import string
from pathlib import Path

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide._core.rules import LIMITS
from regicide._storage import codes, digits
from tests.helpers import EASY, expert_game, lowest, random_game
from tests.storage.kept_variants import games_with_variants

KEPT = [
    kept
    for name in ("codes1.json", "codes2.json", "codes3.json")
    for kept in json.loads((Path(__file__).parent / name).read_bytes())
]
CODE = KEPT[0]["code"]
SHORT = rg.Game(rg.new_game(2, seed=7)).play(rg.Yield())
CHARACTERS = string.ascii_letters + string.digits


@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: kept["name"])
def test_released_codes_still_open(kept):
    assert rg.from_code(kept["code"]) == rg.from_dict(kept["game"], rg.Game)


@given(testing.games() | games_with_variants())
def test_every_game_and_state_survives_a_code(game):
    code = rg.to_code(game)
    version = max(rg.to_dict(game)["format"] - 1, 1)
    assert re.fullmatch(f"R{version}[A-Za-z0-9]+", code)
    assert (rg.from_code(code), rg.from_code(code).state) == (game, game.state)
    assert rg.from_code(rg.to_code(game.state)) == rg.Game(game.state)


@pytest.mark.slow
@given(st.integers(1, 4), st.none() | st.text(max_size=1000) | st.just("😀" * 1000), st.integers())
def test_so_does_a_game_with_any_seed_and_with_dealers(players, seed, chance):
    rng = random.Random(chance)
    dealers = [lowest, rg.RandomDealer(rng), *[None] * (seed is not None)]
    game = rg.Game(rg.new_game(players, rules=EASY, seed=seed, dealer=rng.choice(dealers)))
    while not game.state.is_over and len(game.moves) < 30:
        game = game.play(rng.choice(rg.legal_actions(game.state)), dealer=rng.choice(dealers))
    assert rg.from_code(rg.to_code(game)) == game


def test_an_r1_code_has_room_for_all_rules_without_variants():
    """The table can never change. Rules that it cannot hold have to get an R2 code."""
    assert {name: limits.high + 1 for name, limits in LIMITS.items()} == codes.R1_SIZES
    assert [*LIMITS, "variants"] == list(attrs.fields_dict(rg.Rules))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_a_game_of_70_moves_fits_in_150_characters(players):
    games = (expert_game(players, f"{number:f>32}") for number in range(20))
    game = next(game for game in games if len(game.moves) >= 55)
    moves = min(len(game.moves), 70)
    assert len(rg.to_code(game.at(moves))) <= 150 * moves / 70


@pytest.mark.slow
def test_the_most_moves_survive_and_more_are_refused():
    game = rg.Game(rg.new_game(seed=1, rules=rg.Rules(free_yield=True, enemy_attack=(0, 0, 0))))
    move = rg.to_dict(game.play(rg.Yield()))["moves"]
    game = rg.from_dict(rg.to_dict(game) | {"moves": move * 10_000}, rg.Game)
    assert rg.from_code(rg.to_code(game)) == game
    with pytest.raises(rg.FormatError, match="at most 10,000 moves"):
        rg.to_code(game.play(rg.Yield()))


@pytest.mark.slow
@pytest.mark.parametrize("code", [kept["code"] for kept in KEPT[:3]])
def test_a_changed_dropped_added_or_swapped_character_is_noticed(code):
    damaged = set()
    for i in range(len(code)):
        damaged |= {code[:i] + c + code[j:] for c in [*CHARACTERS, ""] for j in (i, i + 1)}
        damaged |= {
            code[:j] + code[i] + code[j + 1 : i] + code[j] + code[i + 1 :] for j in range(i)
        }
        damaged.add(code[:i])
    opened = []
    for text in damaged - {code}:
        try:
            opened.append(rg.from_code(text))
        except rg.FormatError:
            continue
    assert opened == []


@pytest.mark.parametrize(
    "form",
    [
        *["`{}`", '"{}".', "“{}”", "«{}».", "```\n{}\n```", "\ufeff {}\r\n", "'{}.'"],
        *["{},", "({})", "**{}**", "||{}||", "_{}_", "<{}>", "> {}!", "「{}」。", "牌局{}吧"],
        *["{}\u200b\xa0", "\u2068{}\u2069", "\u202a{}\u202c", "\u200e{}\u061c"],
        *["https://example.org/R2D2/{}", "https://example.org/#{}", "example.org/?game={}&lang=es"],
        *["Try this one: {}. It is hard", "Try {}", "[{0}](https://example.org/#{0})"],
    ],
)
def test_a_code_may_be_pasted_as_a_chat_shows_it(form):
    code = rg.to_code(SHORT)
    broken = f"{code[0]} {code[1:5]}\n  {code[5:9]}\xad{code[9:]}"
    assert rg.from_code(form.format(code)) == rg.from_code(form.format(broken)) == SHORT


def test_a_whole_code_may_stand_among_words():
    assert rg.from_code(f"R2D2 lost {rg.to_code(SHORT)} twice") == SHORT


@given(st.text() | st.text(CHARACTERS).map("R1{}".format))
def test_other_text_raises_only_format_error(text):
    with pytest.raises(rg.FormatError):
        rg.from_code(text)


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 10)
@given(st.sampled_from(KEPT), st.randoms(use_true_random=False))
def test_a_forged_code_with_a_right_checksum_is_refused_or_a_sound_game(kept, rng):
    body = list(kept["code"][:-6])
    for _ in range(rng.randint(1, 2)):
        place = rng.randrange(2, len(body))
        body[place : place + rng.randint(0, 1)] = rng.choices(CHARACTERS, k=rng.randint(0, 1))
    try:
        game = rg.from_code("".join(body) + digits._checksum("".join(body)))
    except rg.FormatError:
        return
    assert rg.from_code(rg.to_code(game)) == game


def test_what_is_refused_says_why_in_each_language():
    newer = "R4" + CODE[2:-6]
    one_case = [CODE.lower(), CODE.upper(), CODE.capitalize(), f"Try ({CODE.lower()})"]
    for text, english, spanish in [
        (CODE + " " * 50_000, "at most 50,000 characters", "como máximo"),
        ("game.json", "not a share code", "no es un código"),
        (CODE[:-1], "damaged", "dañado"),
        (f"**{CODE[:-1]}**", "damaged", "dañado"),
        (f"{CODE} or {rg.to_code(SHORT)}", "more than one", "más de un"),
        *[(text, "capital and small", "mayúsculas") for text in one_case],
        (newer + digits._checksum(newer), "newer release", "más nueva"),
    ]:
        with pytest.raises(rg.FormatError, match=english) as refused:
            rg.from_code(text)
        assert spanish in rg.describe(refused.value, lang="es")
    with pytest.raises(TypeError, match="text must be a str"):
        rg.from_code(CODE.encode())
    with pytest.raises(TypeError, match="a Game or a State, not View"):
        rg.to_code(rg.observe(random_game(1, 0).state, 0))
