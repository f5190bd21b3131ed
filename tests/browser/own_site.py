"""One author's site: a review of each of 50 films, some with titles that are hard to find."""

import json
from datetime import date, timedelta

from tests.browser.awkward import PIXEL

CASTS = {
    "Rocky II": ["Sylvester Stallone"],
    "Rocky Balboa": ["Sylvester Stallone"],
    "The Fast and the Furious": ["Vin Diesel"],
    "Fast & Furious 6": ["Vin Diesel"],
    "Pakeezah": ["Meena Kumari"],
    "Karan Arjun": ["Shah Rukh Khan", "Salman Khan", "Kajol"],
    "No Entry": ["Salman Khan", "Anil Kapoor"],
    "Spider-Man": [],
    "The Apartment": [],
    "千と千尋の神隠し": [],
    "?": [],
} | {f"Zulu Outing {n}": ["Ann Lee"] for n in range(10, 49)}
POST = """---
rating: 4.5/5
summary: On his feet at last
date: 2024-06-01
---
The music is *superb*.[^1] The plot is dull, as [others say](https://example.org/a).

[^1]: On vinyl.
"""


def files():
    made = {}
    for n, (title, cast) in enumerate(CASTS.items()):
        facts = {"title": title, "year": 2005 + n % 3, "cast": cast}
        facts |= {"genres": ["Comedy" if n % 5 else "Drama"], "tags": [] if n % 9 else ["35mm"]}
        lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in facts.items())
        made[f"reviews/film-{n}/movie.toml"] = "\n".join(lines)
        day, stars = date(2024, 6, 1) - timedelta(11 * n), 2 if n % 2 else 4.5
        text = "The music is awful." if n % 2 else "The music is superb. Ann Lee is superb."
        made[f"reviews/film-{n}/a.md"] = f"---\nrating: {stars}/5\ndate: {day}\n---\n{text}\n"
        if n % 3:
            made[f"reviews/film-{n}/poster.gif"] = PIXEL
    return made | {"reviews/film-0/a.md": POST, "reviews/film-0/b.txt": "The songs are lovely."}
