"""Find the images that a post shows, so that import can copy them with it."""

import hashlib
import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, urljoin

from sitegen.errors import Problem, Report
from sitegen.importing.incoming import ImportRecord
from sitegen.sources.collection import Collection
from sitegen.sources.dialects import tidy
from sitegen.sources.files import is_ignored, read_bytes, suffix
from sitegen.sources.markup import linked_addresses, replace_addresses
from sitegen.support.images import IMAGE_SUFFIXES

IMAGE_PREFIX = "review-image-"
_IMAGE_FOLDERS = ("", "static", "assets", "public", "content", "attachments", "Attachments")


def with_images(
    post: ImportRecord, collection: Collection, given: Path, report: Report
) -> ImportRecord:
    """Attach the post's images, each named by a hash of its content, and update its links.

    An image that is not found is linked on the post's original site, if the post has a URL.
    """
    record, url = post.record, post.record.fields.get("url", "")
    markdown = tidy(record.fields["text"])
    images, addresses = {}, {}
    for address in linked_addresses(markdown):
        path = unquote(re.split("[?#]", address)[0])
        if suffix(path) not in IMAGE_SUFFIXES or re.match(r"[\w+.-]+:|//", path):
            continue
        data = _in_collection(path, record.path, collection) or _on_disk(path, given, collection)
        if data:
            name = f"{IMAGE_PREFIX}{hashlib.sha256(data).hexdigest()[:12]}{suffix(path)}"
            images[name], addresses[address] = data, name
        elif re.match(r"https?://[\w.-]+(:\d+)?(/|$)", url):
            addresses[address] = urljoin(url, address)
        else:
            fix = "Import the folder that holds both the post and its images"
            report.warnings.append(Problem(record.place, f"the image {path} was not found", fix))
    if not addresses:
        return post
    fields = record.fields | {"text": replace_addresses(markdown, addresses)}
    return post._replace(record=record._replace(fields=fields), images=images)


def _in_collection(path: str, post: str, collection: Collection) -> bytes | None:
    """Find a post's image among the imported files: beside the post, or else by its name."""
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(post), path))
    found = [beside] if beside in collection.files else collection.paths_ending(path)
    return collection.files[found[0]]() if len(found) == 1 else None


def _on_disk(path: str, source: Path, collection: Collection) -> bytes | None:
    """Find an image beside the imported file, or elsewhere in the blog that holds it.

    The post may be someone else's, so a path that leads outside the blog is not followed.
    """
    source = source.resolve()
    home = source if source.is_dir() else source.parent
    top = home
    if blog := next((blog for blog in collection.blogs if blog.prefix == collection.name), None):
        top = source.parents[blog.below.count("/")] if blog.below else home
    for folder in (home, *(top / name for name in _IMAGE_FOLDERS)):
        try:
            file = (folder / path.lstrip("/")).resolve()
            is_shown = not any(map(is_ignored, file.relative_to(top).parts))
            if is_shown and suffix(file.name) in IMAGE_SUFFIXES and file.is_file():
                return read_bytes(file, file.as_posix())
        except (ValueError, OSError):  # It lies outside, or no file can have such a name.
            continue
    return None
