"""The settings of sitegen.toml. Every one has a default, and the file is optional."""

from typing import Annotated, Any, Literal, Self
from urllib.parse import unquote, urlsplit

from pydantic import Field, field_validator, model_validator

from sitegen.errors import Problem, SiteError
from sitegen.model import DISTILLED, PAPER
from sitegen.site.methods import METHODS
from sitegen.site.schema import ANY_CASE, Schema
from sitegen.support.languages import ENGLISH

CONFIG_FILE = "sitegen.toml"


class Ratings(Schema):
    scale: float | None = Field(default=None, gt=0)  # for ratings written as a bare number
    positive: float = Field(default=0.7, gt=0, le=1)
    negative: float = Field(default=0.4, ge=0, lt=1)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.negative >= self.positive:
            raise ValueError("Set 'negative' below 'positive'")
        return self


class SentiWordNetWeights(Schema):
    adverb_weight: float = Field(default=0.35, ge=0, le=1)
    verb_weight: float = Field(default=0.3, ge=0, le=1)


class NeuralModel(Schema):
    model: str = Field(
        default="distilbert/distilbert-base-uncased-finetuned-sst-2-english", min_length=1
    )
    revision: str | None = Field(default=None, min_length=1)  # a commit, tag or branch on the hub
    labels: tuple[str, ...] = ()  # its classes in order, if the model's own names are unclear
    any_language: bool = False


class OwnDataset(Schema):
    name: str = Field(min_length=1)
    path: str  # a table of labelled or rated texts, from the site's root
    scale: float | None = Field(default=None, gt=0)


class OwnClassifier(Schema):
    """A classifier that a site's owner wrote. `sitegen evaluate` runs it; a build never does."""

    name: str = Field(min_length=1)
    path: str  # a Python file, from the site's root
    estimator: str = "estimator"  # the name of a scikit-learn estimator in that file
    description: str = ""


class Config(Schema):
    title: str = "Film reviews"
    description: str = ""
    language: str = ENGLISH  # of the pages, as in "es" or "pt-BR"
    author: str = ""  # set when the reviews are the site owner's own
    notice: str = ""  # shown on every page
    sample: bool = False  # the reviews are made up, so no accuracy is quoted from them
    noun: str = "movie"
    plural: str = ""
    base_url: str = ""
    output: str = "_site"
    quotes: Annotated[Literal["excerpts", "full", "none"], ANY_CASE] = "excerpts"
    lead: Annotated[str, ANY_CASE] = DISTILLED
    methods: tuple[Annotated[str, ANY_CASE], ...] = (
        DISTILLED,
        "nb",
        "svm",
        "swn-adj",
        "swn-aac",
        PAPER,
    )
    ratings: Ratings = Ratings()
    swn: SentiWordNetWeights = SentiWordNetWeights()
    neural: NeuralModel = NeuralModel()
    datasets: tuple[OwnDataset, ...] = ()
    classifiers: tuple[OwnClassifier, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _authors_reviews_are_shown_in_full(cls, table: dict[str, Any]) -> dict[str, Any]:
        given = {key.lower(): value for key, value in table.items()}
        is_own = str(given.get("author", "")).strip()
        return table | {"quotes": "full"} if is_own and "quotes" not in given else table

    @field_validator("author")
    @classmethod
    def _trimmed(cls, name: str) -> str:
        return name.strip()

    @field_validator("language")
    @classmethod
    def _language_tag(cls, tag: str) -> str:
        from babel import Locale, UnknownLocaleError

        try:
            return str(Locale.parse(tag.strip().replace("-", "_"))).replace("_", "-")
        except (ValueError, UnknownLocaleError):
            raise ValueError('Write the code of the language, as in "es" or "pt-BR"') from None

    @field_validator("base_url")
    @classmethod
    def _web_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and (parts.scheme not in ("http", "https") or not parts.netloc):
            raise ValueError("Write the whole address, as in https://example.org/films/")
        return url and url.rstrip("/") + "/"

    @field_validator("lead", "methods")
    @classmethod
    def _known_methods(cls, ids: str | tuple[str, ...]) -> str | tuple[str, ...]:
        if not METHODS.keys() >= ({ids} if isinstance(ids, str) else set(ids)):
            raise ValueError(f"Choose from {', '.join(METHODS)}")
        return ids

    def at(self, base_url: str) -> Self:
        """Return the same settings with another base URL."""
        try:
            return self.model_copy(update={"base_url": self._web_address(base_url)})
        except ValueError as error:
            raise SiteError(Problem("", f"'{base_url}' is no base URL", str(error))) from None

    @property
    def base_path(self) -> str:
        return unquote(urlsplit(self.base_url).path) or "/"

    @property
    def nouns(self) -> str:
        return self.plural or f"{self.noun}s"

    @property
    def method_ids(self) -> tuple[str, ...]:
        """The ids of the classifiers that a build runs, starting with the site's main one."""
        return tuple(dict.fromkeys((self.lead, *self.methods)))

    @property
    def profiler(self) -> str:
        """The id of the opinion-finding model whose results the pages show first.

        This is the rule-based model if the `lead` setting names a SentiWordNet method, and
        otherwise sitegen's own trained model.
        """
        return PAPER if self.lead.startswith("swn-") else DISTILLED
