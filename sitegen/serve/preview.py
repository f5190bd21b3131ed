"""Build, serve, and build again after each save."""

import math
import sys
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from sitegen.build import Outcome, build
from sitegen.cache.watching import WatchCache
from sitegen.errors import Report, SiteError, from_os
from sitegen.publish.safety import MANIFEST
from sitegen.render.templates import compile_all
from sitegen.render.theme_files import with_default_theme
from sitegen.serve.app import PreviewApp
from sitegen.serve.desk import Desk
from sitegen.serve.server import serving
from sitegen.serve.state import PreviewState, Snapshot
from sitegen.serve.watcher import Inbox, Watcher
from sitegen.site.folder import open_site
from sitegen.site.templates import read_templates
from sitegen.sources import movie_folders

Listener = Callable[[Outcome | SiteError, float], None]  # told of each build and its seconds
LARGE_SITE = 100  # movies; from here on, a save does not wait for the site's downloads
IDLE = 10  # seconds without a save, after which they are made
# During a build, a request waits this long for its turn after each of its hundreds of reads.
SWITCH_INTERVAL = 0.0002  # seconds; Python's own is 0.005


def serve(
    root: Path,
    built: Listener,
    ready: Callable[[str], None],
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    watch: bool = False,
    poll: bool = False,
) -> None:
    """Run until interrupted. A failed build leaves the last good site up."""
    movie_folders(root, Report())  # Outside a site there is nothing to wait for.
    sys.setswitchinterval(SWITCH_INTERVAL)
    watched, state = WatchCache(root), PreviewState(_last_site(root))
    inbox = Watcher(root, watched.unwatched_changes, poll) if watch else Inbox()
    desk = Desk(root, state, saved=inbox.wake)
    app = PreviewApp(state, desk, host, finish=inbox.wake)
    valid_until = math.inf

    def rebuild(changed: bool = True) -> None:
        """Build after a change, or else only to make the downloads that are owed."""
        nonlocal valid_until

        def published(outcome: Outcome) -> None:
            desk.count(outcome)
            state.show(outcome, reload=changed)

        started, valid_until = time.perf_counter(), math.inf
        hurried = changed and len(state.snapshot.movies) >= LARGE_SITE
        state.begin(changed)
        try:
            watched.note_links()
            outcome = build(root, watched=watched, hurried=hurried, published=published)
        except (SiteError, OSError) as failure:
            error = SiteError(from_os(failure)) if isinstance(failure, OSError) else failure
            if not watch and not state.snapshot.version:
                raise error from None
            state.fail(error.problems)
            built(error, time.perf_counter() - started)
        else:
            valid_until = outcome.valid_until
            if changed:
                built(outcome, time.perf_counter() - started)

    with serving(host, port, app.respond) as port, inbox:
        rebuild()
        if watch and not state.snapshot.errors:
            _warm_up(root)
        name = f"[{host}]" if ":" in host else host
        ready(f"http://{name}:{port}{quote(state.snapshot.base_path)}")
        try:
            while True:
                idle = time.time() + IDLE if state.snapshot.postponed else math.inf
                changes = inbox.wait(until=min(idle, valid_until))
                for path in changes:
                    watched.forget(path)
                rebuild(changed=bool(changes) or time.time() >= valid_until)
        except KeyboardInterrupt:
            if state.snapshot.postponed:  # Leave a whole site behind.
                rebuild(changed=False)


def _warm_up(root: Path) -> None:
    """Compile the templates and load the models, so that the first save waits for neither."""
    compile_all(with_default_theme(read_templates(root)))
    # Only an abbreviation loads Punkt.
    open_site(root, Report()).analyser().analyse(["A fine film. Dr. No wakes every model."])


def _last_site(root: Path) -> Snapshot:
    """Find what to show should the first build fail."""
    config = open_site(root, Report()).config
    output = (root / config.output).resolve()
    return Snapshot(output if (output / MANIFEST).is_file() else None, config.base_path)
