"""A site of everything that strains a layout or tries to be markup."""

import json

MARKUP = "</script><img src=x onerror=alert(1)> & \"so\" 'on' {{7*7}}"
UNBROKEN = "Donaudampfschifffahrtsgesellschaftskapitänswitwe"
PIXEL = b"GIF89a\1\0\1\0\x80\0\0\x40\x40\x40\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
TABLE = f"A note.[^1]\n\n|Year|Title|\n|-:|-|\n|2024|{UNBROKEN * 2}|\n\n[^1]: Its text."

FILES = {
    "aspects.toml": f"[aspects.music]\nlabel = {json.dumps('<b>Music</b> ' + UNBROKEN)}\n",
    "content/about.md": f"# About\n\n{UNBROKEN} [home](index.md)\n\n{TABLE}",
    "content/movies/markup.md": "An *introduction*, and [a link](../about.md).",
    "reviews/markup/movie.toml": f"title = {json.dumps(MARKUP)}\ncast = [{json.dumps(MARKUP)}]\n"
    f'poster = "poster.gif"\ngenres = [{json.dumps(MARKUP)}]',
    "reviews/markup/poster.gif": PIXEL,
    "reviews/markup/all.json": json.dumps(
        [
            {
                "text": f"The music is wonderful. The story is dull. {n} < {n + 1} & {UNBROKEN}",
                "author": f"{MARKUP} {n}",
                "rating": f"{n % 10 + 1}/10",
                "url": f"https://example.org/{n}",
                "date": f"2024-03-{n % 28 + 1:02}",
                "spoiler": n % 7 == 0,
            }
            for n in range(45)
        ]
    ),
    "reviews/note/movie.toml": f'title = "L’Été à Łódź: {UNBROKEN}"\nyear = 1917',
    "reviews/note/diary.txt": "Loved it, would go again",
    "reviews/foreign/a.txt": "यह फ़िल्म बहुत अच्छी है और इसके गाने भी।",
    "reviews/foreign/c.txt": "Der Film war wirklich sehr schön, aber viel zu lang.\n\n" * 50,
    "reviews/foreign/b.txt": "הסרט הזה היה נפלא ומרגש מאוד",
}
