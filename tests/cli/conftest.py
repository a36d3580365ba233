import importlib.util
from pathlib import Path

import pytest

# The quick run has only pytest and Hypothesis. A test module cannot be imported without the extra.
if not all(map(importlib.util.find_spec, ("typer", "rich", "filelock"))):
    collect_ignore_glob = ["test_*.py"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
