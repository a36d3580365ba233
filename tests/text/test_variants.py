"""Variants, and views that are only a guess, in words."""

import pickle

import attrs
import pytest

import regicide as rg
from regicide._core.drafts import replace
from regicide.variants import Castle, Mulligan, Stronger, Trait, Variant, abilities_of, label_for

HOSTILE = "<b>{seat}\x1b[2J\n\u202e"
ALL_ABILITIES = Trait(
    "JH QS", armor=2, regenerate=3, rage=1, mill=2, discard=1, immune="clubs", no_combos=True
)


@attrs.frozen
class Hostile(Variant):
    name = HOSTILE
    sentence: str | None = HOSTILE

    def describe(self, lang="en"):
        return self.sentence and f"{lang}: {self.sentence}"

    def forbids(self, view, action):
        return action == rg.Yield()

    def on_attack(self, turn):
        turn.remember(HOSTILE, 1)
        turn.mill(1)


@attrs.frozen
class Labelled(Variant):
    name = "labelled_rule"
    label: object

    def label_for(self, key, lang="en"):
        return self.label if key in ("gems", "_gems", self.name) else None

    def ability_of(self, card, lang="en"):
        return f"{self.label} ({lang})" if str(card) == "JH" else None


class Market(Variant):
    """Buy before you fight."""

    name = "text_market"

    def label_for(self, key, lang="en"):
        return {"buy": "Buy", "stock": "For sale", self.name: "Market"}.get(key)

    def offers(self, view):
        return [rg.Use("buy", card) for card in view.aside["stock"]] + [rg.Use("go_away")]

    def forbids(self, view, action):
        return not isinstance(action, rg.Use)

    def on_use(self, turn, use):
        turn.move(use.cards, turn.view.turn)
        turn.hurt(turn.roll(6))


MARKET = rg.Rules(variants=[Market()])
SEVEN = rg.CardSet("7S")
CHOICES = {
    rg.Use("go_away"): "go away",
    rg.Use("buy", "7S"): "Buy: the 7 of Spades",
    rg.Use("buy", seat=0): "Buy (Ana)",
    rg.Used(1, rg.Use("buy", "7S", 0)): "P2 chooses “Buy: the 7 of Spades (Ana)”.",
    rg.Triggered("text_market"): "The variant Market takes effect.",
    rg.CardsMoved(SEVEN, "hand", 0): "Ana receives the 7 of Spades.",
    rg.CardsMoved(SEVEN, "discard", None): "Put on the discard pile: the 7 of Spades.",
    rg.CardsMoved(SEVEN, "top", None): "Put on top of the Tavern: the 7 of Spades.",
    rg.CardsMoved(SEVEN, "bottom", None): "Put under the Tavern: the 7 of Spades.",
    rg.CardsMoved(SEVEN, "stock", None): "Put in “For sale”: the 7 of Spades.",
    rg.CardsMoved(SEVEN, "_stock", None): "Set aside: the 7 of Spades.",
    rg.CardShown(rg.DECK[0]): "The top of the Tavern shows the Ace of Clubs.",
    rg.DieRolled(4, 6): "A die with 6 sides shows 4.",
    rg.Reason.FORBIDDEN: "A house rule forbids that move: Buy before you fight.",
}


def refusal_of(state, action):
    with pytest.raises(rg.IllegalAction) as refused:
        rg.apply(state, action)
    return refused.value


def under(*variants, hands=("9H 2D KD", "3D"), **position):
    rules = rg.Rules(variants=variants)
    return rg.position(hands=hands, rules=rules, **{"enemy": "JH"} | position)


def test_the_events_of_a_variant():
    events = [
        rg.Triggered("thorns"),
        rg.CardsLost(None, rg.CardSet("7S")),
        rg.Triggered("trait"),
        rg.CardsLost(0, rg.CardSet("AD 2C")),
        rg.EnemyChanged(12, 11),
    ]
    assert rg.describe(events, names=["Ana"]) == (
        "The variant thorns takes effect. The Tavern loses the 7 of Spades to the discard pile."
        " The enemy's trait takes effect."
        " Ana has to discard the Ace of Diamonds and the 2 of Clubs, at random."
        " The enemy now has 12 health and an attack of 11."
    )
    for lang in rg.languages():
        assert len({rg.describe(event, lang=lang) for event in events}) == len(events)


def test_the_rules_tell_each_variant_in_order_and_count_the_enemies():
    rules = rg.Rules(variants=[Mulligan(), Castle("JS QS KS"), Stronger("KS", health=5)])
    told = [
        "The cards are dealt again until some hand has a Diamond.",
        "You fight only the Jack of Spades, the Queen of Spades and the King of Spades.",
        "For the King of Spades: health +5.",
    ]
    assert rg.describe(rules).splitlines() == rg.describe(rg.RULEBOOK).splitlines() + told
    manual = rg.describe(rules, full=True)
    assert manual.endswith("follow the variant:\n- " + "\n- ".join(told))
    assert "defeat 3 enemies" in manual
    assert "variant" not in rg.describe(rg.RULEBOOK, full=True)
    assert "defeated: 0 of 3." in rg.describe(rg.observe(rg.new_game(rules=rules), 0))


