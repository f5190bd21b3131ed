"""A page for each director and actor, and the list of them all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from sitegen.model import Movie
from sitegen.render import taxonomies, urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.listings import Listing
from sitegen.render.paging import paginate
from sitegen.render.person_work import Work
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme

PEOPLE_PER_PAGE = 120


class Credit(Struct, frozen=True):
    """A movie on a person's page: whether the person directs or acts, and how that was reviewed."""

    tile: Listing
    directs: bool
    acts: bool
    work: Sequence[Work]


class Person(Struct, frozen=True):
    """An actor or director, with their movies."""

    path: str
    name: str
    credits: list[Credit]  # the latest movie first

    @property
    def praised(self) -> int:
        return sum(work.standing.praised for credit in self.credits for work in credit.work)

    @property
    def faulted(self) -> int:
        return sum(work.standing.faulted for credit in self.credits for work in credit.work)


def bundles(site: SiteData) -> Iterator[Bundle]:
    movies = [card.movie for card in site.library.cards]
    movies.sort(key=lambda movie: (-(movie.year or 0), movie.slug))
    people = [
        Person(path, name, [_credit(site, path, movie) for movie in own])
        for path, name, own in taxonomies.people(movies)
    ]

    # People who have the same first movie are rendered together, so that bundles are fewer.
    casts = defaultdict(list)
    for person in people:
        if not site.is_taken(person.path):
            casts[person.credits[-1].tile.slug].append(person)
    for slug, cast in casts.items():
        paths = tuple(person.path for person in cast)
        yield Bundle.of(f"the people of {slug}", _pages, site.theme, cast, others=paths)

    for pager, listed in paginate(people, PEOPLE_PER_PAGE, urls.PEOPLE) if people else ():
        rows = [(p.path, p.name, len(p.credits), p.praised, p.faulted) for p in listed]
        yield site.theme.bundle("people.html", pager.path, optional=True, pager=pager, people=rows)


def _credit(site: SiteData, path: str, movie: Movie) -> Credit:
    data = site.of_movie[movie.slug]
    return Credit(
        data.listing,
        directs=path in map(urls.person_path, movie.director),
        acts=path in map(urls.person_path, movie.cast),
        work=data.work.get(path, ()),
    )


def _pages(theme: Theme, people: Sequence[Person]) -> Files:
    files: Files = {}
    for person in people:
        files |= theme.page("person.html", person.path, person=person)
    return files
