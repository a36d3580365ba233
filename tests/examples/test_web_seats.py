"""Seats that change hands, rematches, and what a frame tells the page about its choices."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import regicide as rg
from tests.examples.web import NEW, RIGGED, Server, ask, eventually, first_move, hear, visit

ONE_MOVE_FROM_WINNING = rg.position(hands=["KC", "2C"], enemy="KH", castle="", seed=0)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web"), prelude=RIGGED) as running:
        yield running


def give(page, seat, to):
    """The code of the refusal, or None if the seat was given."""
    return ask(page, {"type": "give_seat", "seat": seat, "to": to}, "done", "refused").get("code")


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
        "seat": None,
        "bot_has_seat": False,
        "is_invited": False,
        "turn": 0,
        "defeated": 0,
        "is_over": False,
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
        eventually(lambda: server.summary(ana["table"])["turn"] == 1)  # the bot has played for Ana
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
