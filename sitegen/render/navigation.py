"""The links in every page's header and footer. A section with nothing in it gets no link."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from urllib.parse import quote

from sitegen.render import urls
from sitegen.render.translator import Translator
from sitegen.site.settings import Config

Link = tuple[str, str]  # a label, and a path from the top of the site


class Navigation(NamedTuple):
    main: list[Link]  # in the header
    more: list[Link]  # in the footer


def navigation(
    config: Config, translator: Translator, features: Collection[str], menu: Sequence[Link]
) -> Navigation:
    """Make the links of the header and the footer.

    `menu` has the links to the curator's own pages. Such a link replaces a built-in link that has
    the same path.
    """

    def links(*sections: tuple[str, str, bool]) -> list[Link]:
        own = {path.casefold() for _, path in menu}
        return [(label, path) for label, path, shown in sections if shown and path not in own]

    _, nouns = translator.gettext, translator.nouns
    is_own = bool(config.author)
    main = links(
        (_("Home") if is_own else nouns[:1].upper() + nouns[1:], urls.INDEX, True),
        (_("Diary"), urls.DIARY, "dates" in features),
        (_("People"), urls.PEOPLE, "people" in features),
        (_("Aspects"), urls.ASPECTS, True),
        (_("Stats"), urls.STATS, True),
        (_("Compare"), urls.COMPARE, not is_own),
        (_("Methods"), urls.METHODS, not is_own),
    )
    more = links(
        (_("Search"), urls.SEARCH, config.quotes != "none"),
        (_("Genres"), urls.GENRES, "genres" in features),
        (_("Tags"), urls.TAGS, "tags" in features),
        (_("Compare"), urls.COMPARE, True),
        (_("Methods"), urls.METHODS, True),
        (_("Feed"), urls.FEED, "dates" in features),
    )
    return Navigation([*main, *((label, quote(path)) for label, path in menu)], more)
