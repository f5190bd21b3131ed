"""Limits on the size of input files. Each is far above real use. docs/formats.md lists them."""

from io import BytesIO
from zipfile import ZipFile

from sitegen.errors import Problem, SiteError

FILE_BYTES = 250_000_000  # also what an archive or a workbook may unpack to
COMPRESSION = 200  # Real reviews unpack to about 3 times their packed size.
REVIEW_CHARACTERS = 3_000_000
FRONT_MATTER_CHARACTERS = 20_000
JSON_DEPTH = 32
COLUMNS = 1_000
ROWS = 500_000

_ALWAYS_UNPACKED = 2_000_000  # Any file may unpack to this many bytes, however small it is.


def check_size(size: int, file: str) -> None:
    """Refuse a file, or the contents of an archive, of more than `FILE_BYTES`."""
    if size > FILE_BYTES:
        cause = f"holds more than the limit of {FILE_BYTES // 10**6} MB"
        raise SiteError(Problem(file, cause, "Split it into smaller files"))


def most_unpacked(packed: int) -> int:
    """Return how many bytes a compressed file of this size may unpack to."""
    return min(FILE_BYTES, max(_ALWAYS_UNPACKED, packed * COMPRESSION))


def check_unpacked(packed: int, unpacked: int, file: str) -> None:
    """Refuse a small compressed file that would fill the memory."""
    check_size(unpacked, file)
    if unpacked > most_unpacked(packed):
        cause = f"unpacks to more than the limit of {COMPRESSION} times its size"
        raise SiteError(Problem(file, cause, "If you trust it, unpack it first"))


def open_zip(data: bytes, file: str) -> ZipFile:
    """Open a zip, or a workbook that is one. Refuse it if it would unpack to too many bytes."""
    archive = ZipFile(BytesIO(data))
    check_unpacked(len(data), sum(member.file_size for member in archive.infolist()), file)
    return archive


def check_rows(count: int, file: str) -> None:
    """Refuse a table of more than `ROWS` rows."""
    if count > ROWS:
        cause = f"has more than the limit of {ROWS:,} rows"
        raise SiteError(Problem(file, cause, "Split it into smaller files"))
