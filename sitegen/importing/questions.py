"""The questions that `sitegen import` asks the user after it has read all the files."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from sitegen.errors import Choice, Problem, Question
from sitegen.sources import columns, privacy
from sitegen.sources.mapping import column_choices, examples, looks_like, may_name_films, quoted
from sitegen.sources.ratings import bare_number
from sitegen.sources.records import Batch, ReadOptions, Record
from sitegen.sources.reviews import label_of, lacks_scale
from sitegen.sources.values import is_zero
from sitegen.support.plurals import counted

_USUAL_SCALES = (5, 10, 20, 100)
_MOST_VALUES = 12
# If this share of the ratings are 0, import warns. At the second share, it needs an answer.
_SOME_ZEROS, _MANY_ZEROS = 0.03, 1 / 3
_NOT_A_STATUS = "it does not say which reviews are public"
_ONE_MOVIE = Choice("all the reviews are about one movie", "--movie", "TITLE", is_typed=True)


def missing_names(batches: list[Batch], options: ReadOptions, source: str) -> Iterator[Problem]:
    """Yield an error for each column or front matter key that an option names but no file has."""
    present = list(dict.fromkeys(name for batch in batches for name in batch.samples))
    named = [*options.columns.values(), *options.ignored, *(name for name, _ in options.public)]
    for name in dict.fromkeys(named):
        if name and batches and not columns.find(name, present):
            cause = f"there is no column or key '{name}' among {quoted(present) or 'none'}"
            yield Problem(source, cause, "Write it as the file does")


def about_statuses(batches: list[Batch], source: str) -> Iterator[Question]:
    """Ask the user which values in a column like "status" mean that a review may be published."""
    records = [record for batch in batches for record in batch.records]
    films: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        for name, value in record.unknown_statuses:
            films[name][value.strip()].append(record.fields.get("movie", ""))
    for name, by_value in films.items():
        values = sorted(by_value, key=lambda value: -len(by_value[value]))[:_MOST_VALUES]
        choices = [
            Choice(_value_label(value, by_value[value]), "--public", f"{name}={value}")
            for value in values
        ]
        choices.append(Choice("none of them", "--public", f"{name}=none"))
        if privacy.sign_of(name) is privacy.Sign.ASKS_TO_SHOW:  # Only a word in its name says so.
            choices.append(Choice(_NOT_A_STATUS, "--ignore-column", name))
        cause = f"reviews are held back, because '{name}' has unknown values: {quoted(values)}"
        fix = "Give sitegen import --public COLUMN=VALUE for each value that means public"
        is_most = 2 * sum(map(len, by_value.values())) > len(records)
        yield Question(
            source, cause, fix, choices=tuple(choices), is_required=is_most, allows_several=True
        )


def about_checkboxes(batch: Batch, options: ReadOptions) -> Iterator[Question]:
    """Ask about each unknown column of yes and no, since it may mark private rows or spoilers."""
    if batch.holds_posts or not batch.public:
        return
    answered = (*options.ignored, *(name for name, _ in options.public))
    known = {name for wanted in answered for name in columns.find(wanted, batch.unused)}
    for name in batch.unused:
        if name in known or columns.is_known(name) or privacy.sign_of(name):
            continue
        values = list(dict.fromkeys(batch.samples[name]))
        if len(values) == 1 and not privacy.is_no(values[0]):
            values.append("")  # A box that is not ticked leaves its cell blank.
        if len(values) == 2 and all(map(privacy.is_yes_or_no, values)):
            choices = (
                Choice(_NOT_A_STATUS, "--ignore-column", name),
                *(
                    Choice(f"only '{v or '(blank)'}' is public", "--public", f"{name}={v}")
                    for v in values
                ),
                Choice("it marks the spoilers", "--spoiler-column", name),
            )
            cause = f"'{name.strip():.40}' says yes or no, but hides nothing"
            fix = "Say whether it marks private reviews or spoilers"
            yield Question(batch.place, cause, fix, choices=choices, is_required=False)


def about_unread_columns(batch: Batch, options: ReadOptions) -> Iterator[Question]:
    """Ask whether an unused column holds the rating or date, if the column names are unfamiliar."""
    is_unknown = "text" in options.columns and not columns.is_known(batch.columns.get("text", ""))
    if not (is_unknown and batch.public) or batch.records[0].is_post:
        return
    for field, instead in ("rating", "label"), ("date", "watched"):
        if {field, instead} & {*batch.columns, *options.columns}:
            continue
        unknown = (n for n in batch.unused if not columns.is_known(n) and n not in options.ignored)
        names = [name for name in unknown if looks_like(field, batch.samples[name])]
        if names := [name for name in names if not columns.rules_out(field, name)]:
            cause = f"no {field} is read, though it could be in {quoted(names, ' or ')}"
            none = Choice("there is none", f"--{field}-column", "")
            choices = (*column_choices(field, names, batch.samples), none)
            fix = f"Say which with --{field}-column"
            yield Question(batch.place, cause, fix, choices=choices, is_required=False)


def about_scale(batches: list[Batch]) -> Question | None:
    """Ask the user for the highest possible rating, if most ratings have no scale or exceed it.

    The ratings are counted for each table separately, and for all posts together.
    """
    rated: dict[str, list[tuple[Batch, Record]]] = defaultdict(list)
    for batch in batches:
        for record in (record for record in batch.public if "rating" in record.fields):
            rated["" if record.is_post else batch.place].append((batch, record))
    unscaled = []
    for pairs in rated.values():
        bare = [(batch, record) for batch, record in pairs if _needs_scale(record, batch.scale)]
        unscaled += bare if len(bare) > len(pairs) / 2 else []
    if not unscaled:
        return None
    batch, first = unscaled[0]
    written = [record.fields["rating"] for _, record in unscaled]
    highest = max(bare_number(rating) or 0 for rating in set(written))
    column = batch.columns.get("rating") or batch.columns["label"]
    fault = f"above the scale of {batch.scale:g}" if batch.scale else "with no scale"
    cause = f"'{column}' holds numbers {fault}, such as {examples(written)}"
    choices = (
        *(Choice(f"out of {n}", "--scale", str(n)) for n in _USUAL_SCALES if n >= highest),
        Choice(f"another scale (the highest rating is {highest:g})", "--scale", "N", is_typed=True),
        Choice("they are not the reviewer's ratings", "--rating-column", ""),
    )
    fix = "Give the best possible rating with --scale"
    # The numbers can be done without if each review also has a label such as "positive".
    is_required = not all(label_of(record) for _, record in unscaled)
    return Question(first.place, cause, fix, first.line, choices=choices, is_required=is_required)


def about_zeros(batches: list[Batch], source: str) -> Question | None:
    """Ask whether a rating of 0 means "not rated", if many ratings are 0."""
    rated = [r.fields for batch in batches for r in batch.public if "rating" in r.fields]
    zeros = [fields for fields in rated if is_zero(fields["rating"])]
    if len(zeros) < max(2, _SOME_ZEROS * len(rated)):
        return None
    cause = (
        f"{len(zeros):,} of {counted(len(rated), 'rating')} are 0, which may mean unrated, "
        f"as in: {examples(fields['text'] for fields in zeros)}"
    )
    choices = (
        Choice("0 means that there is no rating", "--zero", "unrated"),
        Choice("0 is the lowest rating", "--zero", "lowest"),
    )
    is_many = len(zeros) >= _MANY_ZEROS * len(rated)
    return Question(source, cause, "Say which with --zero", choices=choices, is_required=is_many)


def about_low_ratings(batches: list[Batch], scale: float, source: str) -> Problem | None:
    """Warn if no rating is above half of the scale, as when five stars are read as out of 10."""
    written = Counter(r.fields.get("rating", "") for batch in batches for r in batch.public)
    numbers = {n: count for text, count in written.items() if (n := bare_number(text))}
    if sum(numbers.values()) < 20 or max(numbers) > scale / 2:
        return None
    cause = f"no rating is above {max(numbers):g}, though they are read as out of {scale:g}"
    return Problem(source, cause, "If that scale is wrong, import it again with another --scale")


def about_headlines(batch: Batch) -> Question:
    """Ask whether a column named "title" holds the titles of films or the headlines of reviews."""
    column = batch.columns["movie"]
    cause = f"the column '{column}' could hold movies or the reviews' headlines"
    fix = "Name the movie with --movie, or confirm the column with --movie-column"
    choices = (*column_choices("movie", [column], batch.samples), _ONE_MOVIE)
    return Question(batch.place, cause, fix, choices=choices)


def about_movie(batch: Batch, cause: str, from_file: str, from_folder: str) -> Question:
    """Ask where the film's title is, offering the names of the file and its folder as answers."""
    free = [*batch.unused, *filter(None, [batch.columns.get("id")])]
    names = [name for name in free if may_name_films(batch.samples[name])]
    choices = list(column_choices("movie", names, batch.samples))
    for where, title in ("file", from_file), ("folder", from_folder):
        if title:
            choices.append(Choice(f"the name of the {where}: {title}", "--movie-from", where))
    if "id" in batch.columns:
        label = f"a second table has the titles, by '{batch.columns['id']}'"
        choices.append(Choice(label, "--titles", "FILE", is_typed=True))
    fix = "Say where its title is"
    return Question(batch.place, cause, fix, choices=(*choices, _ONE_MOVIE))


def about_posts(titles: list[str], total: int, source: str) -> Question:
    """Ask the user whether to import the blog posts that have no rating, year or director."""
    cause = (
        f"{len(titles):,} of {counted(total, 'post')} may not be reviews, since they have no "
        f"rating, year or director as the others do: {examples(titles)}"
    )
    choices = (
        Choice("leave them out", "--posts", "reviews"),
        Choice("import each as a review of a movie with its title", "--posts", "all"),
    )
    is_most = len(titles) > total / 2
    return Question(source, cause, "Say which with --posts", choices=choices, is_required=is_most)


def _needs_scale(record: Record, scale: float | None) -> bool:
    """Whether a review's rating is a number with no known maximum, or is above that maximum.

    A label such as "positive" on the same review does not change the answer.
    """
    if scale and "scale" not in record.fields:
        return (bare_number(record.fields["rating"]) or 0) > scale
    if "label" in record.fields:
        record = record._replace(fields={k: v for k, v in record.fields.items() if k != "label"})
    return lacks_scale(record, scale)


def _value_label(value: str, films: list[str]) -> str:
    about = f", such as {shown}" if (shown := examples(filter(None, films))) else ""
    return f"'{value:.40}' is public ({counted(len(films), 'review')}{about})"
