import re
from datetime import UTC, datetime

import pytest

import regicide as rg
from regicide import analysis
from tests.cli.running import PAIR, SOLO, actions, code_in, copied_command, output, play, resume
from tests.cli.terminal import OnTerminal
from tests.helpers import expert_game, lowest

# After the 8 of Spades, the 2 pays what is left. After the 2 of Clubs, the rest cannot pay 10.
RISKY = rg.position(hands=["AH 2C 8S"], enemy="JH", flips_left=0)


def test_a_bot_can_be_named_as_it_is_shown():
    typed = ["jester", "Play the Jester, and P3 (bot) goes next."]
    shown = play("--players", 3, "--bots", 2, "--seed", 5, typed=typed)
    assert "P1, P2 (bot) or P3 (bot)" in shown
    assert re.search(r"P1 plays a Jester.*P3 \(bot\) goes next", shown)


def test_the_first_screen_tells_a_newcomer_enough():
    shown = play("--seed", 12, typed=["9x", "2h 4h", "undo", "hnit", "moves"])
    for piece in [
        "Jack of Spades   Immune to the power of ♠",
        "20/20\nAttack 10\nCastle J♣ J♦ J♥ Q♣",
        "Tavern 32",
        "A♣  2♥  2♠  4♥  5♠  8♠  9♥  10♦",
        "'9x' is not a card",
        "must be of one number",
        "no move of yours",
        "the command 'hint'",
        "A♣ 9♥   Deals 20 damage. Defeats the enemy exactly.",
    ]:
        assert piece in shown


def test_a_mistyped_move_is_not_taken_for_a_mistyped_command():
    assert "the command" not in play("--seed", 12, typed=["discard 9x"])


def test_the_legend_and_the_typing_tip_come_once_and_when_asked_for():
    shown = play("--seed", 12, typed=[*actions(SOLO)[:6], "", "help"])
    assert (shown.count("double damage"), shown.count("Type a move like")) == (3, 2)


def test_the_screen_shows_the_royals_that_remain():
    state = rg.position(hands=["2C"], enemy="KD", castle="KS KC")
    assert re.search("Enemy 10 of 12.*\nCastle K♣ K♠\n", resume(state), re.S)


def test_log_tells_each_move_and_keeps_a_partners_draws_secret():
    game = PAIR.at(max(n for n, move in enumerate(PAIR.moves[:30]) if move.seat == 0))
    log = resume(game, "--bots", 1, typed=["log"], COLUMNS="900").partition("P1> log")[2]
    numbers = re.findall(r"^(\d+) +P", log, re.M)
    assert numbers == [str(n + 1) for n in range(len(game.moves))]
    assert re.search("P1 draws the", log)
    assert set(re.findall(r"P2 \(bot\) draws (\D+?)\b", log)) <= {"a"}
    assert "No move has been made" in play(typed=["log"])


def test_the_end_shows_each_seats_stats():
    shown, (first, second) = resume(PAIR), analysis.stats(PAIR)
    assert re.search(rf"P1 +P2\nDamage dealt +{first.damage} +{second.damage}\n", shown)
    assert re.search(rf"Cards paid +{first.cards_paid} +{second.cards_paid}\n", shown)


def test_bots_undo_and_resume():
    game = expert_game(2, 12)
    mine = actions(game, seats=[0])
    typed = [*mine[:4], "undo", "/UNDO", *mine[2:5], "quit"]
    shown = play("--players", 2, "--bots", 1, "--seed", 12, "--save", "my game.json", typed=typed)
    assert copied_command(shown) == ["play", "--resume", "my game.json", "--bots", "1"]
    assert re.search(r"P2 \(bot\) draws (a card|\d+ cards)", shown)
    assert not re.search(r"P2 \(bot\) draws the", shown)
    assert actions(rg.load("my game.json"), seats=[0]) == mine[:5]
    play(*copied_command(shown)[1:], typed=mine[5:])
    assert rg.load("my game.json") == game


def test_bots_alone_finish_a_game_that_has_no_seed():
    rg.save(rg.Game(rg.new_game(2, dealer=lowest)), "real.json")
    play("--resume", "real.json", "--bots", 2)
    assert rg.load("real.json").state.is_over


def test_daily_and_first():
    before = datetime.now(UTC).date().isoformat()
    play("--daily", "--players", 3, "--first", 3, "--rules", "Simplified", "--save", "g.json")
    start = rg.load("g.json").start
    assert start.seed in (before, datetime.now(UTC).date().isoformat())
    assert start == rg.new_game(3, seed=start.seed, first=2, rules=rg.SIMPLIFIED)
    firsts = [
        play("--players", 4, "--first", "random", "--seed", s).split(", press")[0][-2:]
        for s in (1, 1, 2)
    ]
    assert firsts[0] == firsts[1] != firsts[2]


def test_replay_tells_every_move_of_a_file_or_a_code():
    rg.save(PAIR, "g.json")
    shown = output("replay", "g.json", "--lang", "es")
    assert re.findall(r"Jugada (\d+)", shown) == [str(n + 1) for n in range(len(PAIR.moves))]
    assert rg.describe(PAIR.state.outcome, lang="es") in shown
    assert output("replay", f"`{rg.to_code(PAIR)}`.", "--lang", "es") == shown


