"""Random histories of sources and a curator, checked against a simple model of the outcome."""

import csv
import io
import random
import re
from dataclasses import dataclass, field

import pytest

from sitegen.sources.front_matter import with_values

WORDS = """
    acting story music light pace script camera ending score sets cast mood is was feels seems
    superb dull tense flat warm cold long brisk odd plain and but yet while very quite never often
    harbour desert city night rain train letter mother thief winter
""".split()  # noqa: SIM905
# Each source numbers its reviews from 1 or links to the film, so their keys collide.
SOURCES = {"numbered.csv": "review_id", "linked.csv": "url", "bare.csv": None, "blog": None}


@dataclass
class Film:
    title: str
    year: int | None = None
    is_draft: bool = False


@dataclass
class Piece:
    """One review, known by a word that no other has."""

    name: str
    film: Film
    words: list[str]
    day: str
    rating: str = "5/10"
    private_in: set[str] = field(default_factory=set)
    post: str = ""
    is_hidden: bool = False  # by the curator
    is_spoiler: bool = False
    own_words: str = ""


class History:
    def __init__(self, curator, seed):
        self.curator, self.random = curator, random.Random(seed)
        self.films = [Film("Heat"), Film("Fog", 1999), Film("Rain")]
        self.pieces, self.log, self.doubled = [], [], set()
        self.held = {source: [] for source in SOURCES}

    def write_review(self):
        number = len(self.pieces)
        words = self.random.choices(WORDS, k=self.random.choice([14, 40]))
        film, day = self.random.choice(self.films), f"2024-03-{number + 1:02}"
        piece = Piece(f"piece{number}x", film, words, day, post=f"post-{number}.md")
        self.pieces.append(piece)
        source = self.random.choice(list(SOURCES))
        self.held[source].insert(self.random.randint(0, len(self.held[source])), piece)
        self.run_import(source)

    def cross_post(self, piece):
        source = self.random.choice(list(SOURCES))
        if piece not in self.held[source] and not piece.private_in:
            self.held[source].append(piece)
            self.run_import(source)

    def revise(self, piece):
        piece.words.insert(len(piece.words), self.random.choice(WORDS))
        piece.rating = f"{self.random.randint(1, 10)}/10"
        self.import_holders(piece)

    def rename_post(self, piece):
        piece.post = f"new-{piece.post}"
        self.import_holders(piece)

    def toggle_private(self, piece):
        if holders := self.holders(piece):
            source = self.random.choice(holders)
            piece.private_in ^= {source}
            self.run_import(source)

    def drop_from_source(self, piece):
        for source in self.holders(piece)[:1] if not piece.private_in else ():
            self.held[source].remove(piece)
            self.run_import(source)

    def correct_year(self, piece):
        piece.film.year = 1995 if piece.film.year != 1995 else 1996
        for source in SOURCES:
            self.run_import(source)

    def mark_draft(self, piece):
        if (path := self.path_of(piece)) and not piece.private_in:
            path.write_text(with_values(path.read_text(), {"draft": True}))
            piece.is_hidden = True

    def mark_spoiler(self, piece):
        if path := self.path_of(piece):
            path.write_text(with_values(path.read_text(), {"spoiler": True}))
            piece.is_spoiler = True

    def delete(self, piece):
        if path := self.path_of(piece):
            path.unlink()
            piece.is_hidden, piece.own_words = True, ""

    def add_own_words(self, piece):
        if (path := self.path_of(piece)) and not piece.own_words:
            piece.own_words = f"Note on {piece.day}."
            path.write_text(f"{path.read_text()}\n{piece.own_words}\n")

    def rename_file(self, piece):
        if path := self.path_of(piece):
            path.rename(path.with_name(f"my {path.name}"))

    def rename_folder(self, piece):
        if path := self.path_of(piece):
            path.parent.rename(path.parent.with_name(f"my-{path.parent.name}"))

    def hide_film(self, piece):
        if self.path_of(piece) and not piece.film.is_draft:
            # A year that changes by much may be a remake's, so the film can have two folders.
            for facts in self.curator.root.glob(f"reviews/*{piece.film.title.lower()}*/movie.toml"):
                facts.write_text(f"draft = true\n{facts.read_text()}")
            piece.film.is_draft = True

    def play(self, steps, only=None):
        actions = [self.cross_post, self.revise, self.toggle_private, self.correct_year] * 3
        actions += [
            self.rename_post,
            self.drop_from_source,
            self.add_own_words,
            self.rename_file,
        ] * 2
        actions += [self.mark_draft, self.mark_spoiler, self.delete, self.rename_folder] * 2
        for _ in range(steps):
            if len(self.pieces) < 3 or self.random.random() < 0.2:
                self.log.append("write_review")
                self.write_review()
            else:
                action = self.random.choice(only or [*actions, self.hide_film])
                piece = self.random.choice(self.pieces)
                self.log.append(f"{action.__name__} {piece.name}")
                action(piece)
            self.check()

    def check(self):
        shown = [review for reviews in self.curator.read().values() for review in reviews]
        stored = b"".join(self.curator.stored().values()).decode()
        story = "\n".join(self.log)
        assert not self.curator.errors, story
        for piece in (piece for piece in self.pieces if piece.name not in self.doubled):
            found = [review for review in shown if piece.name in review.text]
            is_hidden = piece.is_hidden or piece.film.is_draft or piece.private_in
            assert len(found) == (0 if is_hidden else 1), f"{piece.name}\n{story}"
            assert all(review.spoiler == piece.is_spoiler for review in found), story
            assert piece.own_words in stored, story
            if found and piece.name in self.fresh:
                assert found[0].rating_text == piece.rating, story

    @property
    def fresh(self):
        return {piece.name for pieces in self.held.values() for piece in pieces}

    def holders(self, piece):
        return [source for source, pieces in self.held.items() if piece in pieces]

    def import_holders(self, piece):
        for source in self.holders(piece):
            self.run_import(source)

    def path_of(self, piece):
        paths = self.curator.root.glob("reviews/*/*.md")
        return next((path for path in paths if piece.name in path.read_text()), None)

    def run_import(self, source):
        rows = [self.row(piece, source, n) for n, piece in enumerate(self.held[source], 1)]
        if not rows:
            return
        if source == "blog":
            for old in self.curator.root.glob("blog/*"):
                old.unlink()
            for piece, row in zip(self.held[source], rows, strict=True):
                self.curator.write({f"blog/{piece.post}": with_values(row.pop("review"), row)})
        else:
            writer = csv.DictWriter(table := io.StringIO(), rows[0])
            writer.writeheader()
            writer.writerows(rows)
            self.curator.write({source: table.getvalue()})
        self.log.append(f"  import {source}: {self.imports(source).splitlines()[-1]}")

    def imports(self, source):
        return self.curator.imports(source)

    def row(self, piece, source, number):
        film = piece.film
        keys = {"review_id": str(number), "url": f"https://e.org/{film.title}"}
        return {
            "movie": f"{film.title} ({film.year})" if film.year else film.title,
            "review": f"{piece.name} {' '.join(piece.words)}.",
            "rating": piece.rating,
            "author": "Anonymous",
            "date": piece.day,
            "draft": str(source in piece.private_in).lower(),
        } | {key: value for key, value in keys.items() if key == SOURCES[source]}


