"""The reason for a hint, the review, and the rules that the web example offers."""

import attrs
import pytest

import regicide as rg
from regicide.analysis import stats
from regicide.variants import Trait
from tests.examples.web import (
    LAST_KING,
    NEW,
    RIGGED,
    VARIANTS,
    Server,
    a_spell_wins,
    ask,
    first_move,
    hear,
    visit,
)
from tests.helpers import run

pytestmark = pytest.mark.slow
# Work that never ends by itself, in the process that does the reviews.
STUCK = """
import coach, pathlib, tables
folder = pathlib.Path(sys.argv[sys.argv.index("--data") + 1])
(folder / "stuck.py").write_text("import time\\ndef work(game): time.sleep(600)")
sys.path.append(str(folder))
import stuck
tables.review_game, coach.MAX_JOBS, coach.MAX_SECONDS = stuck.work, 2, 3
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web"), prelude=RIGGED) as running:
        yield running


def hear_until(page, is_wanted):
    while not is_wanted(frame := hear(page, "table")):
        pass
    return frame


def finished_review(page):
    frame = hear_until(page, lambda f: f["result"]["review"]["state"] in ("done", "failed"))
    return frame["result"]["review"]


def lost_game(server):
    ana, _ = server.deal(LAST_KING)
    server.play(ana, rg.Play("2H"))
    return ana


def test_the_reason_follows_a_hint_and_goes_to_that_seat_alone(server):
    ana, ben = server.deal(LAST_KING)
    with visit(server, **ana) as page:
        assert ask(page, {"type": "hint"}, "hint")["reason"] is None
        hint = hear_until(page, lambda frame: frame["hint"])["hint"]
        assert hint["cards"] == ["10C"]
        assert "Play the 10 of Clubs" in hint["reason"]
        assert "loses for certain" in hint["reason"]
        assert ask(page, {"type": "hint"}, "hint") == hint
    for place in (ben, {"table": ana["table"]}):
        assert server.play(place)["hint"] is None
    with visit(server, **ben) as page:
        assert ask(page, {"type": "hint"}, "refused")["code"] == "no_hint"
    assert server.play(ana, rg.Play("10C"))["hint"] is None


def test_the_end_has_statistics_and_a_review_in_each_language(server):
    ana, _ = server.deal(LAST_KING)
    with visit(server, ana["table"]) as watcher:
        assert ask(watcher, {"type": "review"}, "refused")["code"] == "not_over"
        result = server.play(ana, rg.Play("2H"))["result"]
        game = rg.Game(LAST_KING).play(rg.Play("2H"))
        assert result["stats"] == [attrs.asdict(seat) for seat in stats(game)]
        assert result["review"] == {"state": "unasked"}
        ask(watcher, {"type": "review"}, "done")
        review = finished_review(watcher)
        [mistake] = review["mistakes"]
        assert (mistake["number"], mistake["player"], mistake["chances"]) == (1, "Ana", [0, 1])
        assert mistake["reason"].startswith("Play the 10 of Clubs instead.")
        assert review["chart"].startswith("<svg")
        again = ask(watcher, {"type": "hello", "token": None, "lang": "zh"}, "table")
        assert "梅花10" in again["result"]["review"]["mistakes"][0]["reason"]


def test_a_solo_game_tells_of_no_shield_that_a_jester_would_free(server):
    last = {"enemy": "KS", "damage": 20, "castle": "", "flips_left": 0}
    [place] = server.deal(rg.position(hands=["2H 10C"], spades=9, seed=0, **last))
    assert server.play(place, rg.Play("2H"))["held_back"] == 0
    with visit(server, **place) as page:
        ask(page, {"type": "review"}, "done")
        [mistake] = finished_review(page)["mistakes"]
    assert "King of Spades, with 20 of 40 health" in mistake["enemy"]
    assert "Jester" not in mistake["enemy"]


@pytest.mark.long
def test_reviews_are_limited_hold_up_no_table_and_can_be_tried_again(tmp_path):
    with Server(tmp_path, prelude=RIGGED + STUCK) as server:
        first, second, third = [lost_game(server) for _ in range(3)]
        other = server.post("/api/tables", NEW)
        with (
            visit(server, **first) as one,
            visit(server, **second) as two,
            visit(server, **third) as three,
            visit(server, **other) as playing,
        ):
            move = first_move(hear(playing))
            answers = [
                ask(page, {"type": "review"}, "done", "refused").get("code")
                for page in (one, one, one, two, three)
            ]
            assert answers == [None] * 4 + ["coach_busy"]
            assert len(ask(playing, move)["moves"]) == 1
            assert server.play(second)["result"]["review"] == {"state": "waiting"}
            assert finished_review(one) == finished_review(two) == {"state": "failed"}
            assert ask(two, {"type": "review"})["result"]["review"] == {"state": "waiting"}


def test_the_example_rules_files_are_offered_explained_and_dealt(server):
    offered = server.get("/api/rules")["fr"]
    assert list(offered) == ["rulebook", "simplified", "easier", "harder", "traits", "roguelike"]
    assert [bool(lines) for lines in offered.values()] == [False] + [True] * 5
    place = server.post("/api/tables", NEW | {"rules": "easier"})
    frame = server.play(place)
    rules = rg.from_dict(frame["view"]["rules"], rg.Rules)
    assert frame["enemy_count"] == server.summary(**place)["enemy_count"] < 12
    for question in ({"table": place["table"]}, {"rules": "easier"}):
        manual = server.post("/api/manual", question | {"lang": "es"})
        assert manual == {"text": rg.describe(rules, lang="es", full=True)}
    for question in ({"lang": "xx"}, {"lang": "en", "rules": "?"}):
        assert server.post("/api/manual", question)["code"] == "malformed"


def test_a_frame_has_the_abilities_of_this_enemy_alone_and_no_hidden_memory(server):
    ours, others = Trait("JH", armor=2, rage=1), Trait("JS", regenerate=3)
    rules = rg.Rules(variants=[ours, others])
    memory = {"fire_charge": 2, "_secret": 1}
    start = rg.position(hands=["9S 2C"], enemy="JH", rules=rules, memory=memory, seed=0)
    frame = server.play(server.deal(start)[0], rg.Play("9S"))
    assert frame["abilities"] == [ours.ability_of(start.enemy.card, "en")]
    assert frame["memory"] == [["fire charge", 2]]
    assert "enemy_changed" in [event["type"] for event in frame["moves"][0]["events"]]


@pytest.mark.long
def test_a_roguelike_is_reopened_and_waits_for_a_server_that_has_its_rules(tmp_path):
    with Server(tmp_path) as server:
        place = server.post("/api/tables", NEW | {"players": 1, "rules": "roguelike"})
        server.play(place, rg.Use("fireball"))
        before = server.play(place)
        assert before["view"]["enemy"]["damage"] == 10
    with Server(tmp_path, "--rules", VARIANTS) as server:
        assert server.summary(**place)["code"] == "missing_rules"
        assert "rogue_magic" in server.log.read_text()
    with Server(tmp_path) as server:
        assert server.play(place) == before


def test_the_coach_and_the_bots_know_a_python_files_variants(server):
    with visit(server, **server.deal(a_spell_wins(turn=0))[0]) as page:
        ask(page, {"type": "hint"}, "hint")
        frame = hear_until(page, lambda frame: frame["hint_state"] in ("done", "failed"))
    assert "Fireball (10 damage)" in frame["hint"]["reason"]
    with visit(server, **server.deal(a_spell_wins(turn=1), bots=1)[0]) as page:
        assert hear_until(page, lambda frame: frame["view"]["is_over"])["view"]["won"]


def test_a_folder_of_rules_files_is_offered_and_a_bad_file_is_named(tmp_path):
    (tmp_path / "mine.toml").write_bytes("\ufeffsolo_flips = 1\r\n".encode())
    with Server(tmp_path, "--rules", tmp_path) as server:
        assert list(server.get("/api/rules")["en"]) == ["rulebook", "simplified", "mine"]
    (tmp_path / "mine.toml").write_text("solo_flip = 1")
    error = run(*server.command).stderr
    assert "mine.toml" in error
    assert "solo_flip" in error
    assert "Traceback" not in error
