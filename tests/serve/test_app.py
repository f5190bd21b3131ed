import threading

import pytest
from werkzeug import Request

from sitegen.build import build
from sitegen.serve import app
from sitegen.serve.state import PreviewState, Snapshot


@pytest.mark.parametrize(("patience", "title"), [(60, "Day Ferry"), (0, "Night Ferry")])
def test_a_page_waits_for_a_build_under_way_but_not_for_ever(
    small_site, monkeypatch, patience, title
):
    site, state = small_site(), PreviewState(Snapshot())
    state.show(build(site.root))
    site.write({"reviews/ferry/movie.toml": 'title = "Day Ferry"'})
    rebuilt = build(site.root, site.root / "later")
    monkeypatch.setattr(app, "PATIENCE", patience)
    state.begin(changed=True)
    if patience:
        threading.Timer(0.2, state.show, [rebuilt]).start()
    preview = app.PreviewApp(state, desk=None, host="localhost", finish=None)
    assert title in preview.respond(Request.from_values("/movies/ferry/")).get_data(as_text=True)
