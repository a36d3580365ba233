"""Hold the kernel to the core: play random games in both, and compare them after every move.

The core plays a game and writes down a script of integers: the whole state and all the legal
actions before each move, and the move that it made. The kernel then follows the script in one
call. Rules, starting positions and seeds are random, and often extreme.

    python tools/lockstep.py --moves 100_000_000

It runs the compiled kernel, or the interpreted one if REGICIDE_COMPILE=0.
"""

import argparse
import gc
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

import regicide as rg
from regicide._core.enemy import enemy_of
from regicide._kernel.jit.backend import choose_backend
from regicide._kernel.jit.interpreted import Backend
from regicide._kernel.rules.moves import DISCARD, PLAY, Moves, list_moves, pack_move
from regicide._kernel.rules.position import Position, Seed, attack
from regicide._kernel.rules.setup import deal
from regicide._kernel.rules.turn import apply
from regicide._search.bridge import can_deal, load_rules, load_state, to_move
from regicide.variants import Castle, Stronger, Variant

MAX_MOVES = 300
# The most health and attack that enemies may have. Against weak ones, random games are long.
STRENGTHS = [(4, 2), (8, 1), (12, 4), (20, 0), (20, 6), (40, 0), (40, 20), (999, 999)]
LOADED, END = -1, -1
ROYALS, OTHERS = rg.DECK[40:52], [*rg.DECK[:40], *rg.DECK[52:]]

_PHASES = {phase: number for number, phase in enumerate(rg.Phase)}
_OUTCOMES = {outcome: number for number, outcome in enumerate([None, *rg.Outcome])}
_KINDS: dict[type, int] = {rg.Play: pack_move(PLAY, 0, 0), rg.Discard: pack_move(DISCARD, 0, 0)}


def write_state(state: rg.State, script: list[int]) -> None:
    """The core's side. It reads the state's private masks, because that is many times faster."""
    script += (state.turn, _PHASES[state.phase], _OUTCOMES[state.outcome], state.flips_left)
    script += (state._castle, sum(state._table), state._discard, sum(state._tavern), state._heals)
    if enemy := state.enemy:
        script += (enemy.card._bit, enemy.health, enemy.attack, enemy.spades, enemy.immune)
    else:
        script += (0, 0, 0, 0, 0)
    script += (len(state._pools), *state._hands, *state.yielded, *state._pools)


def read_state(position: Position, script: list[int], at: int) -> int:
    """The kernel's side. Return where the script goes on, or -1 if the state differs."""
    owed = attack(position) if position.enemy else 0
    numbers = (
        position.turn, position.phase, position.outcome, position.flips_left,
        position.castle, position.table, position.discard, position.tavern, position.heals,
        position.enemy, position.health, owed, position.spades, int(position.immune),
        position.pool_count,
    )  # fmt: skip
    for number in numbers:
        if script[at] != number:
            return -1
        at += 1
    for seat in range(position.players):
        yielded = position.yielded >> seat & 1
        if script[at] != position.hands[seat] or script[at + position.players] != yielded:
            return -1
        at += 1
    at += position.players
    for index in range(position.pool_count):
        if script[at + index] != position.pools[index]:
            return -1
    return at + position.pool_count


def follow(position: Position, seed: Seed, first: int, script: list[int]) -> int:
    """Deal, unless `first` is `LOADED`. Return the first move that differs, or -1 if none does."""
    if first != LOADED:
        deal(position, seed, first)
    legal, at, made = Moves(), 0, 0
    while True:
        at = read_state(position, script, at)
        list_moves(position, legal)
        if at < 0 or script[at] != legal.length:
            return made
        for index in range(legal.length):
            if script[at + 1 + index] != legal.items[index]:
                return made
        at += legal.length + 2
        if script[at - 1] == END:
            return -1
        apply(position, seed, legal.items[script[at - 1]])
        made += 1


