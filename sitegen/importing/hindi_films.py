"""Import the reviews of Hindi films in the aclImdb dataset, as a site to try sitegen on."""

from sitegen.errors import Problem, SiteError
from sitegen.importing.incoming import ImportRecord
from sitegen.sources.markup import cell_as_markdown
from sitegen.sources.movies import MovieFile
from sitegen.sources.records import Record


def gather_hindi_films(group: str | None = None) -> list[ImportRecord]:
    """Return the reviews of the 86 Hindi films in the fetched dataset."""
    from sitegen.datasets import imdb
    from sitegen.datasets.fetching import datasets_folder

    if not (datasets_folder() / imdb.ARCHIVE).is_file():
        raise SiteError(Problem("", "aclImdb has not been fetched", "Run sitegen datasets fetch"))
    films = {film: MovieFile(**facts) for film, facts in imdb.hindi_films().items()}
    records = []
    for found in imdb.read_imdb(datasets_folder()):
        if facts := films.get(found.film):
            url = f"https://www.imdb.com/title/{found.film}/reviews"
            fields = {
                "text": cell_as_markdown(found.raw),
                "rating": f"{found.stars}/10",
                "url": url,
            } | ({"group": group} if group else {})
            record = Record(found.file, found.file, None, fields)
            records.append(ImportRecord(record, facts, found.file))
    return records
