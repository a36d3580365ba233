"""The bots see what a variant does after a kill, and weigh its chance as chance."""

import random

import attrs
import pytest

import regicide as rg
from regicide._kernel.ai.scoring import score_view
from regicide._search.trying import Trier
from regicide.bots import expert_bot, master_bot, play_out, rate_actions
from regicide.variants import Castle, Trait, Variant
from tests.analysis.cases import Blunting
from tests.bots.test_expert_variants import view_of
from tests.kernel.helpers import backend_at, varied_states

both_bots = pytest.mark.parametrize("bot", [expert_bot, master_bot])


class Reinforcements(Variant):
    name = "ahead_test_reinforcements"

    def on_reveal(self, turn):
        for seat in range(turn.view.players):
            turn.draw(seat, 3)


@both_bots
def test_it_draws_before_the_next_enemy_takes_its_cards(bot):
    position = {"hands": ["5H 6H 10D"], "enemy": "KH", "damage": 37, "castle": "KS"}
    view = view_of(Trait("KS", discard=2), flips_left=0, **position)
    assert bot(view, random.Random(0)) == rg.Play("10D")
    assert dict(rate_actions(view))[rg.Play("5H")] == 0


@both_bots
def test_it_kills_when_the_next_enemy_brings_cards(bot):
    position = {"hands": ["8S", "2C"], "enemy": "JH", "damage": 16, "spades": 2, "castle": "JC"}
    view = view_of(Reinforcements(), **position)
    assert bot(view, random.Random(0)) == rg.Play("8S")
    assert rate_actions(view)[0][1] > 0.8


@both_bots
def test_it_prefers_a_sure_win_to_a_gamble(bot):
    position = {"hands": ["9H 10C"], "enemy": "KS", "damage": 33, "castle": "", "flips_left": 0}
    view = view_of(Blunting(), tavern="AC 2C 5C 8C 9C", **position)
    ratings = dict(rate_actions(view))
    assert bot(view, random.Random(0)) == rg.Play("10C")
    assert ratings[rg.Play("10C")] == 1
    # It wins two times in five, and a loss at this point counts for a little under 0.6.
    assert ratings[rg.Play("9H")] == pytest.approx(0.4 + 0.6 * 0.59, abs=0.01)


@pytest.mark.parametrize("cost", [1, 2])
def test_it_does_not_put_off_a_kill_for_harm_that_will_come_anyway(cost):
    hands = ["2H 5S 7D 9H 10C", "3C 4D 6S 8H 10D", "AC 2S 5D 7H 9S", "3H 4S 6D 8C 10S"]
    position = {"hands": hands, "enemy": "QH", "damage": 15, "spades": 10, "castle": "KD"}
    harmless, harmful = (view_of(Trait("KD", discard=n), **position) for n in (0, cost))
    usual, real = (dict(rate_actions(view))[rg.Play("10C")] for view in (harmless, harmful))
    assert real == pytest.approx(usual)


def thrown_away(game):
    """Whether a move was certain to lose while another was not."""
    for number in range(max(len(game.moves) - 3, 0), len(game.moves)):
        state = game.at(number).state
        doomed = {action: rg.preview(state, action).doomed for action in rg.legal_actions(state)}
        if doomed[game.moves[number].action] and not all(doomed.values()):
            return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "games", "castle"),
    [
        (expert_bot, 166, []),
        pytest.param(master_bot, 3, [Castle("KC KD")], marks=pytest.mark.long),
    ],
)
def test_no_game_is_thrown_away_when_each_enemy_takes_two_cards(bot, games, castle):
    backend_at("compiled", score_view)
    rules = rg.Rules(solo_flips=0, variants=[*castle, Trait(discard=2)])
    starts = [rg.new_game(1, seed=seed, rules=rules) for seed in range(games)]
    played = [play_out(start, bot, random.Random(0)) for start in starts]
    lost = [game for game in played if not game.state.won]
    assert len(lost) >= games / 3
    assert [rg.to_code(game) for game in lost if thrown_away(game)] == []


@pytest.mark.slow
def test_it_expects_of_a_play_what_its_preview_tells():
    traits, plays = [Trait(armor=3), Trait(immune="clubs"), Trait(immune="spades")], 0
    for number, state in enumerate(varied_states(400)[:120]):
        rules = attrs.evolve(state.rules, variants=[*state.rules.variants, traits[number % 3]])
        view = attrs.evolve(rg.observe(state, state.turn), rules=rules)
        for play in [action for action in rg.legal_actions(view) if isinstance(action, rg.Play)]:
            seen, plays = rg.preview(view, play), plays + 1
            assert Trier(view).damage_and_shield(play) == (seen.damage, seen.shield)
    assert plays > 200