def play_in_core(state: rg.State, rng: random.Random) -> tuple[list[int], list[rg.State]]:
    """Play at random, and return the script and all the states."""
    script: list[int] = []
    states = [state]
    while True:
        write_state(state, script)
        actions: tuple[Any, ...] = rg.legal_actions(state)
        script.append(len(actions))
        script += [
            _KINDS[type(action)] | action._mask << 2 if type(action) in _KINDS else to_move(action)
            for action in actions
        ]
        if not actions or len(states) > MAX_MOVES:
            script.append(END)
            return script, states
        script.append(int(rng.random() * len(actions)))
        state = rg.apply(state, actions[script[-1]])
        states.append(state)


def random_rules(rng: random.Random) -> rg.Rules:
    """Every field over its whole range, with its two ends and weak enemies favoured."""

    def number(low: int, high: int) -> int:
        return rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)])

    if rng.random() < 0.1:
        return rng.choice([rg.RULEBOOK, rg.SIMPLIFIED])
    health, attack = rng.choice(STRENGTHS)
    most_cards = rng.choice([5, 6, 6, 8, 10])  # a large hand has many payments, which take time
    yielding = rng.choice(["free", "none", "usual", "usual"])
    fields: dict[str, Any] = {
        "hand_limits": [number(1, most_cards) for _ in range(4)],
        "jesters": [number(0, 2) for _ in range(4)],
        "solo_flips": number(0, 9),
        "enemy_health": [number(1, health) for _ in range(3)],
        "enemy_attack": [number(0, attack) for _ in range(3)],
        "combo_limit": number(0, 40),
        "companion_value": number(0, 1),
        "companion_limit": number(0, 13),
        "draw_one_each": rng.random() < 0.25,
        "free_yield": yielding == "free",
        "no_yield": yielding == "none",
        "overpay": rng.random() < (0.4 if most_cards < 7 else 0.05),
    }
    return rg.Rules(**fields, variants=random_set_up(rng) if rng.random() < 0.3 else ())


@attrs.frozen
class OtherDeal(Variant):
    """Some cards join or leave the Tavern, and a deal that gives P1 a barred card is made again."""

    name = "lockstep_other_deal"
    joining: rg.CardSet
    leaving: rg.CardSet
    barred: rg.CardSet

    def tavern(self, cards: rg.CardSet) -> rg.CardSet:
        return (cards | self.joining) - self.leaving

    def accepts_deal(self, hands: tuple[rg.CardSet, ...]) -> bool:
        return not hands[0] & self.barred


def random_set_up(rng: random.Random) -> list[Variant]:
    """Variants that use each of the set-up hooks."""

    def some(cards: Sequence[rg.Card], least: int, most: int) -> rg.CardSet:
        return rg.CardSet(rng.sample(cards, rng.randint(least, min(most, len(cards)))))

    castle = some(ROYALS, rng.choice([1, 12]), 12)
    health, attack = (rng.choice([rng.randint(-9, 9), rng.randint(-999, 999)]) for _ in range(2))
    variants = [Castle(castle), Stronger(some(ROYALS, 1, 12), health=health, attack=attack)]
    if rng.random() < 0.5:
        spare = [card for card in ROYALS if card not in castle]
        variants.append(OtherDeal(some(spare, 0, 12), some(OTHERS, 0, 20), some(OTHERS, 0, 4)))
    return variants


def random_seed(rng: random.Random) -> str:
    """Mostly short. Some fill SHAKE's block of 136 bytes just about exactly, and some are long."""
    length = rng.choice([0, 1, 12, 12, 12, 12, rng.randint(110, 130), int(10 ** rng.uniform(0, 3))])
    letters = rng.choice(["0123456789abcdef", "añ/ \x00€王🂡"])
    if rng.random() < 0.002:
        length, letters = 1000, "🂡🂢"
    return "".join(rng.choices(letters, k=length))


