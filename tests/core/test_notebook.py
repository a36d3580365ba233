import regicide as rg
from regicide import svg


def test_the_values_draw_themselves():
    state = rg.new_game(2, seed=7)
    view, card = rg.observe(state, 0), rg.Card.parse("7S")
    assert view._repr_svg_() == svg.table(view) != state._repr_svg_() == rg.Game(state)._repr_svg_()
    assert "7 of Spades" in card._repr_svg_()
    assert "7 of Spades" in rg.CardSet("2C 7S")._repr_svg_()
