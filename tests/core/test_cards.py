import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import regicide as rg
from regicide import Card, CardSet, testing
from tests.core import model


def test_the_deck_is_in_card_order():
    assert [str(card) for card in rg.DECK] == model.DECK
    assert sorted(set(rg.DECK)) == list(rg.DECK)
    assert [(card.rank, card.suit) for card in rg.DECK] == [
        *[(rank, suit) for rank in range(1, 14) for suit in model.SUIT_NAMES.values()],
        *[(14, None)] * 2,
    ]
    assert len(set(rg.DECK)) == 54


@pytest.mark.parametrize("text", ["7S", "7s", " 7♠ ", "7♠️", "7♤"])
def test_a_card_is_read_in_any_case_or_with_a_symbol(text):
    assert Card.parse(text) is rg.DECK[27]


def test_each_symbol_is_its_suit():
    assert CardSet("A♣ 2♦ 3♥ 4♠ 5♧ 6♢ 7♡ 8♤") == CardSet("AC 2D 3H 4S 5C 6D 7H 8S")


@pytest.mark.parametrize("text", ["", "7", "S", "11S", "X", "X3", "7S 8S", "\x1b[2J", "7" * 9999])
def test_what_is_no_card_is_quoted_safely(text):
    with pytest.raises(rg.ParseError, match="is not a card") as error:
        Card.parse(text)
    assert repr(text[:40])[:-1] in str(error.value)
    assert str(error.value).isprintable()
    assert len(str(error.value)) < 200


def test_a_set_takes_three_forms():
    seven = Card.parse("7S")
    assert CardSet("7s, AD") == CardSet([seven, "AD"]) == CardSet(CardSet("AD 7S"))
    assert CardSet(seven) == CardSet([seven, seven]) == CardSet("7S")
    assert (str(CardSet("7S AD")), repr(CardSet("7S AD"))) == ("AD 7S", "CardSet('AD 7S')")
    assert "7S" in CardSet(seven)
    assert None not in CardSet(seven)
    assert not CardSet()
    assert repr(seven) == "<Card 7S>"
    assert pickle.loads(pickle.dumps(seven)) is seven


def test_text_that_names_a_card_twice_is_an_error():
    with pytest.raises(rg.ParseError, match="7S is named twice"):
        CardSet("7S AD 7♠")


@given(st.frozensets(testing.cards()), st.frozensets(testing.cards()), st.booleans())
def test_a_card_set_behaves_as_a_frozenset(a, b, nested):
    b = a | b if nested else b
    ours, text = CardSet(a), str(CardSet(b))
    assert (list(ours), len(ours)) == (sorted(a), len(a))
    assert int(ours) == sum(2 ** rg.DECK.index(card) for card in a)
    assert [card in ours for card in rg.DECK] == [card in a for card in rg.DECK]
    for other in (CardSet(b), text, list(b)):
        assert [ours | other, ours & other, ours - other] == list(
            map(CardSet, [a | b, a & b, a - b])
        )
        assert [other | ours, other & ours, other - ours] == list(
            map(CardSet, [a | b, a & b, b - a])
        )
        assert [ours <= other, ours < other, ours >= other] == [a <= b, a < b, a >= b]
        assert (CardSet(b) > ours, ours > other) == (b > a, a > b)


def test_actions_have_a_notation_and_match():
    actions = [rg.Play("7S AD"), rg.PlayJester("X1", 1), rg.Yield(), rg.Discard("7S 3H")]
    actions.append(rg.FlipJester())
    notation = ["play AD 7S", "play X1 P2", "yield", "discard 3H 7S", "flip"]
    assert [str(action) for action in actions] == notation
    assert [rg.parse_action(text) for text in notation] == actions
    assert rg.Play("7S") != rg.Discard("7S")
    assert repr(actions[3]) == "Discard('3H 7S')"
    match actions[:2]:
        case [rg.Play(cards), rg.PlayJester(card, seat)]:
            assert (cards, card, seat) == (CardSet("AD 7S"), Card.parse("X1"), 1)
        case _:
            pytest.fail("no match")


def test_symbols_masks_and_totals():
    assert "".join(suit.symbol for suit in rg.Suit) == "♣♦♥♠"
    cards = rg.CardSet("AC 7S QH X2")
    assert rg.CardSet.from_mask(int(cards)) == cards
    assert (rg.RULEBOOK.value(card=cards), rg.SIMPLIFIED.value("AC 7S")) == (23, 7)
    assert "AC 7S QH X2" <= cards <= "AC 7S QH X2" != cards


def test_each_action_has_the_cards_that_it_names():
    actions = [rg.Play("7S"), rg.Discard("7S"), rg.PlayJester("X2", 0), rg.Yield(), rg.FlipJester()]
    assert [str(action.cards) for action in actions] == ["7S", "7S", "X2", "", ""]
