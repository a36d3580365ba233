"""A view in words, a line for each part of the table."""

from collections.abc import Iterator

from regicide._core.actions import Use
from regicide._core.cards import Rank
from regicide._core.enemy import Enemy
from regicide._core.engine import legal_actions
from regicide._core.view import View
from regicide._languages.messages import seat_label
from regicide._text.voice import Voice


def enemy_sentences(enemy: Enemy, voice: Voice, has_jesters: bool) -> Iterator[str]:
    if not enemy.health:
        exact = ".exact" if enemy.damage == enemy.max_health else ""
        yield voice.say(f"event.EnemyDefeated{exact}", card=enemy.card)
        return
    health = {"health": enemy.health, "max_health": enemy.max_health}
    yield voice.say("view.enemy", card=enemy.card, attack=enemy.attack, **health)
    yield voice.say("view.immune" if enemy.immune else "view.exposed", suit=enemy.card.suit)
    if enemy.held_back and has_jesters:
        yield voice.say("view.held_back", amount=enemy.held_back)
    if abilities := voice.say("list.semicolon").join(voice.abilities(enemy.card)):
        yield voice.say("view.traits", traits=abilities)


def view_lines(view: View, voice: Voice, full: bool) -> Iterator[str]:
    if full and view.seat is not None:
        yield voice.say("view.you", seat=voice.seat(view.seat))
    yield from _fight(view, voice, full)
    piles = {"tavern": view.tavern_size, "discards": len(view.discard)}
    yield voice.say("view.piles", defeated=view.defeated, count=view.enemy_count, **piles)
    if full and view.castle:
        yield voice.say("view.castle", cards=view.castle)
    if full and not view.guessed:
        yield from _piles(view, voice)
    if memory := voice.labelled(view.memory):
        counters = [voice.say("view.memory.counter", name=name, number=n) for name, n in memory]
        yield voice.say("view.memory", counters=voice.join(counters))
    for label, cards in voice.labelled(view.aside):
        yield voice.say("view.aside", pile=label, cards=cards)
    yield from _hands(view, voice, full)
    if view.outcome:
        yield voice.say(f"outcome.{view.outcome}")
    elif view.enemy:
        yield voice.say(f"view.{view.phase}", seat=voice.seat(view.turn), attack=view.enemy.attack)
    if view.medal:
        yield voice.say(f"medal.{view.medal}")
    if full:
        yield from _notation(view, voice)


def _fight(view: View, voice: Voice, full: bool) -> Iterator[str]:
    if enemy := view.enemy:
        playable = [view.discard, *view.aside.values(), *(pool.cards for pool in view.pools)]
        has_jesters = any(card.rank is Rank.JESTER for cards in playable for card in cards)
        told = list(enemy_sentences(enemy, voice, has_jesters))
        if full and enemy.shield:
            told.append(voice.say("view.shield", amount=enemy.shield, base=enemy.base_attack))
        yield voice.paragraph(told)
    if view.table and full:
        plays = voice.say("list.semicolon").join(voice.word(play, "name") for play in view.table)
        yield voice.say("view.plays", plays=plays)
    elif view.table:
        yield voice.say("view.table", cards=[card for play in view.table for card in play])


def _piles(view: View, voice: Voice) -> Iterator[str]:
    if view.discard:
        yield voice.say("view.discard_pile", cards=view.discard)
    unseen = [pool for pool in view.pools if pool.cards - view.hand]
    if unseen:
        yield voice.say("view.pools")
    for pool in unseen:
        places = [voice.say("view.pool.tavern", count=pool.in_tavern)] if pool.in_tavern else []
        places += [
            voice.say("view.pool.hand", count=count, seat=voice.seat(seat))
            for seat, count in enumerate(pool.in_hands)
            if count and seat != view.seat
        ]
        yield voice.say("view.pool", cards=pool.cards - view.hand, places=voice.join(places))


def _hands(view: View, voice: Voice, full: bool) -> Iterator[str]:
    others = [
        voice.say("view.holds", seat=voice.seat(seat), count=size)
        for seat, size in enumerate(view.hand_sizes)
        if seat != view.seat
    ]
    if others:
        yield voice.say("list.sentence", items=voice.join(others))
    if full and any(view.yielded):
        seats = [voice.seat(seat) for seat, yielded in enumerate(view.yielded) if yielded]
        yield voice.say("view.yielded", seats=voice.join(seats))
    if view.seat is not None:
        yield voice.say("view.hand", cards=view.hand) if view.hand else voice.say("view.no_hand")
    if view.flips_left:
        yield voice.say("view.flips", count=view.flips_left)


def _notation(view: View, voice: Voice) -> Iterator[str]:
    yield voice.say("view.notation")
    if voice.names and view.players > 1:
        seats = [f"{seat_label(seat)} ({voice.seat(seat)})" for seat in range(view.players)]
        yield voice.say("view.labels", seats=voice.join(seats))
    if view.seat == view.turn and not view.is_over:
        legal = legal_actions(view)
        if names := dict.fromkeys(action.name for action in legal if isinstance(action, Use)):
            offers = [f"{Use(name)} ({voice.label(name)})" for name in names]
            yield voice.say("view.offers", offers=voice.join(offers))
        yield voice.say("view.legal", moves="; ".join(map(str, legal)))
