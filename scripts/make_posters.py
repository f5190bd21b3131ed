"""Draw the posters of the sample's invented films. Needs what make_screenshot.py does.

Each is a few shapes on a canvas of 200 by 300, above the title and director from movie.toml.
"""

import shutil
import tomllib
from collections.abc import Iterable
from html import escape
from pathlib import Path
from textwrap import wrap

from playwright.sync_api import sync_playwright

REVIEWS = Path(__file__).resolve().parents[1] / "reviews"
FONT = "'Noto Serif Display', Didot, Georgia, serif"


def disc(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


def shape(path: str, colour: str) -> str:
    return f'<path d="{path}" fill="{colour}"/>'


def lines(paths: Iterable[str], colour: str, width: float = 1) -> str:
    return f'<path d="{" ".join(paths)}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


# By folder: the ground, the ink of the title, and the picture.
POSTERS = {
    "lete-immobile": (
        "#f1e3c4",
        "#35452f",
        shape("M52 34h96v130H52z", "#8fbccb")
        + disc(116, 78, 17, "#fbf3dc")
        + shape("M52 164v-30q30-26 56-6t40-8v44z", "#7d9460")
        + shape("M22 24l30 10v130l-30 10zM178 24l-30 10v130l30 10z", "#35452f")
        + lines((f"M27 {y}l20 2M173 {y}l-20 2" for y in range(42, 160, 8)), "#f1e3c4")
        + shape("M52 164h96l34 44H70z", "#fbf3dc")
        + disc(92, 180, 11, "#e8824f")
        + disc(113, 186, 9, "#eda05f"),
    ),
    "my-brothers-llama": (
        "#e9a23b",
        "#fdf4e0",
        disc(146, 56, 26, "#fdf4e0")
        + shape("M0 170l48-62 40 44 44-54 68 66v136H0z", "#c4572e")
        + shape("M0 196h200v104H0z", "#1d4f55")
        + shape("M92 140V76l-15-3v-11l14-6 2-18 5 16 5-16 4 22v80z", "#fdf4e0")
        + disc(94, 63, 1.8, "#1d4f55")
        + shape("M34 188v-26l16-30h112q6 0 6 6v50z", "#2d8a8a")
        + shape("M44 160l11-21h19v21zM82 139h34v21H82zM124 139h34v21h-34z", "#143538")
        + "".join(disc(x, 188, 12, "#143538") + disc(x, 188, 4, "#fdf4e0") for x in (62, 140)),
    ),
    "neon-monsoon": (
        "#1b0f3b",
        "#ffd84d",
        "".join(
            disc(100, 118, radius, colour)
            for radius, colour in ((84, "#46166b"), (68, "#a21c84"), (52, "#ff4f8b"))
        )
        + lines((f"M{x} {x * 7 % 50}l-26 150" for x in range(10, 230, 11)), "#5ee6f0aa", 0.7)
        + shape(
            "M50 120a50 46 0 0 1 100 0q-12-12-25 0-12-12-25 0-12-12-25 0-12-12-25 0z", "#ffd84d"
        )
        + lines(["M100 118v56a9 9 0 0 1-18 0"], "#ffd84d", 3),
    ),
    "nine-bridges-to-kowloon": (
        "#b8231f",
        "#fbe9c6",
        disc(100, 84, 58, "#f4b63f")
        + "".join(
            shape(f"M{x} {y}h67v26h-9a24.5 21 0 0 0-49 0h-9z", "#1a1210")
            for y in (106, 141, 176)
            for x in (0, 66.5, 133)
        )
        + disc(104, 46, 6, "#1a1210")
        + lines(["M103 54l-5 20 26-4M98 74l-12 10 10 8M82 56l20 3 14-5"], "#1a1210", 5),
    ),
    "orbital-debt": (
        "#080d1c",
        "#f2f4f8",
        "".join(disc(n * 71 % 200, n * n * 13 % 210, 0.6, "#f2f4f8") for n in range(60))
        + disc(100, 112, 54, "#ee6a2c")
        + disc(110, 120, 50, "#12264a")
        + '<ellipse cx="100" cy="112" rx="90" ry="22" transform="rotate(-24 100 112)"'
        ' fill="none" stroke="#f2f4f8" stroke-dasharray="5 2"/>'
        + shape("M160 66h8v16h-8zM170 70h9v8h-9zM181 66h8v16h-8z", "#f2f4f8"),
    ),
    "paper-tigers-of-mars": (
        "#f3cdb0",
        "#fdf1e2",
        disc(158, 36, 11, "#fdf1e2")
        + disc(134, 24, 4, "#fdf1e2")
        + shape("M0 186q70-34 200-8v122H0z", "#9c3a22")
        + shape("M46 50l34 22h40l34-22-6 60-48 64-48-64z", "#ee8a2f")
        + shape("M100 72h20l34-22-6 60-48 64z", "#d96f1e")
        + shape("M100 126l22 19-22 29-22-29z", "#fdf1e2")
        + shape(
            "M92 72h16l-8 30zM70 104l18 10-16 2zM130 104l-18 10 16 2zM91 134h18l-9 11z", "#2b1a16"
        )
        + shape("M50 86l20 6-19 6zM150 86l-20 6 19 6z", "#2b1a16"),
    ),
    "the-hollow-choir": (
        "#10191b",
        "#dfe6df",
        "".join(disc(100, 132, 110 - 14 * n, "#b9d2c81c") for n in range(6))
        + shape("M100 34l7 44h5v22l18 24h-8l26 30h-8v28H60v-28h-8l26-30h-8l18-24V78h5z", "#070b0c")
        + shape("M0 180q100-14 200 0v120H0z", "#070b0c")
        + shape("M94 174v-20a6 6 0 0 1 12 0v20z", "#d8452b"),
    ),
    "the-salt-ledger": (
        "#ece6d4",
        "#ece6d4",
        lines((f"M0 {y}h200" for y in range(22, 140, 12)), "#8ea6b0", 0.6)
        + lines(["M30 0v150M33 0v150M166 0v150"], "#b5402f", 0.7)
        + shape("M0 142" + "q12.5-8 25 0" * 8 + "v158H0z", "#22404f")
        + shape("M62 122h80l-12 20H72zM84 104h22v18H84zM116 64h2v58h-2z", "#22404f")
        + lines(["M62 162h80l-12-18H72zM84 162v18h22v-18M117 162v44"], "#ece6d4", 0.8),
    ),
    "the-winter-regent": (
        "#c9dae3",
        "#1d2c44",
        shape("M66 180V84a34 40 0 0 1 68 0v96z", "#1d2c44")
        + shape("M56 150h88v14h-4v42h-8v-26H68v26h-8v-42h-4z", "#7c1f2e")
        + shape("M80 148l-6-32 15 14 11-22 11 22 15-14-6 32z", "#e2b64f")
        + "".join(disc(n * 43 % 200, n * n * 17 % 215, 1 + n % 3 / 2, "#fff") for n in range(70)),
    ),
}


def poster(folder: str) -> str:
    ground, ink, picture = POSTERS[folder]
    movie = tomllib.loads((REVIEWS / folder / "movie.toml").read_text(encoding="utf-8"))
    title = wrap(movie["title"], 14)
    words = [
        f'<text x="100" y="{270 - 11 * len(title) + 23 * n}" font-size="22">{escape(line)}</text>'
        for n, line in enumerate(title)
    ]
    credit = escape(" & ".join(movie["director"]).upper())
    return (
        f'<body style="margin:0"><svg viewBox="0 0 200 300" style="background:{ground}">{picture}'
        f'<g fill="{ink}" text-anchor="middle" font-family="{FONT}" font-weight="700">'
        f'{"".join(words)}<text x="100" y="288" font-size="5.5" letter-spacing="1">{credit}</text>'
        "</g></svg>"
    )


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 600, "height": 900})
        for folder in POSTERS:
            page.set_content(poster(folder))
            page.screenshot(path=REVIEWS / folder / "poster.jpg", quality=85)


if __name__ == "__main__":
    main()
