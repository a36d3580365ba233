"""`odds`, `why`, `review` and `solve`, on games short enough to need no compiled code."""

import json
import re

import pytest

import regicide as rg
from regicide import analysis
from regicide._cli import advice
from regicide._cli.review import bad_luck, show_chart
from regicide._cli.terminal import Terminal
from regicide.bots import rate_actions
from regicide.variants import Trait
from tests.cli.running import SOLO, actions, code_in, copied_command, output, play, regicide, resume
from tests.cli.terminal import OnTerminal
from tests.helpers import lowest, random_game

# The 10 of Clubs wins. After the 3 of Hearts, the King's attack cannot be paid.
LAST = rg.position(hands=["10C 3H"], enemy="KS", damage=20, castle="", flips_left=0, seed="hush")
VIEW = rg.observe(LAST, 0)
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
    shown = output(*copied_command(ending), "--lang", lang)
    assert [
        line for line in [*lines, "  0% └!"] if line not in re.sub("  +(?!0)", "  ", shown)
    ] == []


def test_a_mistake_is_shown_with_its_situation_its_reasons_and_a_way_back():
    rg.save(THROWN, "my game.json")
    shown = output("review", "my game.json")
    explanation = analysis.review(THROWN).moves[0].explanation
    assert re.search("Enemy +K♠ with 20 health and 20 attack *\nHand +3♥ 10♣", shown)
    assert re.search(f"Tavern {THROWN.start.tavern_size} .* Jesters 0", shown)
    assert rg.describe(explanation) in shown
    assert "Victory" in output(*copied_command(shown), typed=["10c"])
    assert rg.load("my game.json") == THROWN
    (move,) = json.loads(output("review", "my game.json", "--json"))["moves"]
    assert move["reasons"] == [{"cause": "forced_win", "value": 0, "best_value": 1}]
    assert move["explanation"] == rg.describe(explanation)


def verdicts_of(*percents):
    """A pair stands for a mistake: the chance with the best move, and with the move made."""
    pairs = [each if isinstance(each, tuple) else (each, each) for each in percents]
    move = rg.Yield()
    return [analysis.Verdict(0, move, b / 100, move, a / 100, a != b, VIEW) for a, b in pairs]


@pytest.mark.parametrize(
    ("percents", "is_lost", "falls"),
    [
        ([90, 96, 88, 80, 71, 62, 64], False, [(1, 4, 96, 62)]),
        ([96, 90, 85, 92, 96], False, []),
        ([96, (95, 50), 48], False, []),
        ([96, (60, 30), 28], False, [(0, 0, 96, 60)]),
        ([96, 60, 95, 50], False, [(0, 0, 96, 60), (2, 2, 95, 50)]),
        ([80, 80], True, [(1, 1, 80, 0)]),
        ([80, (80, 0)], True, []),
    ],
    ids=["slide", "wobble", "mistake", "before a mistake", "twice", "lost", "thrown away"],
)
def test_a_large_fall_that_no_mistake_explains_is_bad_luck(percents, is_lost, falls):
    found = bad_luck(verdicts_of(*percents), 200, is_lost)
    assert [(f.first, f.last, round(100 * f.before), round(100 * f.after)) for f in found] == falls


def test_review_tells_bad_luck():
    """The only move draws one card. Each wins the game, but for the one that comes."""
    facts = {"enemy": "KS", "damage": 31, "castle": "", "flips_left": 0}
    rules = rg.Rules(enemy_attack=(0, 0, 0))
    state = rg.position(hands=["AD"], tavern="2H 8H 9H 10H 8C 9C", rules=rules, **facts)
    dealt = rg.Game(state).play(rg.Play("AD"), dealer=lambda _: min(rg.CardSet("2H")))
    code = rg.to_code(dealt.play(rg.Play("2H")))
    shown = output("review", code)
    assert re.search(r"Move 1: bad luck.*fell from \d\d% to 0%.*Hand +2♥", shown, re.S)
    moves = json.loads(output("review", code, "--json"))["moves"]
    assert [move["bad_luck"] for move in moves] == [True, False]


