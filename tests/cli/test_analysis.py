"""`odds`, `review`, `solve` and the newer bots, on games short enough to need no compiled code."""

import json
import random
import re

import pytest

import regicide as rg
from regicide import analysis, bots
from regicide._cli.commands.review import show_review
from regicide._cli.play import odds
from regicide._cli.terminal.console import Terminal
from tests.cli.running import SOLO, actions, copied_command, output, play, regicide
from tests.cli.terminal import OnTerminal
from tests.helpers import lowest

OFF = {"REGICIDE_COMPILE": "0"}
# The 10 of Clubs wins. After the 3 of Hearts, the King's attack cannot be paid.
LAST = rg.position(hands=["10C 3H"], enemy="KS", damage=20, castle="", flips_left=0, seed="hush")
THROWN = rg.Game(LAST).play(rg.Play("3H"))
HOPELESS = rg.position(hands=["2H"], enemy="KS", castle="", flips_left=0)


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("en", ["Move 1, by P1: 100 points lost", "Better  Play the 10 of Clubs: 100%"]),
        ("es", ["Jugada 1, de P1: 100 puntos perdidos", "Jugar el 3 de corazones: 0%"]),
    ],
)
def test_the_end_screen_leads_to_a_review_of_the_mistake(lang, lines):
    ending = play("--resume", rg.to_code(LAST), typed=["3h"])
    shown = output(*copied_command(ending), "--lang", lang, **OFF)
    assert [line for line in [*lines, "  0% └!"] if line not in shown] == []


def test_review_as_json_is_the_librarys_review():
    game = rg.Game(SOLO.at(len(SOLO.moves) - 4).state)
    for action in actions(SOLO)[-4:]:
        game = game.play(action)
    rg.save(game, "g.json")
    data = json.loads(output("review", "g.json", "--games", 8, "--json", **OFF))
    verdicts = analysis.review(game, games=8).moves
    for number, (move, verdict) in enumerate(zip(data["moves"], verdicts, strict=True)):
        view = rg.observe(game.at(number).state, 0)
        read = {name: rg.parse_action(move[name], view) for name in ("action", "best")}
        assert move | read == {name: getattr(verdict, name) for name in move}
        assert len(move) == 6


def test_a_game_with_no_moves_or_no_mistakes_is_reviewed():
    assert "no moves to review" in output("review", rg.to_code(LAST))
    assert output("review", rg.to_code(LAST), "--json") == '{"moves": []}\n'
    won = rg.to_code(rg.Game(LAST).play(rg.Play("10C")))
    assert "No move was a clear mistake" in output("review", won, **OFF)


@pytest.mark.parametrize(("width", "charset"), [(200, "utf-8"), (40, "utf-8"), (60, "ascii")])
def test_the_chart_fits_and_shows_each_mistake_where_the_chance_falls(width, charset, capsys):
    verdicts = [
        analysis.Verdict(0, action, float(number < 30), action, 1.0, number == 30)
        for number, action in enumerate(actions(SOLO))
    ]
    terminal = Terminal().speak("en")
    terminal.console.size, terminal.charset = (width, 25), charset
    show_review(SOLO, verdicts, terminal)
    shown = capsys.readouterr().out
    top, *middle, axis, numbers = shown[shown.index("100%") :].splitlines()[:10]
    assert len(middle) == 7
    assert len(top.rstrip()) == axis.index("!")
    assert numbers.startswith("      1 ")
    assert axis.index("!") - 6 == 30 // ((int(numbers.split()[1]) - 1) // 10)
    assert max(map(len, shown.splitlines())) <= width
    assert shown.isascii() == (charset == "ascii")


def test_solve_shows_the_win_only_when_asked():
    code = rg.to_code(THROWN)
    shown = output("solve", code, **OFF)
    assert re.search("can be won.*Bronze medal.*easy.*200 of 200", shown, re.S)
    hidden = output("solve", code, "--json", **OFF)
    assert not re.search("10C|10♣|Clubs|hush|R1", shown + hidden)
    assert json.loads(hidden).keys() == {"solved", "medal", "grade", "difficulty"}
    assert "P1 juega el 10 de tréboles" in output("solve", code, "--moves", "--lang", "es", **OFF)
    data = json.loads(output("solve", code, "--moves", "--json", **OFF))
    assert (data["solved"], data["medal"], data["moves"]) == (True, "bronze", ["play 10C"])
    assert rg.from_code(data["code"]).state.won


