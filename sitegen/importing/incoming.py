"""A review on its way in, and the file that it becomes."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from sitegen.model import Review
from sitegen.sources.formats.post import may_have_front_matter
from sitegen.sources.movies import MovieFile
from sitegen.sources.records import Record
from sitegen.sources.reviews import label_of


class Incoming(NamedTuple):
    record: Record
    review: Review
    facts: MovieFile  # of its movie
    origin: str  # its source file, from the site's root
    own_id: str = ""  # as its source numbers it
    images: Mapping[str, bytes] = {}  # by the names that its Markdown uses


def document(incoming: Incoming) -> bytes:
    """Return the Markdown file that reads back as the same review."""
    record, review = incoming.record, incoming.review
    body = review.markdown or ""
    values = {
        "rating": review.rating_text,
        "label": label_of(record),
        "author": review.author,
        "date": review.date,
        "watched": review.watched and str(review.watched),
        "rewatch": review.rewatch,
        "summary": review.summary,
        "url": review.url,
        "spoiler": review.spoiler,
    }
    lines = [f"{k}: {json.dumps(v, ensure_ascii=False)}\n" for k, v in values.items() if v]
    if record.is_post and "spoiler" in record.fields and not review.spoiler:
        lines.append("spoiler: false\n")
    if not lines and may_have_front_matter(body):
        lines.append("draft: false\n")  # or the review's first lines would be taken for it
    front_matter = "".join(["---\n", *lines, "---\n\n"]) if lines else ""
    return f"{front_matter}{body}\n".encode()