def test_review_as_json_is_the_librarys_review():
    game = rg.Game(SOLO.at(len(SOLO.moves) - 4).state)
    for action in actions(SOLO)[-4:]:
        game = game.play(action)
    rg.save(game, "g.json")
    data = json.loads(output("review", "g.json", "--games", 8, "--json"))
    verdicts = analysis.review(game, games=8).moves
    for number, (move, verdict) in enumerate(zip(data["moves"], verdicts, strict=True)):
        view = rg.observe(game.at(number).state, 0)
        read = {name: rg.parse_action(move[name], view) for name in ("action", "best")}
        for name in ("seat", "action", "chance", "best", "best_chance", "is_mistake"):
            assert (move | read)[name] == getattr(verdict, name)


def test_review_says_how_many_games_it_rests_on():
    assert "Each chance comes from 30 games" in output("review", rg.to_code(THROWN), "--games", 30)
    hurried = ["review", rg.to_code(THROWN), "--seconds", 0]
    assert "time for only about 1 game for each" in output(*hurried)
    assert json.loads(output(*hurried, "--json"))["moves"][0]["games"] == 1


def test_under_a_variant_a_review_has_a_time_limit_by_default(monkeypatch):
    monkeypatch.setattr("regicide._cli.review._SECONDS_UNDER_A_VARIANT", 0)
    code = rg.to_code(random_game(1, 0, rg.Rules(variants=[Trait(armor=1)])).at(1))
    assert "time for only about 1 game" in output("review", code)
    assert "comes from 2 games" in output("review", code, "--games", 2, "--seconds", 600)


def test_a_game_with_no_moves_or_no_mistakes_is_reviewed():
    assert "no moves to review" in output("review", rg.to_code(LAST))
    assert output("review", rg.to_code(LAST), "--json") == '{"moves": []}\n'
    won = rg.to_code(rg.Game(LAST).play(rg.Play("10C")))
    assert "No move was a clear mistake" in output("review", won)


@pytest.mark.parametrize("width", [200, 40])
def test_the_chart_fits_and_shows_each_mistake_where_the_chance_falls(width, capsys):
    verdicts = [
        analysis.Verdict(0, action, float(number < 30), action, 1.0, number == 30, VIEW)
        for number, action in enumerate(actions(SOLO))
    ]
    terminal = Terminal("en")
    terminal.console.size = (width, 25)
    show_chart(verdicts, terminal)
    shown = capsys.readouterr().out
    top, *middle, axis, numbers = shown[shown.index("100%") :].splitlines()[:10]
    assert len(middle) == 7
    assert len(top.rstrip()) == axis.index("!")
    assert numbers.startswith("      1 ")
    assert axis.index("!") - 6 == 30 // ((int(numbers.split()[1]) - 1) // 10)
    assert max(map(len, shown.splitlines())) <= width


def test_solve_shows_the_win_only_when_asked():
    code = rg.to_code(THROWN)
    shown = output("solve", code)
    assert re.search("can be won.*Bronze medal.*easy.*200 of 200", shown, re.S)
    hidden = output("solve", code, "--json")
    assert not re.search("10C|10♣|Clubs|hush|R1", shown + hidden)
    assert json.loads(hidden).keys() == {"solved", "medal", "grade", "difficulty"}
    assert "P1 juega el 10 de tréboles" in output("solve", code, "--moves", "--lang", "es")
    data = json.loads(output("solve", code, "--moves", "--json"))
    assert (data["solved"], data["medal"], data["moves"]) == (True, "bronze", ["play 10C"])
    assert rg.from_code(data["code"]).state.won


def test_solve_at_searches_on_from_that_move():
    last = len(SOLO.moves) - 1
    options = ["solve", rg.to_code(SOLO), "--at", last, "--moves", "--games", 2, "--effort", 4]
    shown = output(*options)
    assert (f"can be won from move {last}" in shown, "Move 1 " in shown) == (True, False)
    data = json.loads(output(*options, "--json"))
    win = rg.from_code(data["code"])
    assert (win.state.won, win.at(last - 1)) == (True, SOLO.at(last - 1))
    assert data["moves"] == list(map(str, actions(win)[last - 1 :]))


