"""Whole games go through examples/real_cards.py, and each screen is held to the true game."""

import random
import re

import pytest

import regicide as rg
from regicide.bots import expert_bot, play_out, random_bot
from tests.examples.real_table import NAMES, came_up, converse, opening, program, spoken_move
from tests.helpers import steps

RULES = program.RULES["rulebook"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


def true_game(players, seed, bot=expert_bot):
    return play_out(rg.new_game(players, seed=seed, rules=RULES), bot, random.Random(seed))


def only(kind, move):
    return [event for event in move.events if isinstance(event, kind)]


def follow(game, options, seat, lang, takes_advice=False):
    players, words = game.start.players, program.WORDS[lang]
    typed, spans = opening(game, seat, lang), []
    for move in game.moves:
        first = len(typed) + 1
        typed.append("" if takes_advice and move.seat == seat else spoken_move(move.action, lang))
        typed += came_up(move, seat, lang)
        spans.append((first, len(typed)))
    screens = converse([*options, "--lang", lang, "--names", *NAMES[:players]], [*typed, "lost"])

    for (_, move, after), (first, last) in zip(steps(game), spans, strict=True):
        chores = "\n".join(re.findall(r"^  (> .*)", screens[first], re.M))
        if after.won:
            assert not chores
            break
        healed = [len(event.cards) for event in only(rg.Healed, move)]
        told = re.findall(r"(\d+) (?:card|carta).*(?:under the Tavern|bajo la Taberna)", chores)
        assert list(map(int, told)) == healed
        draws = [event.seat for event in only(rg.Drew, move)]
        if players > 1:
            told = re.findall(r"(\w+) (?:draws|roba) (\d+)", chores)
            assert told == [(NAMES[s], str(draws.count(s))) for s in dict.fromkeys(draws)]
        else:
            told = re.findall(r"> (?:Draw|Roba) (\d+)", chores)
            assert sum(map(int, told)) == len(draws)
        kills = [event.exact for event in only(rg.EnemyDefeated, move)]
        assert (words["do_exact"] in chores) == (kills == [True])
        assert (words["do_defeated"] in chores) == (kills == [False])
        if not after.is_over:
            view = rg.describe(rg.observe(after, seat), lang=lang, names=NAMES)
            assert view in re.sub(r" (Shield|Escudo): \d+\.", "", screens[last])
    ending = "".join(screens[len(typed) :])
    assert rg.describe(game.state.outcome, lang=lang) in ending
    assert words["defeated"].format(count=game.state.defeated) in ending
    return screens


@pytest.mark.slow
@pytest.mark.parametrize(("players", "lang"), [(1, "es"), (2, "en"), (3, "es"), (4, "en")])
def test_it_follows_the_whole_table(players, lang):
    for game in (true_game(players, 1), *[true_game(players, n, random_bot) for n in range(3)]):
        screens = follow(game, ["--use", "table"], 0 if players == 1 else None, lang)
        assert not re.search("Advice|Consejo", "".join(screens))


@pytest.mark.slow
@pytest.mark.parametrize(("players", "lang"), [(1, "en"), (2, "es"), (3, "en"), (4, "es")])
def test_it_advises_a_seat_that_makes_its_own_moves(players, lang):
    seat = players - 1
    screens = follow(true_game(players, 2), ["--seat", NAMES[seat]], seat, lang)
    warning = program.WORDS[lang]["keep_secret"].format(name=NAMES[seat])
    assert (warning in screens[0]) == (players > 1)
    advice = re.findall(r"^(?:Advice|Consejo)(.*?):", "".join(screens), re.M)
    assert len(advice) > 5
    assert all(bool(re.search("read it out|voz alta", note)) == (players > 1) for note in advice)


def test_it_works_out_which_jester_was_played():
    """In this game, calling each Jester X1 wherever that fits leads to a false refusal later."""
    game = rg.from_code(
        "R13ukoJLsK7Q7UctfJqgTO1j5KmKyvNzv9m8WStSwiXNnMZYdJG4YBCX1ofVspUUDKaFv4IelUHON3cZoRP"
    )
    follow(game, [], None, "en")


def test_enter_makes_the_move_that_was_advised():
    game = rg.Game(rg.new_game(seed=3, rules=RULES))

    def player():
        nonlocal game
        yield from opening(game, 0)
        while not game.state.is_over:
            saved = program.saving.load(program.saving.latest_path())
            game = game.play(saved.now.advice)
            yield ""
            yield from came_up(game.moves[-1], 0)
            if len(game.moves) == 12:
                return

    screens = "".join(converse([], player()))
    advised = re.findall(r"^Advice: (.*?)\.", screens, re.M)
    assert advised[:12] == [rg.describe(move.action) for move in game.moves]
    assert rg.describe(rg.observe(game.state, 0)).splitlines()[-3] in screens


@pytest.mark.slow
@pytest.mark.parametrize(("players", "lang"), [(1, "en"), (2, "es"), (3, "en"), (4, "es")])
def test_it_keeps_only_the_score(players, lang):
    for game in (true_game(players, 1), true_game(players, 1, random_bot)):
        typed, checks = opening(game, None, lang), []
        for before, move, after in steps(game):
            if isinstance(move.action, rg.Play | rg.PlayJester):
                first = len(typed) + 1
                typed += [spoken_move(rg.Play(move.action.cards), lang), *came_up(move, None, lang)]
                checks.append((before, move, after, first, len(typed)))
        options = ["--use", "score", "--players", players, "--lang", lang]
        screens = converse(options, [*typed, "lost"])
        for before, move, after, first, last in checks:
            if after.enemy:
                assert rg.describe(after.enemy, lang=lang) in screens[last]
                heals = bool(re.search("under the Tavern|bajo la Taberna", screens[first]))
                assert heals == bool(only(rg.Healed, move)) or not before.discard
                draws = bool(re.search("> (Draw|Reparte)", screens[first]))
                assert draws == bool(only(rg.Drew, move)) or not before.tavern_size
        ending, words = "".join(screens[len(typed) :]), program.WORDS[lang]
        assert (rg.describe(rg.Outcome.WON, lang=lang) in ending) == game.state.won
        assert (words["lost"] in ending) != game.state.won
        assert words["defeated"].format(count=game.state.defeated) in ending
