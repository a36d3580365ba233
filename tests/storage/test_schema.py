import json
import re
import shutil

import pytest

import regicide as rg
from regicide._core.rules import LIMITS
from tests.helpers import EASY, ROOT, lacking, lowest, random_game, run
from tests.storage.helpers import (
    FORMAT_1,
    FORMAT_2,
    FORMAT_3,
    FORMAT_4,
    GAME,
    SCHEMA,
    validator,
    values_in,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def samples():
    """Real data of every kind, each with the name of its kind."""
    games = [GAME, GAME.at(40), rg.Game(rg.new_game(dealer=lowest))]
    games += [rg.load(FORMAT_2 / "game.json")]
    games += [random_game(1, seed, rules) for seed in (0, 1) for rules in (rg.RULEBOOK, EASY)]
    values = {pair for game in games for pair in values_in(game)}
    found = [(name, rg.to_dict(value)) for name, value in values]
    for folder in (FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4):
        for file in folder.glob("*.json"):
            data = json.loads(file.read_bytes())
            rows = data if file.stem == "values" else [{"kind": file.stem, "data": data}]
            found += [(row["kind"], row["data"]) for row in rows]
    return found


def test_real_output_fits_the_schema(samples):
    jsonschema = pytest.importorskip("jsonschema")
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    for name, data in samples:
        validator(name).validate(data)
        assert not validator(name).is_valid(data | {"extra": 1})
    members = [*SCHEMA["$defs"]["action"]["oneOf"], *SCHEMA["$defs"]["event"]["oneOf"]]
    members[members.index({"$ref": "#/$defs/use"})] = SCHEMA["$defs"]["use"]
    types = {data.get("type") for _, data in samples} - {None}
    assert types == {member["properties"]["type"]["const"] for member in members}
    assert len(members) == len(rg.Action.__args__ + rg.Event.__args__)
    jsonschema.validate(json.loads((FORMAT_1 / "game.json").read_bytes()), SCHEMA)


def test_the_schema_has_the_limits_of_the_rules():
    described = SCHEMA["$defs"]["rules"]["properties"]
    assert list(described) == [*LIMITS, "variants"]
    for name, (low, high, each) in LIMITS.items():
        wanted = {"type": "integer", "minimum": low, "maximum": high}
        if isinstance(usual := getattr(rg.RULEBOOK, name), bool):
            wanted = {"type": "boolean"}
        if each:
            wanted = {
                "type": "array",
                "items": wanted,
                "minItems": len(each),
                "maxItems": len(each),
            }
        if name not in SCHEMA["$defs"]["rules"]["required"]:
            wanted["default"] = usual
        assert described[name] == wanted


def test_a_reference_stands_alone():
    """Tools that make types drop a `$ref` that has other keywords beside it."""

    def check(part):
        assert "$ref" not in part or len(part) == 1, part

    json.loads(json.dumps(SCHEMA), object_hook=check)


@pytest.mark.long
def test_the_documented_command_makes_types_that_fit_a_client_and_real_data(samples, tmp_path):
    if not shutil.which("npx"):
        lacking("npm is not on the PATH; install Node.js")
    page = (ROOT / "docs/format.md").read_text("utf-8")
    [command] = re.findall(r"```sh\n(.*)\n```", page)
    made = run("sh", "-c", command, cwd=tmp_path)
    assert made.returncode == 0, made.stderr

    [client] = re.findall(r'```ts title="client.ts"\n(.*?)```', page, re.S)
    lines = [client, 'import type * as rg from "./regicide";']
    for number, (name, data) in enumerate(samples):
        lines.append(f"const sample{number}: rg.{name.title()} = {json.dumps(data)};")
    for mistake in ("view.enemy.health", "view.hands", "view.hand_size"):
        lines += ["// @ts-expect-error", f"(view: View) => {mistake};"]
    (tmp_path / "client.ts").write_text("\n".join(lines), "utf-8")
    tsc = [shutil.which("npx"), "--yes", "--package=typescript@5", "tsc"]
    done = run(*tsc, "--strict", "--noEmit", "--lib", "es5", "client.ts", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "")
