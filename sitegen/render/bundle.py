"""A bundle is a group of output files that are rendered together, such as a movie's pages."""

from collections.abc import Callable
from typing import Generic, Self, TypeVar

from msgspec import Struct

from sitegen.support.digests import key_of

T = TypeVar("T")
Files = dict[str, bytes]  # by POSIX path in the output


class Stored(Generic[T]):
    """A large argument of a bundle, such as a profile. It is loaded only to render the bundle."""

    def __init__(self, key: str, size: int, load: Callable[[], T]) -> None:
        self.key = key  # It changes whenever the value does.
        self.size = size
        self.load = load


class Bundle(Struct, frozen=True, eq=False):
    """Files that are rendered together, and rendered again only when `arguments` change.

    The preview must find a file's bundle without rendering it. So each file is `path`, or is listed
    in `others`, or is under `folder`, or is in the same folder as `path` if that is an index.html.
    """

    source: str  # unique; names the files in messages
    function: Callable[..., Files]
    arguments: tuple[object, ...]
    path: str = ""  # of its main file; an index.html goes into the sitemap
    optional: bool = False  # It is left out if the curator has a file at that path.
    size: int = 0  # bytes that it loads; a bundle with a size may be rendered by a worker
    others: tuple[str, ...] = ()  # the paths of its other files
    folder: str = ""  # holds its files whose names are unknown until it is rendered; ends in "/"

    @classmethod
    def of(
        cls,
        source: str,
        function: Callable[..., Files],
        *arguments: object,
        path: str = "",
        optional: bool = False,
        others: tuple[str, ...] = (),
        folder: str = "",
    ) -> Self:
        """Declare the files that `function(*arguments)` returns. It must depend on nothing else.

        An argument is plain data, a record, the theme or a `Stored`.
        """
        size = sum(argument.size for argument in arguments if isinstance(argument, Stored))
        return cls(source, function, arguments, path, optional, size, others, folder)

    @property
    def key(self) -> str:
        """A digest that changes whenever the rendered files may."""
        return key_of(self.source, self.arguments)

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.path, *self.others) if self.path else self.others

    def render(self) -> Files:
        return self.function(*self.arguments)
