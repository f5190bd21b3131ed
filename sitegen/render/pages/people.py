"""A page for each director and actor, and the list of them all."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from sitegen.model import Movie
from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.extracts import Tile, Work
from sitegen.render.paging import paginate
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme

PEOPLE_PER_PAGE = 120


class Credit(Struct, frozen=True):
    """A person's part in one movie."""

    tile: Tile
    directs: bool
    acts: bool
    work: Sequence[Work]


class Person(Struct, frozen=True):
    path: str
    name: str
    credits: list[Credit]

    @property
    def praised(self) -> int:
        return sum(work.standing.praised for credit in self.credits for work in credit.work)

    @property
    def faulted(self) -> int:
        return sum(work.standing.faulted for credit in self.credits for work in credit.work)


def bundles(site: SiteData) -> Iterator[Bundle]:
    credits: dict[str, list[Credit]] = {}
    for card in sorted(site.cards, key=lambda card: (-(card.movie.year or 0), card.movie.slug)):
        extract = site.extracts[card.movie.slug]
        for path, (directs, acts) in _roles(card.movie).items():
            credit = Credit(extract.tile, directs, acts, extract.work.get(path, ()))
            credits.setdefault(path, []).append(credit)
    people = [Person(path, name, credits[path]) for path, name, _ in site.people]

    # There are thousands, and every bundle costs a little at each save. So a person's page is made
    # with those of the others whose earliest movie is the same.
    casts: dict[str, list[Person]] = {}
    for person in people:
        if not site.is_taken(person.path):
            casts.setdefault(person.credits[-1].tile.slug, []).append(person)
    for slug, cast in casts.items():
        paths = tuple(person.path for person in cast)
        yield Bundle.of(f"the people of {slug}", _pages, site.theme, cast, others=paths)

    for pager, listed in paginate(people, PEOPLE_PER_PAGE, urls.PEOPLE) if people else ():
        rows = [(one.path, one.name, len(one.credits), one.praised, one.faulted) for one in listed]
        yield site.theme.bundle("people.html", pager.path, optional=True, pager=pager, people=rows)


def _roles(movie: Movie) -> dict[str, tuple[bool, bool]]:
    """Whether each person directs and acts, by the path of their page."""
    directors, cast = ({*map(urls.person_path, names)} for names in (movie.director, movie.cast))
    return {path: (path in directors, path in cast) for path in directors | cast}


def _pages(theme: Theme, people: Sequence[Person]) -> Files:
    files: Files = {}
    for person in people:
        files |= theme.page("person.html", person.path, person=person)
    return files
