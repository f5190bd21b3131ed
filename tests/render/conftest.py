import pytest

from sitegen.errors import Report
from sitegen.render import Theme, listing, movie_files, site_bundles
from sitegen.site.settings import Config
from sitegen.sources import read_content
from sitegen.study.recording import read_results
from tests.render.records import ASPECTS


@pytest.fixture
def theme(site):
    def make(**settings):
        return Theme(
            site.root, Config(**settings), ASPECTS, read_content(site.root, Report()).pages
        )

    return make


@pytest.fixture
def movie(theme):
    """A movie's files as text, by their names inside its folder."""

    def render(profile, similar=(), introduction=None, **settings):
        files = movie_files(theme(**settings), profile, similar, introduction)
        return {path.split("/", 2)[2]: data.decode() for path, data in files.items()}

    return render


@pytest.fixture
def bundles(site, theme):
    def make(*profiles, **settings):
        cards = [profile.card for profile in profiles]
        content = read_content(site.root, Report())
        themed = theme(**settings)
        listings = [listing(card, themed.config.lead, ASPECTS) for card in cards]
        return list(site_bundles(themed, cards, listings, content, read_results(site.root)))

    return make


@pytest.fixture
def pages(bundles):
    """All the other files as text, by path."""

    def render(*profiles, **settings):
        made = bundles(*profiles, **settings)
        return {path: data.decode() for bundle in made for path, data in bundle.render().items()}

    return render
