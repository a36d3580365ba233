"""How to add a missing extra. The name `regicide` on PyPI is someone else's, so it needs a URL."""


def install_lines(packages: str, extras: str) -> str:
    """One command for each tool that may have installed this one. pip reaches only its own."""
    source = f'"regicide[{extras}] @ {_origin()}"'
    return (
        f"  pip install {packages}\n  pipx install --force {source}\n  uvx --from {source} regicide"
    )


def _origin() -> str:
    """The git URL, folder or file that this copy was installed from."""
    import json
    from importlib import metadata

    try:
        origin = json.loads(metadata.distribution("regicide").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        origin = {}
    if "vcs_info" not in origin:
        return str(origin.get("url", "git+URL"))
    revision = origin["vcs_info"].get("requested_revision")
    return f"git+{origin['url']}" + (f"@{revision}" if revision else "")
