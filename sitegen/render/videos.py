"""Remove metadata, such as the place of filming, from an MP4 or QuickTime video.

Such a file is a tree of boxes, each starting with its size and type (ISO/IEC 14496-12). A box of
metadata is overwritten with padding of the same size, so that the file's offsets stay right.
"""

from collections.abc import Iterator

SUFFIXES = (".mp4", ".m4v", ".mov", ".3gp")

_CONTAINERS = (b"moov", b"trak")
_METADATA = (b"udta", b"meta")
_XMP = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")  # the id at the start of a "uuid" box


def without_metadata_boxes(data: bytes) -> bytes:
    """Return an MP4 video with its metadata erased. Its pictures and sound are not touched."""
    video = bytearray(data)
    pending = [(0, len(data))]
    while pending:
        for start, body, end in _boxes(data, *pending.pop()):
            kind = data[start + 4 : start + 8]
            if kind in _CONTAINERS:
                pending.append((body, end))
            elif kind in _METADATA or (kind == b"uuid" and data.startswith(_XMP, body)):
                video[start + 4 : start + 8] = b"free"
                video[body:end] = bytes(end - body)
    return bytes(video)


def _boxes(data: bytes, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """Yield the offsets of the start, body and end of each box in a stretch of an MP4 file.

    It stops at bytes that are not a box.
    """
    while start + 8 <= end:
        size, body = int.from_bytes(data[start : start + 4]), start + 8
        if size == 1:  # The real size follows, in 64 bits.
            size, body = int.from_bytes(data[body : body + 8]), body + 8
        stop = min(start + size, end) if size else end  # A size of 0 means "all that is left".
        if stop < body:
            return
        yield start, body, stop
        start = stop
