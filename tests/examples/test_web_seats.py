"""Seats that change hands, rematches, and what a frame tells the page about its choices."""

import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import regicide as rg
from tests.examples.web import NEW, RIGGED, Server, ask, first_move, give, hear, visit

pytestmark = pytest.mark.slow

ONE_MOVE_FROM_WINNING = rg.position(hands=["KC", "2C"], enemy="KH", castle="", seed=0)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web"), prelude=RIGGED) as running:
        yield running


def wait_until_connected(page, connected):
    while (frame := hear(page, "presence"))["connected"] != connected:
        pass
    return frame


def test_taking_a_seat_many_times_at_once_gives_one_seat(server):
    host = server.post("/api/tables", NEW | {"players": 3})
    path, token = f"/api/tables/{host['table']}/seats", "t" * 32
    guest = {"name": "Ben", "invite": server.invite(host), "token": token}
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: server.post(path, guest), range(8)))
    assert answers == [{"table": host["table"], "token": token}] * 8
    assert server.summary(host["table"])["names"] == ["Ana", "Ben", None]
    server.join(host, "Cy")
    assert server.post(path, guest)["token"] == token  # although the table is now full
    assert server.post(path, guest | {"token": "short"})["code"] == "malformed"


def test_a_summary_says_what_a_token_and_an_invitation_are_worth(server):
    host = server.post("/api/tables", NEW)
    assert server.summary(host["table"], token="wrong", invite="wrong") == {
        "host": "Ana",
        "names": ["Ana", None],
        "owners": ["Ana", None],
        "seat": None,
        "bot_has_seat": False,
        "is_invited": False,
        "turn": 0,
        "defeated": 0,
        "enemy_count": 12,
        "is_over": False,
        "won": False,
        "played_at": pytest.approx(time.time(), abs=120),
        "rematch": None,
    }
    known = server.summary(host["table"], token=host["token"], invite=server.invite(host))
    assert (known["seat"], known["is_invited"]) == (0, True)
    assert server.summary("none")["code"] == "no_such_table"


def test_who_may_give_a_seat_away(server):
    ana, ben, cy = server.deal(rg.new_game(3, seed=1))
    with visit(server, **ben, version=2) as second:
        with visit(server, **ana, version=2) as host:
            hear(host, "table")
            assert not wait_until_connected(second, [True, True, False])["may_manage"]
            assert give(second, 2, "bot") == "not_host"
            assert give(host, 1, "bot") == give(host, 0, "nobody") == "seat_in_use"
            assert give(host, 3, "bot") == "malformed"
            with visit(server, ana["table"], version=2) as watcher:
                assert hear(watcher, "presence")["watching"] == 1
                assert give(watcher, 2, "nobody") == "spectator"
            assert give(host, 2, "nobody") is None
        assert wait_until_connected(second, [False, True, False])["may_manage"]
        assert give(second, 0, "bot") is None
        assert hear(second, "table")["movers"][0] == "Ana (bot)"
    with visit(server, **cy) as gone:
        assert hear(gone)["code"] == "bad_token"
    with visit(server, **server.join(ben, "Cy again")) as back:
        assert hear(back)["view"]["seat"] == 2


def test_a_player_takes_their_seat_back_from_a_bot(server):
    ana, ben = server.deal(rg.new_game(2, seed=1))
    with visit(server, **ana, version=2) as host:
        assert give(host, 1, "bot") is None
    assert server.summary(**ben)["bot_has_seat"]
    with visit(server, **ben) as early:
        assert hear(early)["code"] == "bad_token"
    request = {"name": "", "invite": "", "token": ben["token"]}
    assert server.post(f"/api/tables/{ben['table']}/seats", request) == ben
    with visit(server, **ben) as back:
        assert hear(back)["seats"][1] == {"name": "Ben", "bot": False}


def test_a_player_who_returns_gets_their_own_seat_and_a_newcomer_must_choose(server):
    ana, _, cy, _ = server.deal(rg.new_game(4, seed=1))
    for seat in (1, 2, 3):
        server.give(ana, seat, "nobody")

    def seat_of(name, **more):
        answer = server.join(ana, name, **more)
        return answer.get("code") or server.summary(**answer)["seat"]

    assert seat_of("Eve") == seat_of("Eve", seat="new") == seat_of("Eve", seat=0) == "choose_seat"
    assert seat_of("Ben", token=cy["token"], seat=1) == 2  # the token counts for more than a name
    assert seat_of(" di ") == 3  # on a new device
    assert seat_of("Eve", seat=1) == 1
    assert server.summary(ana["table"])["names"] == ["Ana", "Eve", "Cy", "di"]


def test_a_newcomer_is_not_put_in_an_opened_seat_while_a_new_one_is_free(server):
    ana = server.post("/api/tables", NEW | {"players": 3})
    ben = server.join(ana, "Ben")
    server.give(ana, 1, "nobody")
    assert server.summary(**server.join(ana, "Cy"))["seat"] == 2
    assert server.summary(**ben)["seat"] == 1


@pytest.mark.parametrize("to", ["bot", "nobody"])
def test_standing_up_closes_every_page_of_the_seat_and_can_be_undone(server, to):
    ana, ben = server.deal(rg.new_game(2, seed=1))
    with visit(server, **ben, version=2) as phone, visit(server, **ben) as laptop:
        hear(laptop)
        assert ask(phone, {"type": "stand_up", "to": to}, "refused")["code"] == "bad_token"
        assert hear(laptop)["code"] == "bad_token"
    assert server.summary(ana["table"])["names"][1] == {"bot": "Ben (bot)", "nobody": None}[to]
    server.post(
        f"/api/tables/{ben['table']}/seats", {"name": "", "invite": "", "token": ben["token"]}
    )
    assert server.play(ben)["seats"][1] == {"name": "Ben", "bot": False}


