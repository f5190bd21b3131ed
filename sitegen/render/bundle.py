"""A bundle is a group of output files that are rendered together, such as a movie's pages."""

from collections.abc import Callable
from typing import Generic, Self, TypeVar

from msgspec import Struct

from sitegen.support.digests import key_of

T = TypeVar("T")
Files = dict[str, bytes]  # by POSIX path in the output


class Stored(Generic[T]):
    """A large value, such as a movie's reviews, that is loaded only when a page needs it."""

    def __init__(self, key: str, size: int, load: Callable[[], T]) -> None:
        self.key = key  # It changes whenever the value does.
        self.size = size
        self.load = load


class Bundle(Struct, frozen=True, eq=False):
    """A group of output files, and the function that renders them together.

    A build renders them again only when `arguments` change. The preview server must be able to tell
    which group a file belongs to without rendering anything. So each file must be at `path`, or be
    listed in `others`, or be under `folder`, or be in the same folder as `path` if that is an
    index.html.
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
        """Make a `Bundle` for the files that `function(*arguments)` returns, without calling it.

        The function's result must depend only on its arguments. They are hashed, so each must be
        plain data, a msgspec `Struct`, the `Theme` or a `Stored` value.
        """
        size = sum(argument.size for argument in arguments if isinstance(argument, Stored))
        return cls(source, function, arguments, path, optional, size, others, folder)

    @property
    def key(self) -> str:
        """A hash of the rendering function's arguments.

        The output files are rendered again only when this hash changes.
        """
        return key_of(self.source, self.arguments)

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.path, *self.others) if self.path else self.others

    def render(self) -> Files:
        return self.function(*self.arguments)
