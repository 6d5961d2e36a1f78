"""Answers the engine's requests. A built-in block that needs Python adds a function to the table here."""

from __future__ import annotations

import functools
import html
import importlib
import json
import os
from collections.abc import Callable
from typing import Any

from .custom_blocks import CustomBlocks, Failure
from .exchange import Exchange
from .link import Link
from .program import provide_roboflow_modules

# Takes the request, and gives the answer in its packed form.
Service = Callable[[Any, Exchange], Any]


def require_module(name: str, exchange: Exchange) -> None:
    try:
        importlib.import_module(name)
    except ImportError as error:
        raise Failure(f"{error}. Install it for the Python that FRAMEMILL_PYTHON names, or unset that.") from None


def read_bar_codes(image: Any, exchange: Exchange) -> Any:
    import zxingcpp

    codes = [
        (code.position.top_left, code.position.bottom_right, code.text)
        for code in zxingcpp.read_barcodes(image.numpy_image)
    ]
    return [[first.x, first.y, last.x, last.y, text] for first, last, text in codes]


@functools.lru_cache(maxsize=4)
def read_tokenizer(path: str, modified: int) -> Any:
    from tokenizers import Tokenizer

    return Tokenizer.from_file(path)


def tokenize(request: Any, exchange: Exchange) -> Any:
    """The texts are tidied as CLIP's were, so that a curly apostrophe is an apostrophe."""
    from ftfy import fix_text

    path, texts = request
    tokenizer = read_tokenizer(path, os.stat(path).st_mtime_ns)
    return [tokenizer.encode(html.unescape(html.unescape(fix_text(text))).lower()).ids for text in texts]


def serve(link: Link) -> None:
    provide_roboflow_modules()
    blocks = CustomBlocks()
    services: dict[bytes, Service] = {
        b"bar_codes": read_bar_codes,
        b"check_block": blocks.check,
        b"require_module": require_module,
        b"run_block": blocks.run,
        b"tokenize": tokenize,
    }
    link.send(b"done")
    while True:
        name, request, *blobs = link.receive()
        exchange = Exchange(link, blobs)
        try:
            answer = [b"done", json.dumps(services[name](exchange.unpack(request), exchange)).encode(), *exchange.blobs]
        except Exception as error:
            reason = str(error) if isinstance(error, Failure) else f"Python raised {type(error).__name__}: {error}"
            answer = [b"failed", reason.encode(errors="replace")]
        exchange.close()
        link.send(*answer)
