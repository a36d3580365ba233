"""`regicide simulate`: many games by a bot, and the report on them."""

import json

import regicide as rg
from regicide import bots
from regicide._cli.progress import progress_bar
from regicide._cli.terminal import Terminal
from regicide._cli.workers import workers


def simulate(
    bot: bots.Bot,
    variants: list[rg.Rules],
    *,
    games: int,
    players: int,
    seed: str,
    processes: int,
    terminal: Terminal,
) -> list[bots.Report]:
    """A report for each set of rules. Each plays the same seeds."""
    reports: list[bots.Report] = []
    with (
        progress_bar(terminal, terminal.word("simulating"), games * len(variants)) as update,
        workers(processes, terminal) as executor,
    ):
        for rules in variants:
            report = bots.simulate(
                bot,
                games=games,
                players=players,
                rules=rules,
                seed=seed,
                executor=executor,
                progress=lambda done: update(games * len(reports) + done),
            )
            reports.append(report)
    return reports


def as_data(report: bots.Report) -> dict[str, object]:
    names = ("games", "wins", "win_rate", "interval", "defeated", "mean_defeated", "unfinished")
    return {name: getattr(report, name) for name in names}


def print_json(report: bots.Report) -> None:
    print(json.dumps(as_data(report)))


def show_report(report: bots.Report, terminal: Terminal) -> None:
    _show_summary(report, terminal)
    for enemies, games in enumerate(report.defeated):
        bar = terminal.bar(games / max(report.defeated), 36, "green" if enemies == 12 else "red")
        terminal.show(f"{enemies:>3} ", bar, f" {games}")


def _show_summary(report: bots.Report, terminal: Terminal) -> None:
    rate, low, high = (f"{share:.1%}" for share in (report.win_rate, *report.interval))
    counts = {"wins": report.wins, "games": report.games}
    terminal.show(terminal.word("win_rate", rate=rate, low=low, high=high, **counts), style="bold")
    if report.unfinished:
        terminal.show(terminal.word("stopped_games", count=report.unfinished))
    terminal.show(terminal.word("mean_defeated", mean=f"{report.mean_defeated:.2f}"))
