"""Build, serve, and build again after each save."""

import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from sitegen.build import Outcome, build
from sitegen.cache.watching import WatchCache
from sitegen.errors import Report, SiteError, from_os
from sitegen.publish.safety import MANIFEST
from sitegen.render.templates import compile_all
from sitegen.render.theme_files import with_default_theme
from sitegen.serve.server import Preview, Server
from sitegen.serve.watcher import Watcher
from sitegen.site.folder import open_site
from sitegen.site.templates import read_templates
from sitegen.sources import movie_folders

Listener = Callable[[Outcome | SiteError, float], None]  # told of each build and its seconds


def serve(
    root: Path, host: str, port: int, watch: bool, built: Listener, ready: Callable[[str], None]
) -> None:
    """Run until interrupted. With `watch`, a failed build leaves the last good site up."""
    movie_folders(root, Report())  # outside a site there is nothing to wait for
    watched = WatchCache(root)

    def show(outcome: Outcome) -> None:
        server.show(Preview(outcome.output, outcome.config.base_path))

    def rebuild() -> None:
        started = time.perf_counter()
        try:
            outcome = build(root, watched=watched, published=show)
        except (SiteError, OSError) as failure:
            if not watch:
                raise
            error = SiteError(from_os(failure)) if isinstance(failure, OSError) else failure
            server.show(server.preview._replace(error=str(error)))
            built(error, time.perf_counter() - started)
        else:
            built(outcome, time.perf_counter() - started)

    with Server(host, port, watch) as server, Watcher(root) if watch else nullcontext() as watcher:
        server.show(_last_site(root))
        rebuild()
        if watcher and not server.preview.error:
            _warm_up(root)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        ready(server.url)
        while not watcher:
            time.sleep(3600)
        while True:
            for path in watcher.wait(watched.unwatched_changes):
                watched.forget(path)
            rebuild()


def _warm_up(root: Path) -> None:
    """Compile the templates and load the models, so that the first save waits for neither."""
    compile_all(with_default_theme(read_templates(root)))
    open_site(root, Report()).analyser().analyse(["A fine film. It wakes every model."])


def _last_site(root: Path) -> Preview:
    """Find what to show should the first build fail."""
    config = open_site(root, Report()).config
    output = (root / config.output).resolve()
    return Preview(output if (output / MANIFEST).is_file() else None, config.base_path)
