"""What the server keeps ready to send: compressed once, and cached by the browser."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from voila.paths import collect_static_paths

from visualizer import player

_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}


class Asset(NamedTuple):
    gzipped: bytes
    kind: str
    tag: str

    @classmethod
    def of(cls, text: str, suffix: str) -> "Asset":
        body = text.encode()
        return cls(gzip.compress(body, 6), f"{_TYPES[suffix]}; charset=utf-8", hashlib.sha256(body).hexdigest()[:16])


@cache
def assets() -> dict[str, Asset]:
    themes = (Path(folder, "theme-light.css") for folder in collect_static_paths(["voila", "nbconvert"], "lab"))
    texts = {
        "player.css": player.style(),
        "widgets.css": next(filter(Path.exists, themes)).read_text(encoding="utf-8"),
        "served.js": player.script("served"),
    }
    return {name: Asset.of(text, Path(name).suffix) for name, text in texts.items()}


@cache
def edition() -> str:
    """Part of each asset's address, so that a browser may keep it for ever."""
    return hashlib.sha256("".join(asset.tag for asset in assets().values()).encode()).hexdigest()[:12]
