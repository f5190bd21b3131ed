"""Run the preview: serve the site, and load it again after each save. No page is written."""

import math
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Protocol
from urllib.parse import quote

from sitegen.errors import Problem, Report, SiteError, from_os
from sitegen.model import Card
from sitegen.serve.app import PreviewApp
from sitegen.serve.desk import Desk
from sitegen.serve.loading import Loader
from sitegen.serve.server import serving
from sitegen.serve.state import PreviewState, Snapshot
from sitegen.serve.watcher import EVERYTHING, ChangeQueue, Watcher
from sitegen.site.corrections import CORRECTIONS_FILE
from sitegen.site.folder import open_site
from sitegen.site.settings import Config
from sitegen.sources import movie_folders


class Terminal(Protocol):
    """The functions with which the preview server prints its address, warnings and errors."""

    def ready(self, url: str) -> None: ...

    def loaded(self, config: Config, cards: list[Card], report: Report, seconds: float) -> None: ...

    def complain(self, level: Literal["error", "warning"], problems: Sequence[Problem]) -> None: ...


def serve(
    root: Path,
    terminal: Terminal,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    watch: bool = False,
    poll: bool = False,
) -> None:
    """Serve a preview of the site until the user presses Ctrl-C.

    If an edit causes an error, the last version of the site that worked is still served.
    """
    movie_folders(root, Report())  # This raises an error if the folder is not a site.
    base_path = open_site(root, Report()).config.base_path
    loader, state = Loader(root), PreviewState(Snapshot(base_path=base_path, is_loading=True))
    queue = Watcher(root, poll) if watch else ChangeQueue()

    def saved_at_desk(*paths: str) -> None:
        state.begin_loading()
        queue.add(*paths)

    desk = Desk(root, state, saved_at_desk)
    app = PreviewApp(state, loader.checks, desk, host, terminal.complain, queue.flush)

    def load(changes: set[str]) -> float:
        """Load the changed files into the preview.

        Return the POSIX time when a review is next due to be published or hidden.
        """
        started = time.perf_counter()
        state.begin_loading()
        try:
            pages, report = loader.load(changes)
        except (SiteError, OSError) as error:
            problems = [from_os(error)] if isinstance(error, OSError) else error.problems
            # Without --watch, only the desk can mend a mistake, and only in corrections.toml.
            is_for_desk = loader.library and any(p.file == CORRECTIONS_FILE for p in problems)
            if not watch and not state.snapshot.version and not is_for_desk:
                raise SiteError(*problems) from None
            state.fail(problems, loader.library)
            terminal.complain("error", problems)
            return math.inf
        state.show(pages, loader.files, loader.library, report.warnings)
        cards, seconds = pages.site.library.cards, time.perf_counter() - started
        terminal.loaded(pages.site.theme.config, cards, report, seconds)
        queue.follow(card.movie.poster for card in cards if card.movie.poster)
        return report.valid_until

    with serving(host, port, app.respond) as port, queue:
        valid_until = load(set())
        if watch and not state.snapshot.errors:
            _load_models(root)
        name = f"[{host}]" if ":" in host else host
        terminal.ready(f"http://{name}:{port}{quote(state.snapshot.base_path)}")
        while True:
            changes = queue.wait(until=valid_until)
            valid_until = load(changes if time.time() < valid_until else {EVERYTHING})


def _load_models(root: Path) -> None:
    """Analyse a sentence, so that the first save does not wait for the models to load."""
    # The sentence splitter loads its model only when it meets an abbreviation.
    open_site(root, Report()).analyser().analyse(["A fine film. Dr. No wakes every model."])
