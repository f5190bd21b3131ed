import pytest
from click.testing import CliRunner

from sitegen.cli import main
from sitegen.errors import Report
from sitegen.sources import load_folder, movie_folders, read_config
from sitegen.sources.movies import read_folder


class Curator:
    """Imports into a site and reads it as a build does, all in this process."""

    def __init__(self, site):
        self.root, self.write = site.root, site.write

    def imports(self, *arguments, status=0):
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.root)
            run = CliRunner().invoke(main, ["import", *map(str, arguments)], catch_exceptions=False)
        assert status is None or run.exit_code == status, run.output
        return run.output

    def read(self):
        """Reviews by (title, year), in order of text."""
        report, config = Report(), read_config(self.root)
        self.movies, found = {}, {}
        for name in movie_folders(self.root, report):
            with report.catching():
                if read := read_folder(load_folder(self.root, name), config, report):
                    movie, reviews = read.movie, read.public
                    self.movies[name] = movie
                    found[movie.title, movie.year] = sorted(reviews, key=lambda r: r.text)
        self.errors, self.warnings = (list(map(str, p)) for p in (report.errors, report.warnings))
        self.notes, self.valid_until = list(map(str, report.notes)), report.valid_until
        return found

    def verdicts(self):
        return {movie: [(r.text, r.actual) for r in found] for movie, found in self.read().items()}

    def only(self):
        """The site's one review."""
        [[review]] = self.read().values()
        return review

    def texts(self):
        return sorted(review.text for reviews in self.read().values() for review in reviews)

    def stored(self):
        files = (path for path in (self.root / "reviews").rglob("*") if path.is_file())
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="session")
def new_curator(new_site):
    return lambda: Curator(new_site())


@pytest.fixture
def curator(new_curator):
    return new_curator()
