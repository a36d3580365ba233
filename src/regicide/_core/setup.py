"""Where states come from: a new deal, or a position that someone describes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import SupportsIndex

from regicide._checks import (
    MAX_HAND,
    MAX_PLAYERS,
    bounded,
    check_int,
    check_players,
    check_range,
    check_type,
    seed_text,
    wrong_type,
)
from regicide._core.board import DISCARD, OVER, PLAY, Phase, checked_memory, checked_pile_name
from regicide._core.cards import OF_RANK, Card, Cards, CardSet, as_card, list_cards
from regicide._core.chance import Dealer, any_cards, chooser
from regicide._core.drafts import replace
from regicide._core.enemy import Enemy
from regicide._core.hooks import MAX_DEALS
from regicide._core.rules import RULEBOOK, Rules, flips_for, tavern_cards
from regicide._core.soundness import (
    MAX_SPADES,
    check_seats,
    checked_enemy,
    checked_state,
    with_attack,
)
from regicide._core.state import State, make_state
from regicide._core.turn import TurnRunner
from regicide._core.variant_runner import VariantRunner, runner_for
from regicide._errors import InvalidSetup
from regicide._languages.messages import quote


def new_game(
    players: SupportsIndex = 1,
    *,
    seed: SupportsIndex | str | None = None,
    rules: Rules = RULEBOOK,
    first: SupportsIndex = 0,
    dealer: Dealer | None = None,
    carry: State | None = None,
) -> State:
    """Turn up the first enemy and deal the hands, from seat 0 round the table.

    >>> state = rg.new_game(players=2, seed=7)
    >>> state.hand_sizes, state.enemy.health
    ((7, 7), 20)

    Args:
        players: 1 to 4.
        seed: Decides every card of the game; `7` and `"7"` are the same seed. Without it,
            the game gets a secret 128-bit seed, or no seed if a dealer is given.
        rules: A preset, or house rules of your own.
        first: The seat that begins, from 0.
        dealer: Chooses the cards of this call, in place of the seed.
        carry: A game that has ended, with as many players, to go on from in a campaign. Nothing
            is dealt: the hands, the Tavern, the discard pile, `aside` and `memory` are kept. The
            new Castle takes its royals from wherever they are. The table, and the other royals
            that were not defeated, are discarded. Added in 1.3.

    Raises:
        InvalidSetup: No such player count or seat, a seed of over 1,000 characters, a
            variant that accepts none of 1,000 deals, or a game that cannot be carried on.
    """
    check_type("rules", rules, Rules)
    players = check_players(players)
    first = check_range("first", first, 0, players - 1)
    text = None if seed is None and dealer is not None else seed_text(seed)
    tavern = tavern_cards(players, rules) if carry is None else 0
    layers = (tavern,) if tavern else ()
    undealt = make_state(
        rules=rules,
        turn=first,
        phase=PLAY,
        yielded=(False,) * players,
        flips_left=flips_for(players, rules),
        castle=rules._hooks.castle(),
        seed=text,
        hands=(0,) * players,
        tavern=layers,
        pools=layers,
    )
    start = undealt if carry is None else _carried(undealt, check_type("carry", carry, State))
    runner = runner_for(start, chooser(text, dealer), None)
    runner.reveal_enemy()
    if carry is None:
        _deal(runner)
    runner.start_fight()
    return runner.freeze()


def _deal(runner: TurnRunner) -> None:
    layers, players = runner.tavern, len(runner.hands)
    while True:
        runner.deal_round_table(0, players * MAX_HAND)
        if not (rejecter := runner.rules._hooks.rejecter(runner.hands)):
            return
        runner.hands, runner.tavern = [0] * players, layers
        runner.redeals += 1
        if runner.redeals == MAX_DEALS:
            name = quote(rejecter.name)
            raise InvalidSetup(f"the variant {name} refused {MAX_DEALS:,} deals in accepts_deal")


def _carried(undealt: State, ended: State) -> State:
    """A new game, before its first enemy, with the cards of one that has ended."""
    if not ended.is_over:
        raise InvalidSetup("carry must be a game that has ended")
    if ended.players != undealt.players:
        raise InvalidSetup(f"players must be {ended.players}, as in carry, not {undealt.players}")
    old = TurnRunner(ended, any_cards, None)
    old.discard |= sum(old.table) | old.castle | (ended.enemy.card._bit if ended.enemy else 0)
    old.take(undealt._castle)
    start = replace(
        undealt,
        hands=tuple(old.hands),
        tavern=old.tavern,
        pools=old.pools,
        discard=old.discard,
        aside=old.aside,
        memory=old.memory,
        # The counts go on, so that no shuffle is repeated if the same seed is used again.
        heals=old.heals + len(old.tavern),
        random_discards=old.random_discards,
        rolls=old.rolls,
    )
    check_seats(start)
    return start


def position(
    *,
    hands: Sequence[Cards],
    enemy: Card | str,
    damage: int = 0,
    spades: int = 0,
    immune: bool = True,
    table: Sequence[Cards] | CardSet | Card = (),
    tavern: Sequence[Cards] | CardSet | Card | None = None,
    discard: Cards = "",
    castle: Cards | None = None,
    turn: int = 0,
    phase: Phase | str = Phase.PLAY,
    yielded: Sequence[bool] = (),
    flips_left: int | None = None,
    rules: Rules = RULEBOOK,
    seed: SupportsIndex | str | None = None,
    memory: Mapping[str, int] | None = None,
    aside: Mapping[str, Cards] | None = None,
    base_attack: int | None = None,
    owed: int | None = None,
) -> State:
    """Build a puzzle or a test case. A position that is already lost comes back finished.

    A card is out of play if you do not name it and no default puts it somewhere. The position
    need not be reachable by play, and `damage`, `spades` and `immune` are not checked against
    `table`.

    >>> state = rg.position(hands=["5C 5H", "9D"], enemy="QS", damage=10)
    >>> rg.preview(state, rg.Play("5C 5H")).exact
    True

    Args:
        hands: One set for each seat. This also gives the number of players. A hand may be above
            its limit, up to 10 cards, only under a variant of your own that acts in play.
        enemy: The royal being fought.
        damage: The health that it has lost.
        spades: The total of the Spades plays against it, at most `10**15`.
        immune: False once a Jester has been played against it.
        table: The plays against it, oldest first. One string is one play.
        tavern: Layers, top first; one string is one layer. The hands then form a pool of their
            own, so with two players each seat can work out the other's hand from `pools`.
            By default the Tavern has every Tavern card that is not named elsewhere, and
            shares one pool with the hands.
        discard: The discard pile.
        castle: By default, every royal of the enemy's rank or higher that is not named elsewhere.
        turn: The seat to act, from 0.
        phase: Whether that seat is to play or to pay.
        yielded: One bool for each seat; `()` means that nobody has yielded.
        flips_left: By default, all that the rules give.
        rules: A preset, or house rules of your own. Of their variants' hooks, `castle`, `tavern`
            and `enemy` give the defaults, and no `on_` hook is called.
        seed: As for `new_game`.
        memory: The numbers that variants have kept so far. Added in 1.2.
        aside: The cards of each pile that variants keep, by its name. Added in 1.3.
        base_attack: The enemy's attack before shields, if a variant has changed it. Added in 1.3.
        owed: What the seat has to pay, if a variant has changed that. By default, the `owed` hooks
            are asked. Added in 1.3.

    Raises:
        InvalidSetup: A card is named twice, or the position breaks a limit of the rules.
        ParseError: Some text is not a card.
    """
    check_type("rules", rules, Rules)
    if isinstance(hands, str | CardSet) or not isinstance(hands, Iterable):
        raise wrong_type("hands", "a list with one set of cards for each seat", hands)
    named = Ledger()
    royal = as_card(enemy)
    named.add(royal)
    held = tuple(map(named.add, bounded("hands", hands, 100)))
    players = check_range("the number of hands", len(held), 1, MAX_PLAYERS)
    plays = named.add_layers("table", table)
    discarded = named.add(discard)
    piles = {} if aside is None else check_type("aside", aside, Mapping)  # type: ignore[type-abstract]
    set_aside = sorted([(checked_pile_name(name), named.add(piles[name])) for name in piles])
    layers = () if tavern is None else named.add_layers("tavern", tavern)
    if castle is None:
        face_down = sum(OF_RANK[rank] for rank in OF_RANK if rank >= royal.rank)
        face_down &= rules._hooks.castle() & ~named.cards
    else:
        face_down = named.add(castle)
    if tavern is None:
        rest = tavern_cards(players, rules) & ~named.cards
        layers, pools = (rest,) if rest else (), [rest | sum(held)]
    else:
        pools = [*layers, sum(held)]
    if check_int("spades", spades) > MAX_SPADES:
        raise InvalidSetup(f"spades must be at most {MAX_SPADES:,}")
    flips = flips_for(players, rules) if flips_left is None else check_int("flips_left", flips_left)
    state = make_state(
        rules=rules,
        turn=check_int("turn", turn),
        phase=_as_phase(phase),
        enemy=_changed(
            checked_enemy(royal, rules, damage, spades, immune), rules, base_attack, owed
        ),
        yielded=tuple(bounded("yielded", yielded, 100)) or (False,) * players,
        flips_left=flips,
        castle=face_down,
        table=plays,
        discard=discarded,
        memory=() if memory is None else checked_memory(memory),
        seed=seed_text(seed),
        hands=held,
        tavern=layers,
        pools=tuple(sorted(pool for pool in pools if pool)),
        aside=tuple([(name, cards) for name, cards in set_aside if cards]),
    )
    if state.phase is DISCARD and owed is None and rules._hooks.users["owed"]:
        check_seats(state)
        runner = VariantRunner(state, any_cards, None)
        runner.ask_owed()
        state = runner.freeze()
    return checked_state(state)


def _changed(enemy: Enemy, rules: Rules, base_attack: int | None, owed: int | None) -> Enemy:
    base = enemy.base_attack if base_attack is None else check_int("base_attack", base_attack)
    attack = max(base - enemy.shield, 0) if owed is None else check_range("owed", owed, 0)
    enemy = with_attack(enemy, rules, base, attack)
    if (enemy.base_attack, enemy.attack) != (base, attack):
        raise InvalidSetup("no variant of these rules can give that base_attack or owed")
    return enemy


class Ledger:
    """The cards that a description has named so far, each of which may be in one place only."""

    cards: int = 0

    def add(self, cards: Cards) -> int:
        before = self.cards
        for card in list_cards(cards):
            if self.cards & card._bit:
                raise InvalidSetup(f"{card} is named twice, and a card can be in only one place")
            self.cards |= card._bit
        return self.cards ^ before

    def add_layers(self, name: str, layers: Sequence[Cards] | CardSet | Card) -> tuple[int, ...]:
        """Empty layers are left out."""
        return tuple(layer for layer in map(self.add, list_sets(name, layers)) if layer)


def list_sets(name: str, sets: Sequence[Cards] | CardSet | Card) -> Sequence[Cards]:
    """Several sets of cards. One string, card or set counts as a list of one."""
    if isinstance(sets, str | Card | CardSet | Set):
        return [sets]
    if not isinstance(sets, Iterable):
        raise wrong_type(name, "a list of sets of cards", sets)
    return bounded(name, sets)


def _as_phase(phase: Phase | str) -> Phase:
    if check_type("phase", phase, str) not in (PLAY, DISCARD):
        why = ": one that is lost is finished for you" if phase == OVER else ""
        raise InvalidSetup(f"phase must be 'play' or 'discard', not {quote(str(phase))}{why}")
    return Phase(phase)