def test_moves_marks_a_move_that_is_certain_to_lose():
    rows = dict(re.findall(r"^(2♣|8♠)  +(.*)$", resume(RISKY, typed=["moves"]), re.M))
    assert ("loses" in rows["2♣"].lower(), "loses" in rows["8♠"].lower()) == (True, False)


def test_a_person_is_asked_before_a_needless_loss_and_a_script_is_not():
    shown = resume(RISKY, typed=["2c", "what?", "n", "code"], keyboard=True)
    assert (shown.count("Make it anyway?"), code_in(shown).moves) == (2, ())
    assert code_in(resume(RISKY, typed=["2c", "y"], keyboard=True)).state.is_over
    assert code_in(resume(RISKY, typed=["2c"])).state.is_over
    hopeless = rg.position(hands=["2C 3C"], enemy="QH", flips_left=0)
    assert code_in(resume(hopeless, typed=["2c"], keyboard=True)).state.is_over


@pytest.mark.parametrize(
    ("hands", "enemy", "move"),
    [
        (["X1 9S 8S 7C", "", "4C 8D 7D 10D", "2H"], "KH", "jester 2"),
        (["10C 9H 8S 7H", "", "4H 8D 7D 10D", "5C 6H 3H 9C"], "JH", "8s"),
    ],
)
def test_a_person_is_asked_before_a_move_that_dooms_a_partner(hands, enemy, move):
    state = rg.position(hands=hands, enemy=enemy)
    shown = resume(state, "--bots", 3, typed=[move, "n"], keyboard=True)
    assert (shown.count("Make it anyway?"), code_in(shown).moves) == (1, ())


@pytest.mark.parametrize(
    ("position", "row"),
    [
        ({"hands": ["X1 2C", "3C"]}, r"X1 P2 +.*immunity"),
        ({"hands": ["4C 7H"], "phase": rg.Phase.DISCARD}, r"4♣ 7♥ +Pays 11"),
        ({"hands": ["4C 7H"]}, r"flip +.*Draws 8 cards"),
        ({"hands": ["4C 7H"], "tavern": ""}, r"flip +.*Draws (no|0) cards"),
    ],
)
def test_each_kind_of_move_has_a_preview(position, row):
    state = rg.position(enemy="JH", **position)
    assert re.search(row, resume(state, typed=["moves"]), re.I)


def test_discards_shows_the_pile():
    state = rg.position(hands=["2C"], enemy="JH", discard="9D 3S")
    assert "Discard pile (2)  3♠ 9♦\n" in resume(state, typed=["discards"])
    assert "Pila de descarte (0)  (vacía)" in play("--lang", "es", typed=["descartes"])


def test_code_and_the_end_screen_give_the_game_so_far():
    shown = play("--seed", 12, "--lang", "es", typed=[*actions(SOLO)[:3], "Código", "undo"])
    assert code_in(shown.partition("P1> undo")[0]) == SOLO.at(3)
    assert code_in(shown) == SOLO.at(2)
    shown = resume(SOLO.at(60), typed=actions(SOLO)[60:])
    assert code_in(shown) == SOLO
    assert copied_command(shown) == ["review", rg.to_code(SOLO)]


def test_an_unclear_move_gets_its_readings_to_choose_from():
    state = rg.position(hands=["5C 5H 9D KS"], enemy="JS")
    shown = resume(state, typed=["#1", "5", "#3", "hint", "# 2", "#1"])
    assert re.search(r"#1 +5♣ +Deals 10 damage.*\n#2 +5♥ +Deals 5 damage", shown)
    assert shown.count("no such choice") == 3  # too early, too high, and too late
    assert actions(code_in(shown)) == [rg.Play("5H")]


@pytest.mark.parametrize(
    ("answers", "made"),
    [(["y"], 1), (["#1"], 1), (["no"], 0), (["no", "y"], 0), (["hint", "y"], 0)],
    ids=str,
)
def test_a_remark_asks_before_it_is_played_and_yes_answers_only_at_once(answers, made):
    state = rg.position(hands=["7C 9D KS"], enemy="JS")
    shown = resume(state, typed=["i have a 7", *answers])
    assert shown.count("Did you mean") == 1
    assert actions(code_in(shown)) == [rg.Play("7C")] * made


def test_a_hand_is_hidden_until_its_owner_is_ready():
    with OnTerminal("play", "--players", 2, "--seed", 12, env={"NO_COLOR": "1"}) as tty:
        assert "Your hand" not in tty.expect("P1, press Enter")
        tty.type("")
        for action in actions(PAIR):
            if "P2, press Enter" in (screen := tty.expect("P1> ", "P2, press Enter")):
                break
            tty.type(action)
        assert "Your hand" not in screen.rpartition("\x1b[2J")[2]
        assert "\x1b[3J" in screen
        tty.type("")
        assert "Your hand" in tty.expect("P2> ")
        assert not re.search(rb"\x1b\[[\d;]*[39]\dm", tty.output)  # no colour
