"""Warn of content in a blog post that cannot be imported, such as galleries and scripts."""

from sitegen.errors import Problem, Report
from sitegen.formatting.characters import one_line
from sitegen.formatting.syntax import may_have_markup
from sitegen.sources.dialects import tidy
from sitegen.sources.records import Record

_MOST_NAMED = 5  # parts in one warning


def report_losses(record: Record, report: Report) -> None:
    """Warn if an imported post has content that the site cannot show, such as a gallery."""
    lost: list[str] = []
    text = record.fields.get("text", "")
    if not record.is_private and may_have_markup(text):
        tidy(text, lost)
    if lost:
        parts = list(dict.fromkeys(one_line(part[:60]) for part in lost))
        more = f" and {len(parts) - _MOST_NAMED} more" if parts[_MOST_NAMED:] else ""
        cause = f"this cannot be carried over: {', '.join(parts[:_MOST_NAMED])}{more}"
        fix = "If it matters, put a link or an image in its place"
        report.warnings.append(Problem(record.place, cause, fix))
