"""What the docs site needs beyond its settings: a Griffe extension, and a hook for MkDocs."""

import inspect
import pkgutil
import re
from pathlib import Path
from typing import Any

import griffe
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

import regicide as rg

# An example starts with a prompt, and goes on until an empty line.
EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
# attrs writes the constructors of these classes, so Griffe cannot read them in the source.
MADE_BY_ATTRS = "Rules PlayJester Yield FlipJester Use Mulligan Castle Stronger Trait ProgramBot"
# Users never call the constructors of these.
NOT_CONSTRUCTED = "Selection Turn IllegalAction ParseError NeedCard SoloEnv TableEnv BatchEnv"


class Reference(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        """Show each `>>>` example of a docstring as code."""
        if obj.docstring:
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)

    def on_attribute_instance(self, *, attr: griffe.Attribute, **_: Any) -> None:
        """Show what a type alias stands for."""
        if str(attr.annotation) == "TypeAlias":
            attr.annotation = attr.value

    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        """Show just the constructors that users may call, and each hook only once."""
        if cls.path.startswith("regicide.variants."):
            cls.bases = []
            for name in set(cls.members) & set(dir(rg.variants.Variant)) | {"name"}:
                cls.members.pop(name, None)
        if cls.name in NOT_CONSTRUCTED.split():
            cls.members.pop("__init__", None)
        elif cls.name in MADE_BY_ATTRS.split() and "__init__" not in cls.members:
            found = inspect.signature(pkgutil.resolve_name(cls.path)).parameters.values()
            parameters = [griffe.Parameter("self"), *(_parameter(cls, each) for each in found)]
            made = griffe.Function("__init__", parameters=griffe.Parameters(*parameters))
            cls.set_member("__init__", made)


def _parameter(cls: griffe.Class, found: inspect.Parameter) -> griffe.Parameter:
    field = cls.members.get(found.name)
    annotation = field.annotation if isinstance(field, griffe.Attribute) else None
    if found.annotation == rg.Cards:  # a converter takes more than the field holds
        annotation = griffe.ExprName("Cards", cls)
    return griffe.Parameter(
        found.name,
        annotation=annotation,
        kind=griffe.ParameterKind[found.kind.name.lower()],
        default=None if found.default is found.empty else repr(found.default),
    )


def on_files(files: Files, config: MkDocsConfig) -> None:
    """Add the changelog, whose links start from the top of the project."""
    text = Path(config.config_file_path).with_name("CHANGELOG.md").read_text("utf-8")
    files.append(File.generated(config, "changelog.md", content=text.replace("](docs/", "](")))
