"""How much input we take. Each limit is far above real use."""

from sitegen.errors import Problem, SiteError

FILE_BYTES = 250_000_000  # also what an archive or a workbook may unpack to
REVIEW_CHARACTERS = 3_000_000
FRONT_MATTER_CHARACTERS = 20_000
JSON_DEPTH = 32
COLUMNS = 1_000


def check_size(size: int, file: str) -> None:
    if size > FILE_BYTES:
        cause = f"holds more than the limit of {FILE_BYTES // 10**6} MB"
        raise SiteError(Problem(file, cause, "Split it into smaller files"))
