"""Whether mistakes get reasons, whether the reasons are right, and what they cost in CPU time."""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import count, islice
from typing import NamedTuple

import regicide as rg
from benchmarks.review import casual_games, verdict_on
from regicide._search import Guesser
from regicide.analysis import Cause, Explanation, Verdict, explain, forced_wins, review
from regicide.analysis._reasons import measure
from regicide.bots import expert_bot, master_bot, play_out, rate_actions, warm_up

# Another release runs this. It reads a share code on each line, and prints its review's time.
_TIMER = """
import sys, time, regicide as rg
from regicide.analysis import review, win_chance
win_chance(rg.observe(rg.new_game(seed=0), 0), games=20_000)  # this is worth compiling for
for code in sys.stdin:
    game, began = rg.from_code(code), time.process_time()
    review(game)
    print(time.process_time() - began, flush=True)
"""


def still_hold(verdict: Verdict, games: int) -> Iterator[bool]:
    """For each reason, whether it points the same way on other guesses."""
    view, found = verdict.view, verdict.explanation
    guesser = Guesser([view], [expert_bot] * view.players, "other guesses", 2 * games)
    played, best = ([*guesser.play(view, a, range(games))] for a in (verdict.action, verdict.best))
    for point in found.points if found else ():
        if point.cause is not Cause.FORCED_WIN:  # that one is proved, and not measured
            again = measure(point.cause, view, played).mean - measure(point.cause, view, best).mean
            yield again * (point.value - point.versus_value) > 0


def spends_last_diamond(state: rg.State, action: rg.Action) -> bool:
    held = [card for hand in state.hands for card in hand if card.suit is rg.Suit.DIAMONDS]
    return len(held) == 1 and held[0] in action.cards and not any(rg.preview(state, action).drawn)


@lru_cache(maxsize=1)
def exact_kills(state: rg.State) -> list[rg.Action]:
    plays = [action for action in rg.legal_actions(state) if isinstance(action, rg.Play)]
    return [play for play in plays if state.castle and rg.preview(state, play).exact]


def misses_exact_kill(state: rg.State, action: rg.Action) -> bool:
    return bool(exact_kills(state)) and action not in exact_kills(state)


def names_one_who_cannot_pay(state: rg.State, action: rg.Action) -> bool:
    if not isinstance(action, rg.PlayJester):
        return False
    after = rg.apply(state, action)
    return all(rg.preview(after, reply).loses for reply in rg.legal_actions(after))


class Kind(NamedTuple):
    """A kind of blunder, and the cause that names it."""

    name: str
    fits: Callable[[rg.State, rg.Action], bool]
    cause: Cause
    players: Sequence[int] = (1, 2, 3, 4)


KINDS = [
    Kind("spending the team's last Diamond", spends_last_diamond, Cause.NO_DIAMOND),
    Kind("missing an exact kill", misses_exact_kill, Cause.EXACT_KILL),
    Kind("naming a player who cannot pay", names_one_who_cannot_pay, Cause.EARLY_LOSS, (3, 4)),
]


def positions(seed: str, players: Sequence[int]) -> Iterator[list[tuple[rg.State, rg.Action]]]:
    """The decisions of each of many games by the expert."""
    for number in count():
        start = rg.new_game(players[number % len(players)], seed=f"{seed}/{number}")
        game = play_out(start, expert_bot, random.Random(0))
        yield [(game.at(made).state, move.action) for made, move in enumerate(game.moves)]


def planted(kind: Kind, seed: str) -> Iterator[Explanation]:
    """How a review explains blunders of this kind, at most one in each game.

    Where the expert's move is not of the kind, the move of the kind that it rates highest is made.
    It is a blunder if its rating is lower by 0.04, and the review flags it and prefers a move
    that is not of the kind.
    """
    for decisions in positions(seed, kind.players):
        for state, action in random.Random(seed).sample(decisions, len(decisions)):
            fits = partial(kind.fits, state)
            if fits(action) or not any(map(fits, rg.legal_actions(state))):
                continue
            rated = rate_actions(rg.observe(state, state.turn))
            blunder, rating = next(pair for pair in rated if fits(pair[0]))
            if rated[0][1] - rating < 0.04:  # the review would seldom flag it
                continue
            verdict = verdict_on(state, blunder)
            if verdict.explanation and not fits(verdict.best):
                yield verdict.explanation
                break


