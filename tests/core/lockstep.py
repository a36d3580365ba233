"""Holding the engine to the plain model, and to what its own events tell."""

import attrs

import regicide as rg
from tests.core.model import Model


def facts(state):
    enemy = state.enemy
    return {
        "hands": [str(hand) for hand in state.hands],
        "tavern": str(rg.CardSet(card for layer in state.tavern for card in layer)),
        "castle": str(state.castle),
        "discard": str(state.discard),
        "table": [str(play) for play in state.table],
        "enemy": enemy and (str(enemy.card), enemy.health, enemy.attack, enemy.immune),
        "turn": (state.turn, state.phase, state.outcome, state.yielded, state.flips_left),
        "pools": [(str(pool.cards), pool.in_hands, pool.in_tavern) for pool in state.pools],
        "memory": dict(state.memory),
        "legal": [str(action) for action in rg.legal_actions(state)],
    }


def told(events):
    return [
        (type(event).__name__, *map(str, attrs.astuple(event, recurse=False))) for event in events
    ]


def model_of(start, kind=Model):
    """The model at a start: a new game, which it deals itself, or a position with a Tavern."""
    rules = attrs.asdict(start.rules, recurse=False)
    if start == rg.new_game(start.players, seed=start.seed, rules=start.rules, first=start.turn):
        return kind.new(rules, start.seed, start.players, start.turn)

    def names(cards):
        return [str(card) for card in cards]

    hands, layers = list(map(names, start.hands)), list(map(names, start.tavern))
    castle, discard = names(start.castle), names(start.discard)
    model = kind(rules, start.seed, hands, layers, castle, start.turn, start.flips_left, discard)
    model.enemy = str(start.enemy.card)
    model.damage, model.spades = start.enemy.damage, start.enemy.spades
    model.memory = dict(start.memory)
    model.check_loss()
    return model


def check_against_model(game, kind=Model):
    model = model_of(game.start, kind)
    assert facts(game.start) == model.facts()
    for number, move in enumerate(game.moves, start=1):
        model.move(str(move.action))
        assert told(move.events) == model.events
        assert facts(game.at(number).state) == model.facts()


def check_cards(state, start):
    """Each card of the start is in exactly one place, and no hand is over its limit."""

    def everywhere(state):
        piles = [*state.hands, *state.tavern, *state.table, state.castle, state.discard]
        piles.append([state.enemy.card] if state.enemy else [])
        return sorted(card for pile in piles for card in pile)

    cards = everywhere(state)
    assert cards == everywhere(start)
    jesters = state.rules.jesters[state.players - 1]
    assert len(cards) == len(set(cards)) == 40 + state.enemy_count + jesters
    assert max(state.hand_sizes) <= state.rules.hand_limits[state.players - 1]
    assert all(state.tavern)


def public(state):
    enemy = state.enemy
    return {
        "enemy": enemy and [enemy.card, enemy.health, enemy.attack, enemy.immune],
        "hand_sizes": list(state.hand_sizes),
        "yielded": list(state.yielded),
        "table": list(state.table),
        **{
            name: getattr(state, name)
            for name in [
                "castle",
                "discard",
                "tavern_size",
                "turn",
                "phase",
                "outcome",
                "flips_left",
            ]
        },
    }


def retell(seen, events, rules):
    """Move the public facts on by a spectator's events, as an animating frontend would."""
    for event in rg.redact(events, None):
        match event:
            case rg.Played(seat, cards) | rg.JesterPlayed(seat, cards):
                seen["table"].append(rg.CardSet(cards))
                seen["hand_sizes"][seat] -= len(rg.CardSet(cards))
                seen["yielded"][seat] = False
                seen["enemy"][3] &= isinstance(event, rg.Played)
            case rg.Yielded(seat):
                seen["yielded"][seat] = True
            case rg.Discarded(seat, cards) | rg.JesterFlipped(seat, cards):
                seen["discard"] |= cards
                seen["hand_sizes"][seat] -= len(cards)
                seen["flips_left"] -= isinstance(event, rg.JesterFlipped)
            case rg.Healed(cards):
                seen["discard"] -= cards
                seen["tavern_size"] += len(cards)
            case rg.Drew(seat):
                seen["hand_sizes"][seat] += 1
                seen["tavern_size"] -= 1
            case rg.Shielded(_, attack):
                seen["enemy"][2] = attack
            case rg.Damaged(_, health):
                seen["enemy"][1] = health
            case rg.EnemyDefeated(card, exact):
                for cards in [*seen["table"], () if exact else card]:
                    seen["discard"] |= cards
                seen["tavern_size"] += exact
                seen["table"], seen["enemy"] = [], None
            case rg.EnemyRevealed(card):
                tier = card.rank - rg.Rank.JACK
                seen["enemy"] = [card, rules.enemy_health[tier], rules.enemy_attack[tier], True]
                seen["castle"] -= card
            case rg.Attacked():
                seen["phase"] = "discard"
            case rg.TurnStarted(seat):
                seen["turn"], seen["phase"] = seat, "play"
            case rg.GameEnded(outcome):
                seen["outcome"], seen["phase"] = outcome, "over"
    return seen


def check_whole_game(game):
    check_against_model(game)
    seen = public(game.start)
    for number, move in enumerate(game.moves, start=1):
        state = game.at(number).state
        check_cards(state, game.start)
        assert retell(seen, move.events, state.rules) == public(state)
        assert bool(rg.legal_actions(state)) != state.is_over
