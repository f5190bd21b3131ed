"""Which column, or front matter key, holds each field that we use."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

EXPIRY = "expirydate expiry expires expiresat expireson expirationdate unpublishdate unpublishat"
# Names without case, accents or punctuation, the likeliest first. Those on one line are equally
# likely, so a table that has two of them is ambiguous.
_NAMES = {
    "text": """
        reviewtext reviewcontent reviewbody reviewdetail reviewercontent fullreview textreview
        review reviews myreview userreview userreviews moviereview text content body contentrendered
        comment comments commenttext quote opinion thoughts critique kritik rezension resena avis
        note notes kommentar commentaire comentario sentence phrase tweet
        html""",
    "rating": """
        myrating yourrating myscore personalrating memberrating
        userrating usersrating userscore reviewrating reviewerrating reviewscore originalscore
        authorrating authordetailsrating reviewratingratingvalue ratingvalue
        rating ratings score stars starrating grade bewertung puntuacion nota voto
        overall overallrating""",
    "scale": "scale ratingscale outof maxrating maxscore ratingmax reviewratingbestrating",
    "label": """
        label
        reviewstate reviewtype freshness fresh
        sentiment polarity verdict
        scoresentiment recommended""",
    "movie": """
        movietitle moviename filmtitle filmname primarytitle itemreviewedname
        movie film pelicula
        title titel titre titulo titlerendered
        originaltitle""",
    "year": """
        movieyear filmyear releaseyear startyear
        year jahr annee ano
        releasedate originalreleasedate releasedatetheaters released""",
    "author": """
        author authors authorname reviewer reviewername reviewauthor critic criticname autor auteur
        authordisplayname yourname
        username usernames user displayname userdisplayname userusername by creator""",
    "date": """
        reviewdate dateofreview reviewerdate datepublished publishdate publicationdate creationdate
        date datum fecha createdat created posted dateposted timestamp
        pubdate postdate publishedat publisheddate published""",
    "watched": """
        watcheddate datewatched watchedat watchedon dateseen seenon viewingdate lastwatched
        watched seen""",
    "expires": EXPIRY,
    "rewatch": "rewatch rewatched isrewatch",
    "summary": """
        headline reviewheadline reviewtitle reviewsummary subtitle
        summary
        description excerpt""",
    "url": "reviewurl reviewlink letterboxduri permalink url link uri canonicalurl",
    "spoiler": "spoiler spoilers isspoiler spoilertag hasspoilers containsspoilers spoilerwarning",
    "director": "director directors directedby",
    "cast": "cast actors starring",
    "genres": "genres genre",
    "tags": "tags",
    "name": "name",  # of the film or of the reviewer
    "review_id": "reviewid commentid postid guid uuid",
    "id": """
        movieid filmid titleid imdbid tmdbid tconst const rottentomatoeslink
        movieurl filmurl
        id""",
}
TITLES = {"title", "titel", "titre", "titulo", "titlerendered"}  # of the film, or of the review
NOTES = {"note", "notes"}  # which may well be private
_RANKS = {
    name: (field, rank)
    for field, lines in _NAMES.items()
    for rank, line in enumerate(lines.split("\n"))
    for name in line.split()
}
# Letterboxd's export and feed, TMDB's reviews, and IMDb's lists.
_SOURCE_SCALES = {"letterboxduri": 5, "memberrating": 5, "authordetailsrating": 10, "const": 10}
_SCALE_IN_NAME = re.compile(
    r"(?:out ?_?of|/|\b[01] ?(?:-|–|to)|max|\()[ _]?(\d{1,3})(?: stars)?\W*$|%\W*$"
)


@lru_cache(4096)
def normal(name: str) -> str:
    """One name for "Review_Text" and "review text", and for "Rating" and "Rating (1-5)"."""
    name = _SCALE_IN_NAME.sub("", name[:200].casefold())
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name)))


def words_of(name: str) -> list[str]:
    """Return the words of "verdictOfCritic" or "web_url", in lower case."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).casefold())


def field_of(name: str) -> str | None:
    return _RANKS.get(normal(name), (None,))[0]


def is_known(name: str) -> bool:
    return normal(name) in _RANKS


def candidates(names: Iterable[str], chosen: Mapping[str, str]) -> dict[str, list[str]]:
    """The likeliest names for each field, unless the user has `chosen` one."""
    taken = {normal(name) for name in chosen.values()}
    names = list(names)
    ranked: dict[str, dict[int, list[str]]] = {}
    for name in names:
        if is_known(name) and normal(name) not in taken:
            field, rank = _RANKS[normal(name)]
            ranked.setdefault(field, {}).setdefault(rank, []).append(name)
    found = {field: by_rank[min(by_rank)] for field, by_rank in ranked.items()}
    for field, wanted in chosen.items():
        alike = [name for name in names if wanted and normal(name) == normal(wanted)]
        found[field] = [wanted] if wanted in alike else alike
    return {field: best for field, best in found.items() if best}


def is_letterboxd(names: Iterable[str]) -> bool:
    return "letterboxduri" in map(normal, names)


def declared_scale(rating: str, names: Iterable[str]) -> float | None:
    """The scale in the rating column's name, or that of the site that the columns come from."""
    if match := _SCALE_IN_NAME.search(rating[:200].casefold()):
        return float(match[1] or 100) or None
    return next((float(_SOURCE_SCALES[n]) for n in map(normal, names) if n in _SOURCE_SCALES), None)
