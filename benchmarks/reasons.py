"""Whether hints and mistakes get reasons, whether those are right, and what they cost."""

import argparse
import random
import statistics
import time
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import regicide as rg
from benchmarks.review import casual_games, verdict_on
from regicide._search import Guesser, Playout
from regicide.analysis import Cause, Explanation, explain, forced_wins, review
from regicide.analysis._reasons import measure
from regicide.bots import expert_bot, master_bot, play_out, rate_actions, warm_up


def still_hold(view: rg.View, found: Explanation | None, games: int) -> Iterator[bool]:
    """For each measured reason, whether it points the same way on other guesses."""
    measured = [p for p in found.points if p.cause in Playout._fields] if found else []
    if found and measured:
        guesser = Guesser([view], [expert_bot] * view.players, "other guesses", 2 * games)
        own, other = ([*guesser.play(view, a, range(games))] for a in (found.action, found.versus))
        for point in measured:
            again = measure(point.cause, view, own)[0] - measure(point.cause, view, other)[0]
            yield again * (point.value - point.versus_value) > 0


def hints(seed: str, players: int, rules: rg.Rules) -> Iterator[tuple[rg.View, rg.Action]]:
    """Some of the expert's decisions among three or more moves, from each of many games."""
    for decisions in positions(seed, [players], rules):
        choices = [pair for pair in decisions if len(rg.legal_actions(pair[0])) >= 3]
        for state, action in random.Random(choices[0][0].seed).sample(choices, len(choices))[:5]:
            yield rg.observe(state, state.turn), action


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


def positions(
    seed: str, players: Sequence[int], rules: rg.Rules = rg.RULEBOOK
) -> Iterator[list[tuple[rg.State, rg.Action]]]:
    """The decisions of each of many games by the expert."""
    for number in count():
        start = rg.new_game(players[number % len(players)], seed=f"{seed}/{number}", rules=rules)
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


def show_reviews(games: Iterable[rg.Game], larger: int) -> None:
    mistakes = [verdict for game in games for verdict in review(game).moves if verdict.is_mistake]
    causes = [{p.cause for p in v.explanation.points} for v in mistakes if v.explanation]
    print("Mistakes with a reason:", share(causes))
    lesser = {Cause.WORTH_LEFT, Cause.TAVERN_LEFT}
    print("  without the two lesser causes:", share(found - lesser for found in causes))
    print(
        "Reasons that hold:",
        share(one for v in mistakes for one in still_hold(v.view, v.explanation, larger)),
    )
    print("explain:", spread([seconds_of(partial(explain, v.view, v.action)) for v in mistakes]))


def show_hints(
    decisions: Iterable[tuple[rg.View, rg.Action]], seconds: float | None, larger: int
) -> None:
    found, times = list[tuple[rg.View, Explanation]](), []
    clock = time.perf_counter if seconds else time.process_time  # a limit is in real time
    for view, action in decisions:
        began = clock()
        found.append((view, explain(view, action, seconds=seconds)))
        rg.describe(found[-1][1])
        times.append(clock() - began)
    whys = [why for _, why in found]
    print("  with a reason:", share(why.points for why in whys))
    print("  with no rival but the same payment and more:", share(not why.versus for why in whys))
    print("  close calls:", share(why.is_close for why in whys))
    if larger:
        held = (one for view, why in found for one in still_hold(view, why, larger))
        print("  measured reasons that hold:", share(held))
    games = statistics.median(why.games for why in whys)
    print(f"  {spread(times)}, on {games:.0f} games at the median")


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
    parser.add_argument("--hints", type=int, default=200, help="for each number of players")
    parser.add_argument("--rules", type=Path, help="a rules file, for the hints")
    parser.add_argument("--seconds", type=float, help="the time limit of a hint")
    parser.add_argument("--reviews", type=int, default=80)
    parser.add_argument("--blunders", type=int, default=50, help="of each kind")
    parser.add_argument("--endings", type=int, default=100, help="how many games they come from")
    parser.add_argument("--games", type=int, default=4000, help="the size of the larger sample")
    parser.add_argument("--seed", default="reasons")
    options = parser.parse_args()
    warm_up()
    rules = (
        rg.from_dict(tomllib.loads(options.rules.read_text()), rg.Rules)
        if options.rules
        else rg.RULEBOOK
    )
    for players in range(1, 5) if options.hints else ():
        print(f"Hints for {players}:")
        decisions = islice(hints(options.seed, players, rules), options.hints)
        show_hints(decisions, options.seconds, options.games)
    if options.reviews:
        games = list(islice(casual_games(options.seed), options.reviews))
        show_reviews(games, options.games)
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
