"""The unit of rendering, and of skipping it."""

from collections.abc import Callable
from typing import Generic, Self, TypeVar

from msgspec import Struct

T = TypeVar("T")
Files = dict[str, bytes]  # by POSIX path in the output


class Stored(Generic[T]):
    """Something large that is loaded only if a bundle that takes it has to be rendered."""

    def __init__(self, key: str, size: int, load: Callable[[], T]) -> None:
        self.key = key  # It changes whenever the value does.
        self.size = size
        self.load = load


class Bundle(Struct, frozen=True, eq=False):
    """Files that are made together, and made again only when `arguments` change."""

    source: str  # unique; names the files in messages
    function: Callable[..., Files]
    arguments: tuple[object, ...]
    path: str = ""  # of its main file; an index.html goes into the sitemap
    optional: bool = False  # It gives way to a curator's own file at that path.
    size: int = 0  # bytes that it loads; a bundle with a size may be rendered by a worker
    others: tuple[str, ...] = ()  # further pages that it makes, for the sitemap
    download: bool = False  # A preview may put off making it until it is asked for.

    @classmethod
    def of(
        cls,
        source: str,
        function: Callable[..., Files],
        *arguments: object,
        path: str = "",
        optional: bool = False,
        others: tuple[str, ...] = (),
        download: bool = False,
    ) -> Self:
        """The files of `function(*arguments)`, which must depend on nothing else.

        An argument is plain data, a record, the theme or a `Stored`.
        """
        size = sum([argument.size for argument in arguments if isinstance(argument, Stored)])
        return cls(source, function, arguments, path, optional, size, others, download)

    def render(self) -> Files:
        return self.function(*self.arguments)
