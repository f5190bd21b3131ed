"""Time a build with no change on 2,000 films, with posters and without.

python benchmarks/posters.py
"""

import tempfile
import time
from io import BytesIO
from pathlib import Path
from statistics import median

from catalogs import lay_out_films
from harness import SITEGEN, cold_build, cost_of
from PIL import Image

FILMS = 2000
REPEATS = 7


def add_posters(site: Path) -> Path:
    """Grain makes each weigh about what a real one does."""
    Image.effect_noise((500, 750), 10).convert("RGB").save(data := BytesIO(), "JPEG")
    for folder in (site / "reviews").iterdir():
        (folder / "poster.jpg").write_bytes(data.getvalue())
    time.sleep(2)  # A build does not trust the times of a file that has only just changed.
    return site


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sites = {
            "without posters": lay_out_films(Path(folder, "without"), FILMS),
            "with posters": add_posters(lay_out_films(Path(folder, "with"), FILMS)),
        }
        cold = [cold_build(site).cpu for site in sites.values()]
        # The two take turns, so that drift falls on both alike.
        rounds = [
            [cost_of([*SITEGEN, "build"], site).cpu for site in sites.values()]
            for _ in range(REPEATS)
        ]
    warm = [median(times) for times in zip(*rounds, strict=True)]
    for name, first, again in zip(sites, cold, warm, strict=True):
        print(f"{name:16} cold {first:5.1f} s   no change {again:.2f} s of CPU")
    print(f"With no change, posters take {warm[1] / warm[0]:.2f} times as long.")


if __name__ == "__main__":
    main()
