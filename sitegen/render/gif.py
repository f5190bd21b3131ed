"""Remove comments and other metadata from a GIF without decoding it.

Pillow would hold every frame in memory to save an animation again, and a small file can have
thousands. The layout of the blocks is in the GIF89a specification.
"""

SIGNATURES = (b"GIF87a", b"GIF89a")

_EXTENSION, _IMAGE, _TRAILER = 0x21, 0x2C, 0x3B
# The starts of the extensions that a browser needs: a frame's timing, and the number of loops.
_NEEDED = (b"\x21\xf9", b"\x21\xff\x0bNETSCAPE2.0")


def frames_only(data: bytes) -> bytes:
    """Return a GIF with only its frames and their timing. Raise ValueError if it is damaged."""
    try:
        start = 13 + _palette_size(data[10])
        kept = [data[:start]]
        while start < len(data) and data[start] != _TRAILER:
            if data[start] == _IMAGE:
                end = _end_of_block(data, start + 11 + _palette_size(data[start + 9]))
            elif data[start] == _EXTENSION:
                end = _end_of_block(data, start + 2)
            else:
                raise ValueError("unknown block")
            if data[start] == _IMAGE or data.startswith(_NEEDED, start):
                kept.append(data[start:end])
            start = end
    except IndexError:
        raise ValueError("it ends too soon") from None
    return b"".join([*kept, bytes([_TRAILER])])


def _palette_size(flags: int) -> int:
    return 3 * 2 ** ((flags & 7) + 1) if flags & 0x80 else 0


def _end_of_block(data: bytes, position: int) -> int:
    """Return the offset at which a block of a GIF ends.

    A block is a series of pieces that each start with their length. An empty piece is the last.
    """
    while data[position]:
        position += data[position] + 1
    return position + 1
