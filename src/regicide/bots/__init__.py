"""Bots to play with, hints, and simulation on one core or many. It needs no extra."""

from regicide.bots._basic import Bot, play_out, random_bot, warm_up
from regicide.bots._expert import casual_bot, expert_bot, master_bot, rate_actions
from regicide.bots._program import ProgramBot
from regicide.bots._simulate import Report, simulate

__all__ = [
    "Bot",
    "ProgramBot",
    "Report",
    "casual_bot",
    "expert_bot",
    "master_bot",
    "play_out",
    "random_bot",
    "rate_actions",
    "simulate",
    "warm_up",
]