def random_position(players: int, rules: rg.Rules, rng: random.Random) -> rg.State:
    """Cards scattered anywhere, with up to 50 layers, as only `position` or a file can give."""
    castle = rg.CardSet.from_mask(rules._hooks.castle())
    royals = sorted(castle, key=lambda card: (card.rank, rng.random()))
    defeated = rng.randrange(len(royals))
    loose = [*OTHERS, *royals[:defeated]]
    rng.shuffle(loose)

    def take(most: int) -> list[rg.Card]:
        return [loose.pop() for _ in range(min(rng.randint(0, most), len(loose)))]

    layer = rng.choice([1, 2, 20])
    spades = rng.choice([0, 0, 5, 30, 10**9])
    enemy = enemy_of(royals[defeated], rules)
    state = rg.position(
        hands=[take(rules.hand_limits[players - 1]) for _ in range(players)],
        enemy=royals[defeated],
        damage=rng.randrange(enemy.max_health),
        spades=spades,
        immune=rng.random() < 0.7,
        table=[take(2), take(2)],
        discard=take(20),
        tavern=[take(layer) for _ in range(rng.randint(0, 100 // layer))],
        castle=royals[defeated + 1 :],
        turn=rng.randrange(players),
        phase="discard" if enemy.base_attack > spades and rng.random() < 0.3 else "play",
        yielded=[rng.random() < 0.3 for _ in range(players)],
        flips_left=rng.randint(0, rules.solo_flips) if players == 1 else 0,
        rules=rules,
        seed=random_seed(rng),
    )
    return attrs.evolve(state, heals=rng.choice([0, 0, 3, 9, 99, 2**53 - 1000]))


def compare_games(backend: Backend, rng: random.Random, games: int) -> Iterator[list[rg.State]]:
    """Yield the states of one game after another, once the kernel has agreed with them.

    Each set of rules gets up to `games` new deals, and then two games from a loaded state.
    """
    position, seed = backend.struct(Position()), backend.struct(Seed())
    text = memoryview(seed.text)

    def compare(start: rg.State, first: int) -> list[rg.State]:
        script, states = play_in_core(start, rng)
        if first == LOADED:
            backend.write(load_state(start)[0], position)
        encoded = str(start.seed).encode()
        text[: len(encoded)] = encoded
        seed.length = len(encoded)
        move = backend.call(follow, position, seed, first, backend.ints(script))
        if move >= 0:
            raise AssertionError(
                f"The kernel differs after {move} moves from {rg.to_code(start)}.\n"
                f"Core: {rg.to_dict(states[move])}\nKernel: {backend.read(Position, position)}"
            )
        return states

    while True:
        players, rules = rng.randint(1, 4), random_rules(rng)
        backend.write(Position(load_rules(rules), players), position)
        for _ in range(games):
            first = rng.randrange(players)
            start = rg.new_game(players, seed=random_seed(rng), rules=rules, first=first)
            yield (states := compare(start, first if can_deal(rules) else LOADED))
            if len(states) < 8:  # under these rules, random play gets nowhere
                break
        yield compare(rng.choice(states), LOADED)
        yield compare(random_position(players, rules, rng), LOADED)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the kernel with the core.")
    parser.add_argument("--moves", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    backend = choose_backend(follow)
    gc.freeze()  # or the collector would look through all of Numba, again and again
    speed = "compiled" if backend.compiled else "interpreted"
    moves, shown, ends = 0, time.monotonic(), Counter[str]()
    for states in compare_games(backend, random.Random(args.seed), games=100):
        moves += len(states) - 1
        ends[str(states[-1].outcome or "stopped")] += 1
        if moves >= args.moves:
            break
        if time.monotonic() > shown + 10:
            shown = time.monotonic()
            print(f"{moves:,} moves agree ({time.process_time():.0f} s)", file=sys.stderr)
    print(f"The {speed} kernel agrees with the core on {moves:,} moves of {ends.total():,} games.")
    print(", ".join(f"{count:,} {end}" for end, count in ends.most_common()))


if __name__ == "__main__":
    main()
