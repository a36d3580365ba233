"""The `>>>` examples in the docstrings run here, with `rg` already imported."""

import doctest
import importlib

import pytest

import regicide as rg
from tests.helpers import ROOT, need_pettingzoo

SOURCE = ROOT / "src"
MODULES = [
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(SOURCE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_in_a_module(name, tmp_path, monkeypatch, capsys):
    if name.startswith("regicide.envs"):
        need_pettingzoo()
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    # The module's own names are left out, because a reader of the example does not have them.
    for test in doctest.DocTestFinder().find(importlib.import_module(name), globs={"rg": rg}):
        runner.run(test)
    assert not runner.failures, capsys.readouterr().out
    assert runner.tries