def test_moves_keep_the_name_of_whoever_made_them(server):
    start = rg.position(hands=["2C 10H", "3C 10D"], enemy="JS", seed=0)
    ana, ben = server.deal(start)
    server.play(ana, rg.Play("2C"), rg.Discard("10H"))
    server.give(ben, 0, "nobody")
    cy = server.join(ben, "Cy", seat=0)
    assert server.summary(**ana)["seat"] is None
    server.play(ben, rg.Play("3C"), rg.Discard("10D"))
    server.play(cy, rg.Yield())  # with no card left, this loses
    server.give(ben, 0, "nobody")
    frame = server.play(server.join(ben, "Di", seat=0))
    assert frame["names"] == ["Di", "Ben"]
    assert [line.split()[0] for line in frame["log"]] == ["Ana", "Ana", "Ben", "Ben", "Cy"]
    assert frame["result"]["last_player"] == "Cy"
    assert frame["result"]["players"] == [["Ana", "Cy"], ["Ben"]]


def test_equal_names_can_be_told_apart(server):
    host, *_ = server.deal(rg.new_game(4), names=["Begoña", "begon\u0303a", "P4", ""])
    expected = ["Begoña (1)", "begon\u0303a (2)", "P4 (3)", "P4 (4)"]
    assert server.summary(host["table"])["names"] == expected


def test_the_end_gives_the_code_and_one_rematch_that_outlasts_a_restart(tmp_path):
    with Server(tmp_path, prelude=RIGGED) as server:
        ana, ben = server.deal(ONE_MOVE_FROM_WINNING)
        with visit(server, **ana) as host, visit(server, ana["table"]) as watcher:
            frame = hear(host)
            assert frame["share_code"] is None
            assert ask(host, {"type": "rematch"})["code"] == "not_over"
            game = rg.from_code(ask(host, first_move(frame))["share_code"])
            assert game == rg.Game(ONE_MOVE_FROM_WINNING).play(rg.Play("KC"))
            assert ask(watcher, {"type": "rematch"}, "refused")["code"] == "spectator"
            rematch = ask(host, {"type": "rematch"})["rematch"]
            assert hear(watcher)["rematch"] == rematch
        server.kill()
        server.start()
        with visit(server, **ben) as guest:
            assert hear(guest)["rematch"] == rematch
            assert ask(guest, {"type": "rematch"})["rematch"] == rematch
        about = server.summary(rematch, token=ben["token"])
        assert (about["names"], about["seat"], about["is_over"]) == (["Ana", "Ben"], 1, False)
    with server.database() as db:
        assert db.execute("SELECT count(*) FROM tables").fetchone() == (2,)


def test_the_choices_of_a_frame_are_the_subsets_of_the_legal_actions(server):
    [place] = server.deal(rg.position(hands=["AD 2C 2H 2S 5C 8D 8H JC"], enemy="KH", seed=0))
    with visit(server, **place) as page:
        playing = hear(page)
        paying = ask(page, first_move(playing) | {"action": rg.to_dict(rg.Play("2C"))})
    for frame in (playing, paying):
        legal = [action.get("cards", []) for action in frame["view"]["legal"]]
        subsets = {
            " ".join(subset)
            for cards in legal
            for size in range(len(cards) + 1)
            for subset in itertools.combinations(cards, size)
        }
        assert frame["choices"].keys() == subsets
        for key, choice in frame["choices"].items():
            assert choice["actions"] == [n for n, cards in enumerate(legal) if cards == key.split()]
            picked = rg.select(rg.from_dict(frame["view"], rg.View), key)
            assert (choice["value"], rg.CardSet(choice["addable"])) == (
                picked.value,
                picked.addable,
            )
    assert paying["choices"]["5C JC"]["value"] == 15


def test_each_message_of_version_2_gets_one_answer_in_order(server):
    [place] = server.deal(rg.position(hands=["8D 8H"], enemy="JC", seed=0))
    with visit(server, **place, version=2) as page:
        hear(page, "table")
        for chosen, card in [(["8D"], "8H"), (["8D"], "nonsense"), (["KS"], "8H"), ([""], "")]:
            page.send(json.dumps({"type": "why", "chosen": chosen, "card": card}))
        page.send(json.dumps({"type": "hint"}))
        frames = [hear(page, "why", "hint", "done", "refused") for _ in range(7)]
    kinds = [frame.get("code", frame["type"]) for frame in frames]
    assert kinds == ["why", "done", "malformed", "not_in_hand", "malformed", "hint", "done"]
    assert "16" in frames[0]["text"]


def test_tables_with_the_same_cards_share_no_names(server):
    start, action = rg.position(hands=["2D 10H", "3C"], enemy="JS", seed=0), rg.Play("2D")
    events = rg.redact(rg.apply_with_events(start, action)[1], 0)
    previews = [rg.preview(start, legal) for legal in rg.legal_actions(start)]
    for names in (["Ana", "Ben"], ["Cy", "Di"]):
        place, _ = server.deal(start, names)
        told = [*server.play(place)["previews"], *server.play(place, action)["moves"][0]]
        texts = [rg.describe(value, names=names) for value in (*previews, *events)]
        assert [data["text"] for data in told] == texts
