"""Training repeats itself bit for bit, and the shipped weights are what it makes."""

import json
import sys

import attrs
import pytest

from regicide._search.bridge import read_network
from tests.helpers import ROOT, run
from tests.kernel.helpers import need_numba

pytest.importorskip("numpy")
pytest.importorskip("tqdm")

from regicide._kernel.jit.interpreted import INTERPRETED
from tools.training import self_play, stages

pytestmark = pytest.mark.slow

WEIGHTS = ROOT / "src" / "regicide" / "_kernel" / "ai" / "weights"
SHIPPED_STAGES = stages.stages_for(stages.SHARED_GAMES, stages.GAMES, 0)[1]


@pytest.fixture
def interpreted(monkeypatch):
    monkeypatch.setattr(self_play, "choose_backend", lambda _: INTERPRETED)


def saved(players):
    return json.loads((WEIGHTS / f"{players}.json").read_text("utf-8"))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_code_still_trains_as_it_did_for_the_shipped_weights(players, interpreted):
    """If this fails, a change has altered what training makes. Undo it, or train again.

    The files' fingerprints were made by compiled code, so the two speeds agree as well.
    """
    found = stages.fingerprint(SHIPPED_STAGES[players], saved(players)["layers"])
    assert found == saved(players)["fingerprint"]


def test_a_resumed_run_is_the_same_as_an_unbroken_one(tmp_path, monkeypatch, interpreted):
    stage = attrs.evolve(SHIPPED_STAGES[2], games=12, games_a_round=2, before=None)
    monkeypatch.setattr(stages, "ROUNDS_AN_INVERSION", 2)
    monkeypatch.setattr(stages, "ROUNDS_A_CHECKPOINT", 2)
    whole = stages.train(stage, tmp_path / "whole").in_integers()
    save, saves = stages._save, []

    def save_and_stop(path, rounds, learner):
        save(path, rounds, learner)
        saves.append(rounds)
        if rounds == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(stages, "_save", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        stages.train(stage, tmp_path / "parts")
    assert stages.train(stage, tmp_path / "parts").in_integers() == whole
    assert saves == [2, 4, 6]


def train_by_command(folder, **env):
    flags = ["--players", 1, "--shared-games", 8, "--games", 5, "--out", folder]
    run(sys.executable, ROOT / "tools" / "train_bot.py", *flags, cwd=folder, env=env)
    return (folder / "1.json").read_text("utf-8")


def test_the_command_writes_weights_that_load(tmp_path):
    assert any(read_network(train_by_command(tmp_path, REGICIDE_COMPILE="0")).first)


@pytest.mark.long
def test_the_weights_do_not_depend_on_the_processor_or_the_speed(tmp_path_factory):
    """OpenBLAS adds in another order when it takes the processor for an old one."""
    need_numba()
    old = {"OPENBLAS_CORETYPE": "Nehalem", "REGICIDE_COMPILE": "0"}
    first, second = (train_by_command(tmp_path_factory.mktemp("run"), **env) for env in (old, {}))
    assert first == second