def test_solve_says_that_finding_no_win_proves_nothing():
    shown = output("solve", rg.to_code(HOPELESS), "--moves", **OFF)
    assert re.search("No win was found. There may still be one.*very hard", shown, re.S)
    data = json.loads(output("solve", rg.to_code(HOPELESS), "--moves", "--json", **OFF))
    assert [data[key] for key in ("solved", "medal", "moves", "code")] == [False, None, None, None]


def test_solve_takes_the_deal_options_of_play():
    options = ["--players", 3, "--seed", 4, "--first", 2, "--rules", "simplified"]
    data = json.loads(output("solve", *options, "--games", 3, "--effort", 1, "--json", **OFF))
    start = rg.new_game(3, seed=4, first=1, rules=rg.SIMPLIFIED)
    assert tuple(data["difficulty"]["defeated"]) == analysis.difficulty(start, games=3).defeated
    assert (data["seed"], data["solved"]) == ("4", analysis.solve(start, effort=1) is not None)


def test_solve_refuses_a_game_that_a_dealer_dealt():
    dealt = SOLO.at(0).play(SOLO.moves[0].action, dealer=lowest)
    for game in (dealt, rg.new_game(dealer=lowest)):
        done = regicide("solve", rg.to_code(game))
        assert (done.status, "a dealer chose" in done.err) == (1, True)


def test_a_terminal_gets_a_progress_bar_for_review_and_solve():
    for command, bar in (("review", "1/1"), ("solve", "/201")):
        with OnTerminal(command, rg.to_code(THROWN), env=OFF) as tty:
            assert tty.finish() == 0
            assert bar in tty.output.decode()


def test_odds_without_numba_answers_from_fewer_games_and_says_so():
    shown = play("--resume", rg.to_code(LAST), typed=["odds"], **OFF)
    assert re.search(r"10♣ +100% +\(hint\) Deals 20.*\n3♥ +0% +.*Loses the game", shown)
    assert re.search("fewer games than usual.*\n.*unset REGICIDE_COMPILE", shown)


def test_odds_gives_the_librarys_chances(monkeypatch):
    asked = []

    def analyze(view, moves, games):
        asked.append(analysis.analyze(view, moves=moves, games=3))
        return asked[-1]

    monkeypatch.setattr(odds, "analyze", analyze)
    shown = play("--seed", 12, "--lang", "es", typed=["probabilidades"], **OFF)
    rates = [f"{report.win_rate:.0%}" for _, report in asked[0]]
    assert (re.findall(r" (\d+%) ", shown), len(rates)) == (rates, 5)
    assert (shown.count("(pista)"), "Numba" in shown) == (1, False)


def test_ctrl_c_during_odds_does_not_end_the_game(monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(odds, "analyze", interrupted)
    assert "Victory" in play("--resume", rg.to_code(LAST), typed=["odds", "10c"])


@pytest.mark.parametrize("name", ["expert", "master", "casual"])
def test_bot_chooses_the_partners(name, monkeypatch):
    real, seats = getattr(bots, f"{name}_bot"), []

    def watched(view, rng):
        seats.append(view.seat)
        return real(view, random.Random(0))

    monkeypatch.setattr(bots, f"{name}_bot", watched)
    state = rg.position(hands=["2C 9C", "9D 10D 10H"], enemy="JS", castle="QS", turn=1)
    options = ["--resume", rg.to_code(state), "--bots", 1, "--bot", name.upper(), "--save", "g"]
    done = regicide("play", *options, **OFF)
    assert (done.status, set(seats)) == (0, {1})
    assert copied_command(done.out) == ["play", "--resume", "g", "--bots", "1", "--bot", name]
    assert done.err.count("Without Numba") == (name == "master")


def test_a_bot_with_no_seat_is_pointed_out():
    assert "add --bots N" in play("--bot", "casual")
