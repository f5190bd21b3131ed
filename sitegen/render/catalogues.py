"""Read the .po files that translate the pages: the default theme's, and a site's own."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO, StringIO
from typing import TYPE_CHECKING

from sitegen.errors import Problem, SiteError
from sitegen.render.theme_files import NamedFiles, ThemeFiles
from sitegen.site.matrix import parse_matrix
from sitegen.site.settings import CONFIG_FILE
from sitegen.support.languages import ENGLISH

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

FOLDER = "translations/"
ALWAYS_KNOWN = ("noun", "nouns")  # placeholders that every phrase may use
_PLACEHOLDER = re.compile(r"%\((\w+)\)s")


def find_catalogues(files: ThemeFiles, language: str) -> NamedFiles:
    """Return the .po files for a language. A phrase is taken from the first one that has it.

    The site's files come before the theme's, and "pt_BR.po" comes before "pt.po".
    """
    general = language.partition("-")[0]
    names = dict.fromkeys(
        f"{FOLDER}{n}.po" for n in (language.replace("-", "_"), language, general)
    )
    found = tuple(
        (name, folder[name])
        for folder in (dict(files.own), dict(files.default))
        for name in names
        if name in folder
    )
    if not found and general != ENGLISH:
        shipped = [name[len(FOLDER) : -3] for name, _ in files.default if name.endswith(".po")]
        cause = f"the pages have no translation into '{language}'"
        fix = f"Choose from {', '.join([ENGLISH, *shipped])}, or add templates/{FOLDER}{general}.po"
        raise SiteError(Problem(CONFIG_FILE, cause, fix))
    return found


@lru_cache(maxsize=8)
def load_catalogues(files: NamedFiles, language: str, noun: str) -> NullTranslations:
    """Combine some .po files into one translation, for a site about `noun`, such as "book".

    A translation whose msgctxt is that noun replaces the one with no msgctxt. So a translated
    phrase can match the noun's grammatical gender and case.
    """
    chain = NullTranslations()
    for name, data in files:
        chain.add_fallback(_compile(f"templates/{name}", data, language, noun))
    return chain


@cache
def shipped_labels() -> list[str]:
    """List the English labels of the aspects that come with sitegen, such as "Acting"."""
    matrices = (parse_matrix(f'extends = "{name}"') for name in ("movies", "restaurants"))
    return [*dict.fromkeys(aspect.label for matrix in matrices for aspect in matrix.aspects)]


def _compile(path: str, data: bytes, language: str, noun: str) -> GNUTranslations:
    from babel.messages import Catalog
    from babel.messages.mofile import write_mo

    parsed = _parse(path, data, language)
    catalogue = Catalog()
    catalogue.mime_headers = [("Plural-Forms", parsed.plural_forms)]
    # An empty entry is left out, so that it does not hide the translation in the next catalogue.
    translated = [m for m in parsed if m.id and not m.fuzzy and all(_forms(m.string)[:2])]
    # Of two entries for one phrase, `add` keeps the first.
    for message in sorted(translated, key=lambda message: message.context != noun):
        forms = _forms(message.string)
        # Babel may expect a third plural form, for millions, which few people write.
        text = [form or forms[1] for form in forms] if message.pluralizable else forms[0]
        is_general = message.context == noun
        catalogue.add(message.id, text, context=None if is_general else message.context)
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    try:
        return GNUTranslations(BytesIO(compiled.getvalue()))
    except ValueError:
        cause, fix = "Plural-Forms is not valid", "Write it as in nplurals=2; plural=(n != 1);"
        raise SiteError(Problem(path, cause, fix)) from None


@lru_cache(maxsize=8)
def _parse(path: str, data: bytes, language: str) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        catalogue = read_po(StringIO(data.decode()), language.replace("-", "_"), abort_invalid=True)
    except PoFileError as error:
        cause, fix = "this line is not valid in a .po file", 'Write msgid "…", and then msgstr "…"'
        raise SiteError(Problem(path, cause, fix, error.lineno + 1)) from None
    except ValueError as error:
        raise SiteError(Problem(path, f"is not a valid .po file: {error}")) from None
    if problems := [problem for message in catalogue for problem in _mistakes(path, message)]:
        raise SiteError(*problems)
    return catalogue


def _mistakes(path: str, message: "Message") -> Iterator[Problem]:
    """Report each placeholder in a translation that the English phrase does not have."""
    if not message.id or message.fuzzy:
        return
    known = {*_PLACEHOLDER.findall(" ".join(_forms(message.id))), *ALWAYS_KNOWN}
    known |= {"num"} if message.pluralizable else set()
    for text in _forms(message.string):
        unknown = set(_PLACEHOLDER.findall(text)) - known
        if unknown or "%" in _PLACEHOLDER.sub("", text.replace("%%", "")):
            choices = ", ".join(f"%({name})s" for name in sorted(known))
            cause = f"the translation '{text}' has an unknown placeholder"
            fix = f"Use only {choices}, and write %% for a percent sign"
            yield Problem(path, cause, fix, message.lineno)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]
