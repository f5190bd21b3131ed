import threading

import pytest
from werkzeug import Request

from sitegen.serve import app
from sitegen.serve.loading import Loader
from sitegen.serve.state import PreviewState, Snapshot


@pytest.mark.parametrize(("patience", "title"), [(60, "Day Ferry"), (0, "Night Ferry")])
def test_a_page_waits_for_a_save_to_load_but_not_for_ever(small_site, monkeypatch, patience, title):
    site, state = small_site(), PreviewState(Snapshot())
    loader = Loader(site.root)
    state.show(loader.load()[0], loader.files, loader.library, [])
    site.write({"reviews/ferry/movie.toml": 'title = "Day Ferry"'})
    saved, _ = loader.load(["reviews/ferry/movie.toml"])
    monkeypatch.setattr(app, "PATIENCE", patience)
    state.begin_loading()
    if patience:
        threading.Timer(0.2, state.show, [saved, loader.files, loader.library, []]).start()
    preview = app.PreviewApp(
        state, loader.checks, desk=None, host="localhost", complain=print, flush=lambda: None
    )
    assert title in preview.respond(Request.from_values("/movies/ferry/")).get_data(as_text=True)
