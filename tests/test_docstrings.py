"""The `>>>` examples in the docstrings run here, with `rg` already imported."""

import ast
import doctest

import pytest

import regicide as rg
from tests.helpers import ROOT, need_pettingzoo

SOURCE = ROOT / "src" / "regicide"
FILES = [path for path in sorted(SOURCE.rglob("*.py")) if ">>> " in path.read_text("utf-8")]


@pytest.mark.slow
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(SOURCE).as_posix())
def test_the_examples_in_a_module(path, tmp_path, monkeypatch, capsys):
    if path.parent.name == "envs":
        need_pettingzoo()
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Constant) and ">>> " in str(node.value):
            # The module's own names are left out, because a reader does not have them.
            names = {"rg": rg, "__name__": "__main__"}
            test = doctest.DocTestParser().get_doctest(node.value, names, "", path, node.lineno)
            runner.run(test)
    assert not runner.failures, capsys.readouterr().out
    assert runner.tries
