"""`pinned.json` is a promise to users. If a test here fails, mend the code, never the file."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import attr
import attrs
import pytest

import regicide as rg
from tests.helpers import lacking

HERE = Path(__file__).parent
PINNED = json.loads((HERE / "pinned.json").read_text("utf-8"))


def run(python, **environment):
    done = subprocess.run(
        [python, HERE / "fingerprint.py"],
        env=os.environ | environment,
        capture_output=True,
        check=True,
    )
    return json.loads(done.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("hash_seed", ["0", "1", "4242"])
def test_seeded_games_are_as_pinned_under_any_hash_seed(hash_seed):
    assert run(sys.executable, PYTHONHASHSEED=hash_seed) == PINNED


@pytest.mark.slow
@pytest.mark.parametrize("version", ["3.11", "3.13"])
def test_seeded_games_are_as_pinned_on_each_python(version, tmp_path):
    is_ours = sys.version.startswith(f"{version}.")
    python = sys.executable if is_ours else shutil.which(f"python{version}")
    if not python or subprocess.run([python, "-V"], capture_output=True).returncode:
        lacking(f"python{version} is not on the PATH")
    for package in (rg, attrs, attr):  # all pure Python, so a copy serves any version
        shutil.copytree(Path(package.__file__).parent, tmp_path / package.__name__)
    assert run(python, PYTHONPATH=str(tmp_path)) == PINNED
