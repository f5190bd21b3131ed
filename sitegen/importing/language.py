"""Find the language that most of the imported reviews are written in."""

import re
from collections import Counter
from collections.abc import Sequence

from sitegen.importing.incoming import ImportRecord
from sitegen.text.language import detect_language

_SAMPLE = 200  # reviews
_TAG = re.compile(r"<[^<>]*>")


def main_language(records: Sequence[ImportRecord]) -> str | None:
    """Return the language of more than half of the public reviews, judged from a sample."""
    written = [one for one in records if not one.record.is_private and "text" in one.record.fields]
    sample = written[:: len(written) // _SAMPLE + 1]
    counts = Counter(
        detect_language(_TAG.sub(" ", one.record.fields["text"]), one.facts.title or "")
        for one in sample
    )
    return next((language for language, count in counts.items() if 2 * count > len(sample)), None)
