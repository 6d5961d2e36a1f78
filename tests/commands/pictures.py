"""Small picture files, written from their specifications."""

import struct
import zlib

TEXT, SHORT, LONG, RATIONAL, UNDEFINED, DOUBLE = 2, 3, 4, 5, 7, 12


def png(width, height, red_squares=(), side=8, exif=b""):
    """Grey, with a red square at each (x, y)."""
    rows = [bytearray(b"\x80" * 3 * width) for _ in range(height)]
    for x, y in red_squares:
        for row in rows[y : y + side]:
            row[3 * x : 3 * (x + side)] = b"\xff\0\0" * side
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))]
    chunks += [(b"eXIf", exif)] if exif else []
    chunks += [(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows), 1)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data)) for name, data in chunks
    )


def tiff_structure(tags, order="<", pixels=b""):
    """`tags` maps numbers to a text, to bytes, to (type, values...), or to the tags of another directory."""
    body = bytearray(pixels)

    def append(data):
        body.extend(b"\0" * (len(body) % 2) + data)
        return 8 + len(body) - len(data)

    def entry(tag, value):
        if isinstance(value, dict):
            value = (LONG, directory(value))
        if isinstance(value, str):
            kind, count, data = TEXT, len(value) + 1, value.encode() + b"\0"
        elif isinstance(value, bytes):
            kind, count, data = UNDEFINED, len(value), value
        else:
            kind, *values = value
            count = len(values) // (2 if kind == RATIONAL else 1)
            data = struct.pack(order + {SHORT: "H", DOUBLE: "d"}.get(kind, "I") * len(values), *values)
        word = data.ljust(4, b"\0") if len(data) <= 4 else struct.pack(order + "I", append(data))
        return struct.pack(order + "HHI", tag, kind, count) + word

    def directory(members):
        entries = b"".join(entry(tag, members[tag]) for tag in sorted(members))
        return append(struct.pack(order + "H", len(members)) + entries + b"\0\0\0\0")

    first = directory(tags)
    return (b"II" if order == "<" else b"MM") + struct.pack(order + "HI", 42, first) + body


def grey_tiff(width, height, tags):
    layout = {256: (LONG, width), 257: (LONG, height), 258: (SHORT, 8), 262: (SHORT, 1), 273: (LONG, 8)}
    return tiff_structure({**layout, 279: (LONG, width * height), **tags}, pixels=b"\x80" * width * height)
