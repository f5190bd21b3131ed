"""Apply the import option `--public`, which names column values that make a review public.

For example, the user may say that "Done" in a column called "status" means public.
"""

from collections.abc import Collection, Iterable, Mapping

from sitegen.sources import columns, privacy
from sitegen.sources.privacy import Sign

StatusValue = tuple[str, str]  # a column or key, and one of its values


class PublicValues:
    """The column values that the user says make a review public, such as "Done" under "status"."""

    def __init__(self, names: Collection[str], answers: Iterable[StatusValue]) -> None:
        # In NeoDB, 0 is public, 1 is for followers only and 2 is private.
        self._values = {"visibility": {"0"}} if columns.is_neodb(names) else {}
        for wanted, value in answers:
            for name in columns.find(wanted, names):
                self._values.setdefault(name, set()).add(value.strip().casefold())

    def applied_to(self, values: dict[str, str]) -> dict[str, str]:
        """Return the row with "public" in place of each value that the user declared public."""
        named = self._values.keys() & values.keys()
        public = (name for name in named if values[name].strip().casefold() in self._values[name])
        return values | dict.fromkeys(public, "public") if named else values

    def why_unlisted(self, values: Mapping[str, str]) -> str:
        """Return why a row lacks a public value in a column that is no status by its name, or "".

        Naming such a column, as in `--public "On the site=checked"`, makes it a status.
        """
        for name, public in self._values.items():
            value = values.get(name, "").strip()
            if privacy.sign_of(name) in (None, Sign.TAGS) and value.casefold() not in public:
                return privacy.stated(name, value)
        return ""

    def unknown_among(self, values: Mapping[str, str]) -> tuple[StatusValue, ...]:
        """Return a row's (column, value) pairs that may or may not mean that the review is public.

        An example is ("status", "Done"). Columns that the user named with `--public` are skipped.
        """
        unasked = (status for status in values.items() if status[0] not in self._values)
        return tuple(status for status in unasked if privacy.is_unknown_status(*status))