class DatedHistory(History):
    """Each export has a new name, and the tables also log viewings that have no review."""

    def imports(self, source):
        path, name = self.curator.root / source, f"{len(self.log)}-{source}"
        if path.is_file():
            viewings = [Piece("", film, [], "2023-01-01") for film in self.films]
            rows = [
                self.row(one, source, 900 + n) | {"review": ""} for n, one in enumerate(viewings)
            ]
            with path.open("a", newline="") as file:
                csv.DictWriter(file, rows[0]).writerows(rows)
        path.rename(path.with_name(name))
        output = self.curator.imports(name, "--diary")
        # A short review that was edited on both sides may be kept twice, but only with a warning.
        for paths in re.findall(r"(\S+): it may be the same review as (\S+),", output):
            texts = [(self.curator.root / one).read_text() for one in paths]
            [name] = {re.search(r"piece\d+x", text)[0] for text in texts}
            self.doubled.add(name)
        return output

    def toggle_private(self, piece):
        """An export that is gone cannot take back its mark, so the review stays private."""
        if not piece.private_in:
            super().toggle_private(piece)


@pytest.mark.parametrize("seed", [*range(8), 24, 77])
def test_the_same_holds_for_dated_exports_with_viewings(curator, seed):
    DatedHistory(curator, seed).play(30)


@pytest.mark.parametrize("seed", range(12))
def test_the_same_holds_when_one_films_year_and_marks_change_often(curator, seed):
    history = History(curator, seed)
    history.films = [Film("Fog", 1999)]
    changes = [history.correct_year, history.hide_film, history.toggle_private, history.delete]
    history.play(12, [*changes, history.drop_from_source, history.cross_post])


@pytest.mark.parametrize("seed", range(20))
def test_no_review_is_lost_and_no_hidden_one_is_published(curator, seed):
    History(curator, seed).play(30)