def seconds_of(call: Callable[[], object]) -> float:
    began = time.process_time()
    call()
    return time.process_time() - began


def spread(seconds: Sequence[float]) -> str:
    slow = sum(one > 1 for one in seconds)
    return f"median {statistics.median(seconds):.3f} s, longest {max(seconds):.2f} s, {slow} over 1"


def share(found: Iterable[object]) -> str:
    results = list(map(bool, found))
    return f"{sum(results)} of {len(results)} ({sum(results) / len(results):.1%})"


def show_reviews(games: Sequence[rg.Game], old: str | None, larger: int) -> None:
    mistakes, ours, theirs = list[Verdict](), [], []
    with subprocess.Popen(
        [sys.executable, "-c", _TIMER if old else ""],
        env=os.environ | {"PYTHONPATH": old or ""},
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
    ) as peer:  # fmt: skip
        assert peer.stdin
        assert peer.stdout
        for game in games:
            began = time.process_time()
            mistakes += [verdict for verdict in review(game).moves if verdict.is_mistake]
            ours.append(time.process_time() - began)
            if old:
                print(rg.to_code(game), file=peer.stdin, flush=True)
                theirs.append(json.loads(peer.stdout.readline()))
    print(f"{len(games)} reviews: {spread(ours)}")
    if old:
        worst = max(a / b for a, b in zip(ours, theirs, strict=True))
        print(f"  {sum(ours) / sum(theirs):.2f} times the other release's, at most {worst:.2f}")
    causes = [{p.cause for p in v.explanation.points} for v in mistakes if v.explanation]
    print("Mistakes with a reason:", share(causes))
    lesser = {Cause.WORTH_LEFT, Cause.TAVERN_LEFT}
    print("  without the two lesser causes:", share(found - lesser for found in causes))
    print("Reasons that hold:", share(one for v in mistakes for one in still_hold(v, larger)))
    print("explain:", spread([seconds_of(partial(explain, v.view, v.action)) for v in mistakes]))


def show_endings(seed: str, games: int) -> None:
    """The solo fights against the last enemy in the expert's games."""
    decisions = (one for game in islice(positions(seed, [1]), games) for one in game)
    endings = [(state, action) for state, action in decisions if not state.castle]
    times = [seconds_of(partial(explain, rg.observe(s, 0), action)) for s, action in endings]
    print(f"explain in {len(endings)} endings:", spread(times))
    sevens = [state for state, _ in endings if len(state.hands[0]) == 7]
    times, forced = [], []
    for state in sevens:
        began = time.process_time()
        try:
            forced += [state] if forced_wins(state) else []
        except rg.RegicideError as error:
            print(" ", error)
        times.append(time.process_time() - began)
    print(f"forced_wins in the {len(sevens)} with seven cards in hand:", spread(times))
    won = (play_out(state, master_bot, random.Random(0)).state.won for state in forced)
    print("Forced wins among these that the master won:", share(won))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reviews", type=int, default=80)
    parser.add_argument("--blunders", type=int, default=50, help="of each kind")
    parser.add_argument("--endings", type=int, default=100, help="how many games they come from")
    parser.add_argument("--games", type=int, default=4000, help="the size of the larger sample")
    parser.add_argument("--old", help="the src folder of another release, to time its reviews too")
    parser.add_argument("--seed", default="reasons")
    options = parser.parse_args()
    warm_up()
    if options.reviews:
        games = list(islice(casual_games(options.seed), options.reviews))
        show_reviews(games, options.old, options.games)
    for kind in KINDS if options.blunders else ():
        explanations = islice(planted(kind, options.seed), options.blunders)
        found = [[point.cause for point in one.points] for one in explanations]
        named = share(kind.cause in causes for causes in found)
        first = share(causes[:1] == [kind.cause] for causes in found)
        print(f"{kind.name}: named in {named}, and first in {first}")
    if options.endings:
        show_endings(options.seed, options.endings)


if __name__ == "__main__":
    main()