@pytest.mark.parametrize("lang", ["es", "fr", "zh"])
def test_the_ready_made_variants_are_translated(lang):
    rules = rg.Rules(variants=[Mulligan(), Castle("JS"), Stronger(attack=-1), ALL_ABILITIES])
    english, other = (rg.describe(rules, lang=code).splitlines() for code in ("en", lang))
    assert not {*english, *ALL_ABILITIES.abilities()} & {*other, *ALL_ABILITIES.abilities(lang)}


def test_a_view_tells_the_traits_of_this_enemy_alone_and_the_memory():
    traits = Trait("JH", armor=2), Trait("JS", rage=1), Trait("JH JS", no_combos=True)
    told = rg.describe(rg.observe(under(*traits, memory={"charges": 3}), 0))
    assert "Its traits: Armor 2; Single cards only.\n" in told
    assert "\nCounters: charges = 3.\n" in told
    plain = rg.describe(rg.observe(under(*traits, enemy="JC"), 0))
    assert "traits" not in plain
    assert "Counters" not in plain


@pytest.mark.parametrize("lang", rg.languages())
def test_the_own_text_of_a_variant_stays_text(lang):
    state = under(Hostile())
    after, events = rg.apply_with_events(state, rg.Play("9H"))
    for value in (state.rules, events, rg.observe(after, 0), refusal_of(state, rg.Yield())):
        told = rg.describe(value, lang=lang, full=True)
        assert "<b>{seat} [2J" in told
        assert told.replace("\n", "").isprintable()


def test_a_variant_is_given_the_code_of_the_language_and_is_named_if_it_fails():
    assert rg.describe(rg.Rules(variants=[Hostile("x")]), lang="es-MX").endswith("\nes: x")
    with pytest.raises(rg.InvalidSetup, match=r"variant '<b>.* describe hook .* not None"):
        rg.describe(rg.Rules(variants=[Hostile(None)]))


def test_the_first_label_counts_and_a_key_without_one_gets_spaces():
    rules = rg.Rules(variants=[Mulligan(), Labelled(None), Labelled("Ge\x1bms"), Labelled("Other")])
    labels = {key: label_for(rules, key) for key in ("gems", "fire_ball", "_gems", "a\nb")}
    assert labels == {"gems": "Ge ms", "fire_ball": "fire ball", "_gems": "", "a\nb": "a b"}
    state = under(*rules.variants, memory={"gems": 2, "_gems": 3, "fire_ball": 1})
    assert "\nCounters: fire ball = 1 and Ge ms = 2.\n" in rg.describe(rg.observe(state, 0))
    assert "Counters" not in rg.describe(rg.observe(under(memory={"_gems": 3}), 0), full=True)
    assert "Ge ms" in rg.describe(rg.Triggered("labelled_rule"), rules=rules)


def test_each_variant_tells_what_it_gives_a_royal():
    state = under(Labelled("Bur\nns"), Trait("JH JS", armor=1), Trait("JH"))
    assert abilities_of(state.rules, "JH", "es-MX") == ("Bur ns (es)", "Armadura 1")
    assert abilities_of(state.rules, "KH") == ()
    assert rg.describe(state.enemy, rules=state.rules).endswith("Its traits: Bur ns (en); Armor 1.")


def test_a_label_that_is_not_text_names_its_variant_and_hook():
    with pytest.raises(rg.InvalidSetup, match=r"'labelled_rule' failed in its label_for hook"):
        label_for(rg.Rules(variants=[Labelled(3)]), "gems")
    with pytest.raises(TypeError, match="rules"):
        rg.describe(rg.Yield(), rules="simplified")


@pytest.mark.parametrize("lang", rg.languages())
def test_the_differences_are_the_changed_settings_and_the_variants(lang):
    def lines(rules, **options):
        return rg.describe(rules, lang=lang, **options).splitlines()

    rules = rg.Rules(combo_limit=8, no_yield=True, variants=[Mulligan()])
    changed = lines(rules, differences=True)
    assert (len(changed), changed[-1]) == (3, Mulligan().describe(lang))
    assert set(lines(rules)) - set(changed) <= set(lines(rg.RULEBOOK))
    assert lines(rg.RULEBOOK, differences=True) == []


