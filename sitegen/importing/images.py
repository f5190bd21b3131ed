"""The images that a post shows, so that they come along with it."""

import hashlib
import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, urljoin

from sitegen.errors import Problem, Report
from sitegen.importing.incoming import Source
from sitegen.sources.blogs import top_of_blog
from sitegen.sources.collection import Collection
from sitegen.sources.dialects import tidy
from sitegen.sources.files import IMAGES, is_ignored, read_bytes, suffix
from sitegen.sources.markup import linked_addresses, replace_addresses

IMAGE_PREFIX = "review-image-"
_IMAGE_FOLDERS = ("", "static", "assets", "public", "content", "attachments", "Attachments")


def with_images(post: Source, collection: Collection, given: Path, report: Report) -> Source:
    """Name each image after its content. One that is not found is left to the post's own site."""
    record, url = post.record, post.record.fields.get("url", "")
    markdown = tidy(record.fields["text"])
    images, addresses = {}, {}
    for address in linked_addresses(markdown):
        path = unquote(re.split("[?#]", address)[0])
        if suffix(path) not in IMAGES or re.match(r"[\w+.-]+:|//", path):
            continue
        if data := _in_collection(path, record.path, collection) or _in_blog(path, given):
            name = f"{IMAGE_PREFIX}{hashlib.sha256(data).hexdigest()[:12]}{suffix(path)}"
            images[name], addresses[address] = data, name
        elif re.match(r"https?://[\w.-]+(:\d+)?(/|$)", url):
            addresses[address] = urljoin(url, address)
        else:
            fix = "Import the folder that holds both the post and its images"
            report.warnings.append(Problem(record.place, f"the image {path} was not found", fix))
    fields = record.fields | {"text": replace_addresses(markdown, addresses)}
    return (
        post._replace(record=record._replace(fields=fields), images=images) if addresses else post
    )


def _in_collection(path: str, post: str, collection: Collection) -> bytes | None:
    """Look beside the post, and then anywhere, as Obsidian does."""
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(post), path))
    ending = "/" + path.lstrip("/")
    found = [beside] if beside in collection.files else []
    found = found or [file for file in collection.files if file.endswith(ending)]
    return collection.files[found[0]]() if len(found) == 1 else None


def _in_blog(path: str, source: Path) -> bytes | None:
    """Look in the blog that holds the source. The post may be a stranger's, so look no further."""
    home = source.resolve() if source.is_dir() else source.resolve().parent
    top, _ = top_of_blog(home) or (home, "")
    for folder in (home, *(top / name for name in _IMAGE_FOLDERS)):
        try:
            file = (folder / path.lstrip("/")).resolve()
            is_shown = not any(map(is_ignored, file.relative_to(top).parts))
            if is_shown and suffix(file.name) in IMAGES and file.is_file():
                return read_bytes(file, file.as_posix())
        except (ValueError, OSError):  # it lies outside, or its name cannot be a file's
            continue
    return None
