"""A site's folder, and the three files in it that say how reviews are judged."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sitegen.errors import Report
from sitegen.methods.loading import digest_methods, load_methods
from sitegen.site.corrections import CORRECTIONS_FILE, Corrections, parse_corrections
from sitegen.site.matrix import MATRIX_FILE, Matrix, parse_matrix
from sitegen.site.settings import Config
from sitegen.sources import read_config, read_text
from sitegen.support.digests import code_digest, key_of

if TYPE_CHECKING:
    from sitegen.analysis import Analyser

_analysers: dict[str, "Analyser"] = {}


class Site(NamedTuple):
    root: Path
    config: Config
    matrix: Matrix
    corrections: Corrections
    analysis_key: str  # of everything besides a text and its credits that affects its analysis
    config_key: str

    def analyser(self) -> "Analyser":
        """The models are slow to load, so a process keeps the last set that it used."""
        from sitegen.analysis import Analyser

        if self.analysis_key not in _analysers:
            methods = load_methods(self.config, self.root)
            _analysers.clear()
            _analysers[self.analysis_key] = Analyser(
                self.config, self.matrix, methods, self.corrections.words
            )
        return _analysers[self.analysis_key]


def open_site(root: Path, report: Report, base_url: str | None = None) -> Site:
    """A file at fault is reported and gives way to the defaults, so that reading can go on."""
    config, matrix, corrections, methods = Config(), None, parse_corrections(), ""
    with report.catching():
        config = read_config(root)
        config = config.at(base_url) if base_url else config
        methods = digest_methods(config, root)
    with report.catching():
        matrix = parse_matrix(read_text(root, MATRIX_FILE) or "", config.noun)
        corrections = parse_corrections(read_text(root, CORRECTIONS_FILE) or "", matrix.aspects)
    matrix = matrix or parse_matrix()
    settings = config.method_ids, config.swn.model_dump(), corrections.words
    analysis_key = key_of(code_digest(), methods, settings, matrix)
    return Site(root, config, matrix, corrections, analysis_key, key_of(config.model_dump()))
