"""Seats that change hands, rematches, and what a frame tells the page about its choices."""

import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import regicide as rg
from tests.examples.web import NEW, NO_REASONS, RIGGED, Server, ask, first_move, give, hear, visit

pytestmark = pytest.mark.slow

ONE_MOVE_FROM_WINNING = rg.position(hands=["KC", "2C"], enemy="KH", castle="", seed=0)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web"), prelude=RIGGED + NO_REASONS) as running:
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
    assert server.names(host["table"]) == ["Ana", "Ben", None]
    server.join(host, "Cy")
    assert server.post(path, guest)["token"] == token  # although the table is now full
    assert server.post(path, guest | {"token": "short"})["code"] == "malformed"


def test_a_summary_says_what_a_token_and_an_invitation_are_worth(server):
    host = server.post("/api/tables", NEW)
    assert server.summary(host["table"], token="wrong", invite="wrong") == {
        "seats": ["person", "free"],
        "names": {lang: ["Ana", "P2"] for lang in rg.languages()},
        "owners": ["Ana", None],
        "taken_from": [None, None],
        "own": None,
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
    assert (known["own"], known["is_invited"]) == (0, True)
    assert server.summary("none")["code"] == "no_such_table"


def test_who_may_give_a_seat_away(server):
    ana, ben, cy = server.deal(rg.new_game(3, seed=1))
    with visit(server, **ben) as second:
        with visit(server, **ana) as host:
            hear(host, "table")
            seen = wait_until_connected(second, [True, True, False])
            assert seen["may_give"] == [True, True, False]
            assert give(second, 2, "bot") == "not_host"
            assert give(host, 3, "bot") == "malformed"
            with visit(server, ana["table"]) as watcher:
                assert hear(watcher, "presence")["watching"] == 1
                assert give(watcher, 2, "nobody") == "spectator"
            assert give(host, 2, "nobody") is None
        assert all(wait_until_connected(second, [False, True, False])["may_give"])
        assert give(second, 0, "bot") is None
        assert hear(second, "table")["moves"][0]["name"] == "Ana (bot)"
    assert server.play(cy)["view"]["seat"] is None
    assert server.play(server.join(ben, "Cy again", seat=2))["view"]["seat"] == 2


def test_a_connected_player_keeps_the_seat_by_answering_and_a_silent_page_does_not(tmp_path):
    prelude = RIGGED + "import tables; tables.ANSWER_SECONDS = 2"
    with Server(tmp_path, prelude=prelude) as server:
        ana, ben, cy = server.deal(rg.new_game(3, seed=1))
        with (
            visit(server, **ana) as host,
            visit(server, **ben) as there,
            visit(server, **cy) as left_open,
        ):
            wait_until_connected(host, [True] * 3)
            assert give(host, 1, "nobody") is None
            ask(there, {"type": "here"}, "done")
            assert give(there, 0, "bot") is None  # anyone may ask the host, who answers by acting
            assert give(host, 2, "nobody") is None
            hear(left_open)
            again = ask(left_open, {"type": "hello", "token": cy["token"], "lang": "es"})
            while again["view"]["hand"]:  # a page says hello by itself, so that is no answer
                again = hear(left_open)
            assert again["seats"] == ["person", "person", "free"]


def test_a_seat_taken_by_mistake_goes_back_until_a_move_is_made_in_it(server):
    ana, ben, _ = server.deal(rg.new_game(3, seed=1))
    for seat in (1, 2):
        server.give(ana, seat, "nobody")
    mistaken = server.join(ana, "Cy", seat=1)
    assert server.summary(**ben)["own"] is None
    server.give(mistaken, 1, "nobody")
    assert server.summary(ana["table"])["owners"] == ["Ana", "Ben", "Cy"]
    assert [server.summary(**place)["own"] for place in (ben, mistaken)] == [1, None]

    moved = server.join(ana, " BEN ", seat=1)  # on a new device, so the old token stays dead
    server.give(moved, 1, "nobody")
    assert [server.summary(**place)["own"] for place in (ben, moved)] == [None, 1]

    cy = server.join(ana, "Cy", seat=2)
    server.give(ana, 0, "nobody")
    eve = server.join(cy, "Eve", seat=0)
    server.play(eve, rg.Yield())
    server.give(eve, 0, "nobody")
    assert server.summary(**eve)["own"] == 0


def test_a_player_who_returns_gets_their_own_seat_and_a_newcomer_must_choose(server):
    ana, _, cy, _ = server.deal(rg.new_game(4, seed=1))
    for seat in (1, 2, 3):
        server.give(ana, seat, "nobody")

    def seat_of(name, **more):
        answer = server.join(ana, name, **more)
        return answer.get("code") or server.summary(**answer)["own"]

    assert seat_of("Eve") == seat_of("Eve", seat="new") == seat_of("Eve", seat=0) == "choose_seat"
    assert seat_of("Ben", token=cy["token"], seat=1) == 2  # the token counts for more than a name
    assert seat_of(" di ", seat=3) == 3  # on a new device
    assert seat_of("Eve", seat=1) == 1
    assert server.names(ana["table"]) == ["Ana", "Eve", "Cy", "di"]


def test_a_newcomer_is_not_put_in_an_opened_seat_while_a_new_one_is_free(server):
    ana = server.post("/api/tables", NEW | {"players": 3})
    ben = server.join(ana, "Ben")
    server.give(ana, 1, "nobody")
    assert server.summary(**server.join(ana, "Cy"))["own"] == 2
    assert server.summary(**ben)["own"] == 1


@pytest.mark.parametrize("to", ["bot", "nobody"])
def test_every_page_of_a_seat_watches_when_it_is_left_and_plays_when_it_is_taken_back(server, to):
    ana, ben = server.deal(rg.position(hands=["2D 10H", "3C"], enemy="JS", seed=0))
    server.play(ana, rg.Play("2D"))
    with visit(server, **ben) as phone, visit(server, **ben) as laptop:
        playing = hear(laptop)
        assert give(phone, 1, to) is None
        watching = hear(laptop)
        assert (watching["view"]["hand"], watching["own"], watching["invite"]) == ([], 1, None)
        assert watching["moves"] == server.play({"table": ana["table"]})["moves"]
        assert server.names(ana["table"])[1] == {"bot": "Ben (bot)", "nobody": None}[to]
        server.post(f"/api/tables/{ben['table']}/seats", {"token": ben["token"]})
        assert hear(laptop) == playing


def test_bots_are_named_in_each_language_and_a_name_cannot_turn_the_text_round(server):
    ana, _, _ = server.deal(rg.new_game(4, seed=1), ["A\u202ena\n", "Ben", "\u2067"], bots=1)
    server.give(ana, 1, "bot")
    names = server.summary(ana["table"])["names"]
    assert names["en"] == ["A na", "Ben (bot)", "P3", "Bot 4"]
    assert names["zh"] == ["A na", "Ben (机器人)", "P3", "机器人 4"]


def test_moves_keep_the_name_of_whoever_made_them(server):
    start = rg.position(hands=["2C 10H", "3C 10D"], enemy="JS", seed=0)
    ana, ben = server.deal(start)
    server.play(ana, rg.Play("2C"), rg.Discard("10H"))
    server.give(ben, 0, "nobody")
    cy = server.join(ben, "Cy", seat=0)
    assert server.summary(**ana)["own"] is None
    server.play(ben, rg.Play("3C"), rg.Discard("10D"))
    server.play(cy, rg.Yield())  # with no card left, this loses
    server.give(ben, 0, "nobody")
    frame = server.play(server.join(ben, "Di", seat=0))
    assert frame["names"] == ["Di", "Ben"]
    speakers = [move["text"].split()[0] for move in frame["moves"]]
    assert speakers == ["Ana", "Ana", "Ben", "Ben", "Cy"]
    assert frame["result"]["last_player"] == "Cy"
    assert frame["result"]["players"] == [["Ana", "Cy"], ["Ben"]]


def test_equal_names_can_be_told_apart(server):
    host, *_ = server.deal(rg.new_game(4), names=["Begoña", "begon\u0303a", "P4", ""])
    expected = ["Begoña (1)", "begon\u0303a (2)", "P4 (3)", "P4 (4)"]
    assert server.names(host["table"]) == expected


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
        assert (about["owners"], about["own"], about["is_over"]) == (["Ana", "Ben"], 1, False)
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


def test_each_message_gets_one_answer_in_order(server):
    [place] = server.deal(rg.position(hands=["8D 8H"], enemy="JC", seed=0))
    with visit(server, **place) as page:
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
        told = [*server.play(place)["previews"], *server.play(place, action)["moves"]]
        texts = [rg.describe(value, names=names) for value in (*previews, events)]
        assert [data["text"] for data in told] == texts
