"""Games from the form to the last move: through a restart, and through a proxy with TLS."""

import json
import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

import regicide as rg
from tests.chromium import IS_FIREFOX
from tests.examples.web import (
    EXAMPLE,
    NO_REASONS,
    RIGGED,
    Server,
    eventually,
    free_port,
    is_listening,
)
from tests.examples.web_pages.pages import (
    SITE,
    expect_text,
    give_seat,
    moves_on,
    play_to_the_end,
)
from tests.helpers import lacking, run

pytestmark = pytest.mark.long

NAME = "<img src=x>{0}"
# A whole game of the rulebook has about 100 moves. These rules end it in about 30.
SHORT = rg.Rules(enemy_health=(6, 9, 12), enemy_attack=(3, 4, 5))


def assert_knows_no_more_than(seat, lang, frames, game):
    """Each frame is rebuilt from what the seat may know, or searched for what it may not."""
    assert len(frames) > 3
    for frame in frames:
        assert game.start.seed not in json.dumps(frame)
        if frame["type"] == "hint":
            view = rg.observe(game.at(frame["at"]).state, seat)
            assert frame["action"] in rg.to_dict(view)["legal"]
        elif frame["type"] == "table":
            now = game.at(frame["since"] + len(frame["moves"]))
            view = rg.observe(now.state, seat)
            assert frame.pop("view") == rg.to_dict(view)
            assert frame.pop("share_code") == (rg.to_code(now) if view.is_over else None)
            names = frame.pop("names")
            moves = [rg.redact(move.events, seat) for move in now.moves[frame["since"] :]]
            for told, events in zip(frame.pop("moves"), moves, strict=True):
                assert told.pop("text") == rg.describe(events, lang=lang, names=names)
                assert told.pop("events") == rg.to_dict(events)
                mover = events[0].seat
                assert told == {
                    "seat": mover,
                    "name": names[mover],
                    "side_effects": "",
                    "label": None,
                }
            hidden = rg.CardSet(card for pool in view.pools for card in pool.cards) - view.hand
            assert not hidden & frame.pop("cards")
            assert len(frame.pop("previews")) == len(rg.legal_actions(view))
            for chosen, choice in frame.pop("choices").items():
                assert rg.CardSet([*chosen.split(), *choice["addable"]]) <= view.hand
            assert (frame.pop("result") is not None) == view.is_over
            assert frame.pop("hint") is None
            assert frame.keys() == {
                *("type", "seats", "owners", "taken_from", "own", "invite", "since", "ending"),
                *("enemy_count", "held_back", "abilities", "memory", "piles"),
                *("hint_state", "rematch"),
            }
            assert set(frame["seats"]) <= {"person", "bot", "free"}


def test_two_browsers_and_a_bot_play_to_the_end_through_a_reload_and_a_restart(tmp_path, open_page):
    def after_each():
        turns.append(None)
        if len(turns) == 2:
            ben.reload()
            expect(ben.locator("#game")).to_be_visible()
        if len(turns) == 4:
            server.kill()
            for page in (ana, ben):
                expect(page.locator("#notice .offline")).to_be_visible()
            server.start()
            for page in (ana, ben):
                expect(page.locator("#notice .offline")).to_be_hidden()

    with Server(tmp_path, prelude=RIGGED + NO_REASONS) as server:
        server.deal_next(rg.new_game(3, seed=987_654_321_012, rules=SHORT))
        ana, turns = open_page(server.url), []
        ana.fill("[name=name]", NAME)
        ana.select_option("[name=players]", "3")
        ana.select_option("[name=bots]", "1")
        ana.click("#start")
        expect(ana.locator("#invite")).to_be_visible()
        watcher = open_page(ana.input_value("#watch-link"), reduced_motion="no-preference")
        ben = open_page(ana.input_value("#seat-link"), (360, 640), locale="es-ES")
        ana.keyboard.press("Escape")
        expect_text(ben, "#lobby-title", f"la mesa de {NAME}")
        ben.fill("[name=name]", "Ben")
        ben.dblclick("#start")
        expect(ben.locator("#seats b")).to_have_text([NAME, "Ben", "Bot 3"])
        play_to_the_end(ana, ben, after_each=after_each)
        for page in (ana, ben, watcher):
            expect(page.locator("#ending")).to_be_visible()

    game = server.stored_game(ana.url.partition("=")[2])
    assert len(turns) > 4
    assert rg.from_code(ben.input_value("#share-code")) == game
    assert ben.inner_text("#outcome") == rg.describe(game.state.outcome, lang="es")
    assert NAME in watcher.inner_text("#log")
    assert watcher.locator("img[src=x]").count() == 0
    for seat, lang, page in ((0, "en", ana), (1, "es", ben), (None, "en", watcher)):
        assert moves_on(page) == page.locator("#log li").count() - 1 == len(game.moves)
        if not IS_FIREFOX:  # where Playwright cannot listen to a socket
            assert_knows_no_more_than(seat, lang, page.heard, game)


@pytest.fixture
def proxy(server, tmp_path):
    """nginx on loopback with the example's own configuration. Gives its address."""
    nginx = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    if not nginx or not shutil.which("openssl"):
        lacking("nginx and openssl are not both installed")
    run(
        *("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={SITE}"),
        *("-keyout", tmp_path / "key.pem", "-out", tmp_path / "certificate.pem"),
    ).check_returncode()
    port, site = free_port(), (EXAMPLE / "nginx.conf").read_text()
    changes = {"listen 443": f"listen 127.0.0.1:{port}", ":8000": f":{server.port}"}
    changes |= {"cards.example.org": SITE, "/etc/ssl/regicide": str(tmp_path)}
    for old, new in changes.items():
        assert old in site
        site = site.replace(old, new)
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; error_log stderr; events {{}}"
        f"http {{ access_log off; {folders}\n{site} }}"
    )
    with subprocess.Popen([nginx, "-c", tmp_path / "nginx.conf"]) as process:
        try:
            eventually(lambda: process.poll() is not None or is_listening(port))
            yield f"https://{SITE}:{port}/"
        finally:
            process.kill()


def test_a_game_through_a_reverse_proxy_with_tls(server, proxy, open_page):
    server.deal_next(rg.new_game(2, seed=3, rules=SHORT))
    page = open_page(proxy, ignore_https_errors=True)
    page.select_option("[name=players]", "2")
    page.click("#start")
    expect(page.locator("#invite")).to_be_visible()
    assert page.input_value("#seat-link").startswith(proxy)
    give_seat(page, 1, "bot")
    page.keyboard.press("Escape")
    play_to_the_end(page)
    expect(page.locator("#ending")).to_be_visible()
    assert rg.from_code(page.input_value("#share-code")).state.is_over
