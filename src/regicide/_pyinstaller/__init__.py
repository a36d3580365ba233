"""The hook that tells PyInstaller which files to pack. `pyproject.toml` names `hook_folders`."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
