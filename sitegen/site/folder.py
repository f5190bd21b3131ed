"""Open a site: read its sitegen.toml, aspects.toml and corrections.toml."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from sitegen.errors import Report
from sitegen.methods.loading import digest_methods, load_methods
from sitegen.model import Aspect
from sitegen.site.corrections import Corrections
from sitegen.site.corrections.by_movie import EntriesByMovie, read_entries
from sitegen.site.corrections.entries import CorrectionsFile
from sitegen.site.matrix import MATRIX_FILE, Matrix, parse_matrix
from sitegen.site.results import RESULTS_FILE, parse_results, with_current_figures
from sitegen.site.settings import Config
from sitegen.sources import read_config, read_file, read_text
from sitegen.sources.folders import REVIEWS
from sitegen.support.digests import analysis_digest, code_digest, key_of
from sitegen.support.resources import DATA

if TYPE_CHECKING:
    from sitegen.analysis import Analyser

SOURCE_FOLDERS = (REVIEWS, "content", "templates")

_analysers: dict[str, "Analyser"] = {}


class Site(NamedTuple):
    """A site's folder and settings, with the digests that the cache uses in its keys."""

    root: Path
    config: Config
    matrix: Matrix
    entries: EntriesByMovie  # of corrections.toml
    config_key: str
    analysis_key: str  # of the code, models and settings that affect the analysis of a review
    profiling_key: str  # of the code, models and settings that affect a movie's profile

    @property
    def corrections(self) -> Corrections:
        return self.entries.file.corrections

    def analyser(self) -> "Analyser":
        """Load the models that analyse this site's reviews. That is slow, so they are kept."""
        from sitegen.analysis import Analyser

        key = key_of(self.analysis_key, self.corrections.words)
        if not (analyser := _analysers.get(key)):
            methods = load_methods(self.config, self.root)
            analyser = Analyser(self.config, self.matrix, methods, self.corrections.words)
            _analysers.clear()
            _analysers[key] = analyser
        return analyser


def open_site(root: Path, report: Report) -> Site:
    """Read a site's settings, aspects and corrections.

    If one of those files has a mistake, it is added to the report and the defaults are used.
    """
    config, matrix, methods = Config(), None, ""
    entries = EntriesByMovie(CorrectionsFile("", Corrections()), {}, {}, ())
    with report.catching():
        config = read_config(root)
        methods = digest_methods(config, root)
    with report.catching():
        matrix = parse_matrix(read_text(root, MATRIX_FILE) or "", config.noun)
        entries = read_entries(root, matrix.aspects)
    matrix = matrix or parse_matrix()

    # The aspects' labels are left out of the keys, since they matter only when pages are rendered.
    unlabelled = matrix._replace(aspects=tuple(Aspect(aspect.id, "") for aspect in matrix.aspects))
    config_key = key_of(config.model_dump())
    analysis_key = key_of(analysis_digest(), methods, unlabelled)
    profiling_key = key_of(code_digest(), analysis_key, config_key, entries.file.corrections.words)
    return Site(root, config, matrix, entries, config_key, analysis_key, profiling_key)


def read_results(root: Path) -> bytes:
    """Read the site's results.json, which holds the measured accuracy of each method.

    If the site has no such file, read the one that comes with sitegen.
    """
    shipped = (DATA / RESULTS_FILE).read_bytes()
    if not (root / RESULTS_FILE).exists():
        return shipped
    stored = parse_results(data := read_file(root, RESULTS_FILE))
    current = with_current_figures(stored, parse_results(shipped))
    return data if current == stored else msgspec.json.encode(current)
