"""Every code block of the docs and the READMEs runs here, a page at a time, in an empty folder.

`python` runs, `pycon` is a doctest, `sh` runs in a shell, `toml title="name"` becomes that file,
and `text` must be part of what the block before it printed. A comment just before a block may
say `typed: a | b` to give its input, or `not run here: why`.
"""

import doctest
import io
import json
import re
import shutil

import pytest

from tests.helpers import ROOT, lacking, need_pettingzoo, run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"]
PAGES += sorted([*(ROOT / "docs").rglob("*.md"), *(ROOT / "examples").rglob("*.md")])
BLOCK = re.compile(r"(?:^<!-- ([^\n]*) -->\n)?^```(\w*)([^\n]*)\n(.*?)^```$", re.M | re.S)


def blocks_of(page):
    text = page.read_text("utf-8")
    blocks = BLOCK.findall(text)
    assert 2 * len(blocks) == text.count("```"), "a block is indented or left open"
    return blocks


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_code_on_a_page_runs(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    names, printed = {"__name__": "__main__"}, ""
    for number, (comment, language, options, code) in enumerate(blocks_of(page), 1):
        if comment.startswith("not run here: "):
            continue
        if "aec_env" in code:
            need_pettingzoo()
        if re.search(r'\bnode[ "]', code) and not shutil.which("node"):
            lacking("Node.js is not installed")
        typed = "".join(f"{line}\n" for line in comment.removeprefix("typed: ").split(" | "))
        if title := re.search(r'title="(.*)"', options):
            (tmp_path / title[1]).write_text(code, "utf-8")
        elif language == "python":
            monkeypatch.setattr("sys.stdin", io.StringIO(typed))
            source = tmp_path / f"block{number}.py"  # Hypothesis reads a test's source
            source.write_text(code, "utf-8")
            exec(compile(code, source, "exec"), names)
            printed = capsys.readouterr().out
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, {}, page.name, None, 0)
            test.globs = names
            runner = doctest.DocTestRunner(
                optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            )
            assert not runner.run(test, clear_globs=False).failed, capsys.readouterr().out
        elif language == "sh":
            done = run("sh", "-e", "-c", code, input=typed if comment else "")
            assert done.returncode == 0, done.stderr
            printed = done.stdout
        elif language == "json":
            included = re.fullmatch(r'--8<-- "(.*)"\n', code)
            assert json.loads((ROOT / included[1]).read_text("utf-8"))
        else:
            assert language == "text"
            assert code in printed


def test_few_blocks_are_left_out():
    comments = [comment for page in PAGES for comment, *_ in blocks_of(page)]
    assert sum(comment.startswith("not run here") for comment in comments) <= 14 < len(comments)


def test_each_link_in_a_readme_leads_somewhere():
    for page in (page for page in PAGES if "docs" not in page.relative_to(ROOT).parts):
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), (page, link)
