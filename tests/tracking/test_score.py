import pytest
from hypothesis import given

import regicide as rg
from regicide import testing
from tests.helpers import steps


@given(testing.games())
def test_enemy_after_keeps_the_score_of_real_fights(game):
    for before, move, after in steps(game):
        plays = [*before.table, move.action.cards]
        fresh = before.enemy.card != game.start.enemy.card
        if fresh and isinstance(move.action, rg.Play | rg.PlayJester | rg.Yield):
            enemy = rg.enemy_after(before.enemy.card, plays, rules=before.rules)
            kills = [event for event in move.events if isinstance(event, rg.EnemyDefeated)]
            if kills:
                assert (enemy.health, enemy.damage == enemy.max_health) == (0, kills[0].exact)
            else:
                assert enemy == after.enemy


def test_enemy_after_takes_one_play_or_a_list():
    assert rg.enemy_after("QS").health == 30
    for play in ("AC 7S", rg.CardSet("AC 7S"), ["AC 7S", ""]):
        enemy = rg.enemy_after("QS", play)
        assert (enemy.health, enemy.attack, enemy.held_back) == (14, 15, 8)
    assert rg.enemy_after("QS", rg.Card.parse("X2")).immune is False
    assert rg.enemy_after("QS", ["AC", "7S"]).health == 21


@pytest.mark.parametrize(
    ("plays", "reason", "words"),
    [
        (["7S", "AC 7S"], "not_in_hand", "7S is on the table"),
        (["JS"], "not_in_hand", "JS is the enemy"),
        (["10C", "2C"], "game_over", "already defeated"),
        (["7S 8S"], "mixed_ranks", "one number"),
        (["X1 X2"], "jester_alone", "alone"),
    ],
)
def test_enemy_after_refuses_an_illegal_play(plays, reason, words):
    with pytest.raises(rg.IllegalAction, match=words) as refused:
        rg.enemy_after("JS", plays)
    assert refused.value.reason == reason
    assert rg.describe(refused.value, lang="es") != str(refused.value)
