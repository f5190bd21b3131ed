"""Build each shape of site at two sizes, ten times apart, and print how the cost grows.

python benchmarks/growth.py
"""

import re
import tempfile
from pathlib import Path

from harness import ONE_CORE, by_film, cold_build, lay_out

from sitegen.datasets.fetching import datasets_folder
from sitegen.datasets.imdb import read_imdb


def main() -> None:
    reviews = read_imdb(datasets_folder())
    films = by_film(reviews)
    words = re.findall("[a-z]+", " ".join(review.text for review in reviews[::25]))
    shapes = {
        "50,000 reviews": lambda step: films[::step],
        "One movie of 10,000 reviews": lambda step: [reviews[:: 5 * step]],
        "10,000 movies of one review": lambda step: [[review] for review in reviews[:: 5 * step]],
        "200,000 words with no full stop": lambda step: [
            [reviews[0]._replace(raw=" ".join(words[: 200_000 // step]))]
        ],
    }
    for name, movies in shapes.items():
        with tempfile.TemporaryDirectory() as scratch:
            tenth = cold_build(lay_out(Path(scratch, "tenth"), movies(10)), ONE_CORE)
            site = lay_out(Path(scratch, "whole"), movies(1))
            whole = cold_build(site, ONE_CORE)
            size = sum(file.stat().st_size for file in site.glob("_site/**/*") if file.is_file())
        print(
            f"{name:<33}{whole.cpu:>6.1f} s CPU ({whole.cpu / tenth.cpu:.1f} times a tenth of it)"
            f"{whole.megabytes:>6.0f} MB peak ({whole.megabytes / tenth.megabytes:.1f} times)"
            f"{size / 1e6:>6.0f} MB site",
            flush=True,
        )


if __name__ == "__main__":
    main()
