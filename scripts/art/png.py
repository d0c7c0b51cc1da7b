"""Writes RGBA PNG files, and reads back the ones that it wrote."""

import struct
import zlib

from canvas import Canvas

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def encode(canvas: Canvas) -> bytes:
    header = struct.pack(">IIBBBBB", canvas.width, canvas.height, 8, 6, 0, 0, 0)
    data = bytes(channel for colour in canvas.pixels for channel in colour)
    stride = canvas.width * 4
    rows = b"".join(b"\0" + data[start:start + stride] for start in range(0, len(data), stride))
    return SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(rows, 9)) + _chunk(b"IEND", b"")


def content(data: bytes) -> bytes | None:
    """A file's header and rows without their compression, which differs between zlib builds; None if it is broken."""
    if not data.startswith(SIGNATURE):
        return None
    chunks: dict[bytes, bytes] = {}
    at = len(SIGNATURE)
    try:
        while at < len(data):
            size, kind = struct.unpack_from(">I4s", data, at)
            chunks[kind] = chunks.get(kind, b"") + data[at + 8:at + 8 + size]
            at += size + 12
        return chunks[b"IHDR"] + zlib.decompress(chunks[b"IDAT"])
    except (KeyError, struct.error, zlib.error):
        return None