def test_solve_says_that_finding_no_win_proves_nothing():
    shown = output("solve", rg.to_code(HOPELESS), "--moves")
    assert re.search("No win was found. There may still be one.*very hard", shown, re.S)
    data = json.loads(output("solve", rg.to_code(HOPELESS), "--moves", "--json"))
    assert [data[key] for key in ("solved", "medal", "moves", "code")] == [False, None, None, None]


def test_solve_takes_the_deal_options_of_play():
    options = ["--players", 3, "--seed", 4, "--first", 2, "--rules", "simplified"]
    data = json.loads(output("solve", *options, "--games", 3, "--effort", 1, "--json"))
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
        with OnTerminal(command, rg.to_code(THROWN), env={"REGICIDE_COMPILE": "0"}) as tty:
            assert tty.finish() == 0
            assert bar in tty.output.decode()


def test_odds_without_numba_answers_from_fewer_games_and_says_so_once(monkeypatch):
    monkeypatch.setattr(advice, "_SECONDS", 0)
    shown = resume(LAST, typed=["odds", "odds"])
    assert re.search(r"10♣ +100% +\(hint\) Deals 20.*\n3♥ +0% +.*Loses the game", shown)
    assert len(re.findall("fewer games than usual.*\n.*unset REGICIDE_COMPILE", shown)) == 1


def test_odds_gives_the_librarys_chances_for_the_hint_and_for_any_move(monkeypatch):
    monkeypatch.setattr(advice, "usual_games", lambda _: 4)
    monkeypatch.setattr(advice, "warm_up", lambda compile: False)
    monkeypatch.setattr(advice, "_SECONDS", 600)
    game = SOLO.at(len(SOLO.moves) - 8)
    view = rg.observe(game.state, 0)
    liked = [action for action, _ in rate_actions(view)[:3]]
    own = next(action for action in rg.legal_actions(view) if action not in liked)
    shown = resume(game, typed=[f"odds {own}"])
    results = analysis.analyze(view, actions=[*liked[:2], own], games=4)
    marks = {liked[0]: "(hint)", own: "(yours)"}
    rows = [(f"{report.win_rate:.0%}", marks.get(action, "")) for action, report in results]
    assert re.findall(r" (\d+%) +(\(\w+\))?", shown) == rows
    assert code_in(shown) == game


def test_why_explains_the_hint_or_the_players_own_move_and_makes_no_move(monkeypatch):
    monkeypatch.setattr(advice, "usual_games", lambda _: 200)
    shown = resume(LAST, typed=["why", "why 3h", "why 9d", "why play"])
    _, hint, own, illegal, _ = shown.split("P1> why")
    view = rg.observe(LAST, 0)
    assert rg.describe(analysis.explain(view, rg.Play("10C"))) in hint
    assert rg.describe(analysis.explain(view, rg.Play("3H"))) in own
    assert re.search(r"3♥ +0% +\(yours\).*\n10♣ +100% +\(hint\)", own)
    assert "You do not hold" in illegal
    assert code_in(shown).moves == ()


def test_from_a_few_games_why_gives_the_reason_and_no_chances(monkeypatch):
    monkeypatch.setattr(advice, "usual_games", lambda _: 3)
    shown = resume(LAST, typed=["why"])
    assert ("wins at once" in shown, "%" in shown) == (True, False)


def test_a_choice_after_why_is_judged_and_not_played():
    state = rg.position(hands=["10C 10H"], enemy="KS", damage=20, castle="", flips_left=0)
    shown = resume(state, typed=["why 10", "#2"])
    assert re.search(r"10♥ +0% +\(yours\)", shown)
    assert code_in(shown).moves == ()


def test_ctrl_c_during_odds_does_not_end_the_game(monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(advice, "analyze", interrupted)
    assert "Victory" in resume(LAST, typed=["odds", "10c"])
