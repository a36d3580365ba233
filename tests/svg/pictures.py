"""Reading a picture back, as XML and as pixels."""

import io
import xml.etree.ElementTree as ET

import pytest

SVG = "{http://www.w3.org/2000/svg}"
TAGS = {"svg", "title", "desc", "g", "rect", "circle", "path", "text"}


def parsed(picture):
    """The root of a picture, which must be well formed and unable to affect a page around it."""
    root = ET.fromstring(picture.encode("utf-8"))
    assert (root.tag, root.get("role")) == (SVG + "svg", "img")
    assert root[0].tag == SVG + "title"
    assert root[0].text
    for node in root.iter():
        assert node.tag.removeprefix(SVG) in TAGS
        for name, value in node.items():
            assert name not in ("id", "class", "style")
            assert not name.startswith("on")
            assert "href" not in name
            assert "url(" not in value
    return root


def title_of(picture):
    return parsed(picture)[0].text


def texts_of(picture):
    return [node.text for node in parsed(picture).iter(SVG + "text")]


def size_of(picture):
    root = parsed(picture)
    return int(root.get("width")), int(root.get("height"))


def pixels(picture, **options):
    png = pytest.importorskip("resvg_py").svg_to_bytes(svg_string=picture, **options)
    return pytest.importorskip("PIL.Image").open(io.BytesIO(bytes(png)))