@pytest.mark.parametrize(
    ("hands", "is_told"),
    [(["2C"], False), (["2C", "3C"], False), (["2C", "3C", "4C"], True), (["2C X1"], True)],
)
def test_only_a_game_with_a_jester_tells_what_one_would_free(hands, is_told):
    view = rg.observe(rg.position(hands=hands, enemy="JS", spades=9), 0)
    assert ("A Jester would free a shield of 9" in rg.describe(view)) == is_told
    assert "Jester" not in rg.describe(view.enemy, rules=rg.Rules(jesters=(0,) * 4))


def test_offers_and_their_events_use_the_labels():
    assert {value: rg.describe(value, names=["Ana"], rules=MARKET) for value in CHOICES} == CHOICES
    for lang in rg.languages():
        told = {rg.describe(value, lang=lang, rules=MARKET) for value in CHOICES}
        assert len(told) == len(CHOICES)
        assert not any(key in " ".join(told) for key in ("_", "stock", "buy"))


def test_a_paragraph_does_not_name_the_variant_again_after_its_offer():
    used, triggered = rg.Used(0, rg.Use("go_away")), rg.Triggered("text_market")
    assert rg.describe([used, triggered, rg.DieRolled(4, 6), triggered], rules=MARKET) == (
        "P1 chooses “go away”. A die with 6 sides shows 4. The variant Market takes effect."
    )


def test_cards_that_are_shown_together_are_told_in_order_in_one_sentence():
    events = [rg.CardShown(rg.Card.parse(card)) for card in ("9S", "2C")]
    assert rg.describe(events) == "The top of the Tavern shows the 9 of Spades and the 2 of Clubs."


def test_a_view_tells_the_visible_piles_and_how_to_type_an_offer():
    view = rg.observe(under(Market(), aside={"stock": "7S 8S", "_next": "6C"}), 0)
    told = rg.describe(view, full=True)
    assert "\nFor sale: 7 of Spades and 8 of Spades.\n" in told
    assert "the offers are do buy (Buy) and do go_away (go away).\n" in told
    assert "next" not in told
    assert "6 of Clubs" not in told


def test_a_refusal_quotes_the_ability_of_this_enemy_or_else_the_rule():
    combo = refusal_of(under(Trait(no_combos=True), hands=["2C 2D"]), rg.Play("2C 2D"))
    assert str(combo) == "That move is not allowed against this enemy: Single cards only."
    assert rg.describe(pickle.loads(pickle.dumps(combo)), lang="zh").endswith("只能出单张。")
    question = refusal_of(under(Trait(armor=1), Market()), rg.Play("9H"))
    assert rg.describe(question) == CHOICES[rg.Reason.FORBIDDEN]


@pytest.mark.parametrize("variant", [Mulligan(), Castle("JH"), Stronger(health=1), ALL_ABILITIES])
def test_a_ready_made_variant_never_shows_its_key(variant):
    rules, event = rg.Rules(variants=[variant]), rg.Triggered(variant.name)
    told = [rg.describe(event, lang="zh"), rg.describe(event, lang="zh", rules=rules)]
    told += [label_for(rules, variant.name, "zh"), rg.describe(rules, lang="zh")]
    assert variant.name not in " ".join(told).lower()
    assert variant.label_for("gems") is None


def test_a_stopped_power_and_regained_health_are_told():
    state = under(Trait(immune="diamonds", regenerate=3), hands=["AH 9D KD"])
    assert rg.describe(rg.preview(state, rg.Play("AH 9D"))) == (
        "Deals 10 damage. Immunity stops Hearts. The power of Diamonds does nothing."
        " The enemy regains 3 health. Leaves 10 to pay."
    )
    _, events = rg.apply_with_events(state, rg.Play("9D"))
    assert "The enemy is immune to the power of Diamonds." in rg.describe(events)
    assert "The power of Diamonds does nothing." in rg.describe(events, rules=state.rules)


def test_a_preview_of_a_gamble_says_so_before_any_warning():
    seen = rg.preview(under(Market()), rg.Use("go_away"))
    assert rg.describe(seen).endswith(" damage. That is only one possibility.")
    assert rg.describe(attrs.evolve(seen, loses=True)).endswith("possibility. Loses the game.")


def test_a_play_that_armor_stops_says_so():
    seen = rg.preview(under(Trait(armor=2), tavern=""), rg.Play("2D"))
    assert rg.describe(seen) == "Deals 0 damage. Leaves 10 to pay."


def test_a_guess_tells_only_the_size_of_the_discard_pile():
    view = rg.observe(rg.position(hands=["2H", "3D"], enemy="JS", discard="2S 3S 5S"), 0)
    assert "5 of Spades" in rg.describe(view, full=True)
    told = rg.describe(replace(view, guessed=True), full=True)
    assert "and the discard pile 3." in told
    assert "In the discard pile" not in told
    assert "cannot see" not in told
