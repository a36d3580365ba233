"""`stats`."""

import attrs
import pytest

import regicide as rg
from regicide.analysis import SeatStats, stats
from regicide.variants import Trait


def played(state, *moves):
    game = rg.Game(state)
    for move in moves:
        game = game.play(rg.parse_action(move, rg.observe(game.state, game.state.turn)))
    return game


def test_each_seat_gets_what_its_own_moves_did():
    state = rg.position(
        hands=["3S 3H 2C 5C 8C KH", "AD 2D 4C 7H"], enemy="JC", discard="9C 9D", castle="QD KD"
    )
    game = played(state, "3S 3H", "discard 2C 5C", "AD 2D", "discard 7H", "8C", "discard KH")
    assert stats(game) == (
        SeatStats(damage=14, cards_paid=3, healed=2, shield=6),
        SeatStats(damage=3, cards_paid=1, cards_drawn=3),
    )
    assert stats(game.play(rg.Play("4C")))[1] == attrs.evolve(stats(game)[1], damage=7, kills=1)
    assert stats(game.at(0)) == (SeatStats(), SeatStats())


def test_a_flip_draws_for_nobody_and_a_variant_changes_the_damage():
    rules = rg.Rules(variants=[Trait(armor=2)])
    game = played(rg.position(hands=["10C"], enemy="JS", damage=2, rules=rules), "10C", "flip")
    assert stats(game) == (SeatStats(damage=18, kills=1, exact_kills=1),)


def test_a_state_is_refused():
    with pytest.raises(TypeError, match="game must be a Game"):
        stats(rg.new_game())
