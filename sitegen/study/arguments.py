"""Check the texts and labels that a user passes to the Python interface."""

from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from sitegen.datasets.readers import Example
from sitegen.sources.ratings import parse_label

_MISSING = ("None", "nan", "<NA>", "NaT")  # how Python, NumPy and pandas print an empty cell


def column(values: Iterable[Any], name: str, texts: int | None = None) -> list[Any]:
    """Return the values of an argument, such as the labels, as a list.

    Raise ValueError if they are not one column, if one is missing, or if their number is not that
    of the `texts`. `name` is the word for one value, such as "label".
    """
    if isinstance(values, str) or getattr(values, "ndim", 1) != 1:
        raise ValueError(f"Give the {name}s as a list, or as one column of a table")
    listed = list(values)
    if texts is not None and len(listed) != texts:
        raise ValueError(f"There are {texts:,} texts but {len(listed):,} {name}s")
    for position, value in enumerate(listed):
        if not isinstance(value, str) and str(value) in _MISSING:
            fix = "Fill it in, or leave that row out"
            raise ValueError(f"The {name} at position {position} is {value}. {fix}")
    return listed


def checked_texts(texts: Iterable[str]) -> list[str]:
    """Return the texts as a list. Raise ValueError unless they are a sequence of strings."""
    listed = column(texts, "text")
    for position, text in enumerate(listed):
        if not isinstance(text, str):
            raise ValueError(f"The text at position {position} is {text!r:.40}, not a string")
    return list(map(str, listed))


def labelled_examples(texts: Iterable[str], labels: Sequence[Any]) -> list[Example]:
    """Pair each text with its label. Raise ValueError if either cannot be used."""
    checked = checked_texts(texts)
    sides = label_sides(column(labels, "label", len(checked)))
    return [Example(text, sides[label]) for text, label in zip(checked, labels, strict=True)]


def label_sides(labels: Iterable[Any]) -> dict[Any, bool]:
    """Map each of the two label values to whether it is the positive one.

    Of two numbers or booleans, the greater is positive. Words must be known ones, such as "pos".
    """
    values = list(dict.fromkeys(labels))
    shown = ", ".join(map(str, values[:5])) + (", …" if len(values) > 5 else "")
    if len(values) != 2:
        fix = "Label each text as positive or negative, and leave out the others"
        raise ValueError(f"The labels must have two values, not {len(values):,} ({shown}). {fix}")
    if all(isinstance(value, Real | np.bool_) for value in values):
        return {value: bool(value == max(values)) for value in values}
    polarities = {value: parse_label(str(value).strip()) for value in values}
    if set(polarities.values()) != {"positive", "negative"}:
        fix = "Use 'positive' and 'negative', or 1 and 0"
        raise ValueError(f"It is not clear which of the labels ({shown}) is positive. {fix}")
    return {value: polarity == "positive" for value, polarity in polarities.items()}
