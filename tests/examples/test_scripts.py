import random
import sys

import pytest

import regicide as rg
from examples.monte_carlo_bot import monte_carlo_bot
from regicide.bots import expert_bot, random_bot, simulate
from tests.helpers import ROOT, expert_game, run


def example(name, *arguments, typed):
    lines = "".join(f"{line}\n" for line in typed)
    done = run(sys.executable, ROOT / "examples" / name, *arguments, input=lines)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_console_plays_a_whole_game(players):
    game = expert_game(players, 7)
    typed = ["?", "nonsense", "discard AC", *(move.action for move in game.moves)]
    output = example("console.py", players, 7, typed=typed)
    assert "I do not know 'nonsense'" in output
    assert "nothing to pay" in output
    assert output.endswith(
        f"{rg.describe(game.state.outcome)}\nEnemies defeated: {game.state.defeated}. Seed: 7\n"
    )


def test_the_search_bot_beats_chance():
    search, chance = (simulate(bot, games=4, players=2) for bot in (monte_carlo_bot, random_bot))
    assert search.mean_defeated > chance.mean_defeated + 1


def symbols(cards):
    return " ".join(str(card)[:-1] + "♣♦♥♠"["CDHS".index(str(card)[-1])] for card in cards)


@pytest.mark.parametrize("lang", ["en", "es"])
def test_real_cards_follows_a_whole_game_with_a_real_deck(lang):
    deck, dealt = rg.RandomDealer(random.Random(1)), []
    game = rg.Game(rg.new_game(dealer=lambda request: dealt.append(deck(request)) or dealt[-1]))
    typed = [symbols(dealt[:1]), symbols(dealt[1:4]), symbols(dealt[4:])]
    while not game.state.is_over:
        game = game.play(expert_bot(rg.observe(game.state, 0), None), dealer=deck)
        typed += ["", *filter(None, [symbols(game.moves[-1].dealt)])]
    output = example("real_cards.py", "--lang", lang, typed=typed)
    assert game.state.defeated > 8
    assert output.endswith(rg.describe(rg.observe(game.state, 0), lang=lang) + "\n")


def test_real_cards_lets_a_mistyped_card_be_corrected():
    typed = [
        "qs",
        "jx",
        "jh",
        "undo",
        "jc",
        "2c 3c 4c 5c 6c 7c 8c 9s 10c",
        "2c 3c 4c 5c 6c 7c 8c 9s",
    ]
    typed += ["9s", "fix 2c 2d", "fix 3c 4c", "fix kd kh", "fix 9s 9h", "quit"]
    output = example("real_cards.py", typed=typed)
    for piece in [
        "Queen of Spades cannot come up",
        "I do not know 'jx'",
        "(8 to go)",
        "10 of Clubs left over",
        "Jack of Clubs, with 11 of 20 health and an attack of 1",
        "Shield: 9.",
        "Your hand: 2 of Diamonds, 3 of Clubs",
        "4 of Clubs cannot come up",
        "Name a card that you have typed",
        "You do not hold 9S",
    ]:
        assert piece in output
