"""Prepare images for publishing: remove their metadata, and make smaller copies of posters.

An image that cannot be read is refused, since it may hold metadata that we cannot remove.
"""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING

from sitegen.errors import Problem, SiteError
from sitegen.render import gif, videos
from sitegen.support.images import SUFFIXES_WITH_METADATA

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 65_000_000  # of an image that we decode, with all its frames

_NEEDED_TO_DRAW = {"icc_profile", "transparency", "duration", "loop", "background"}
# Pillow's names for facts about the encoding. Anything else in an image counts as metadata.
_HARMLESS = _NEEDED_TO_DRAW | {
    *("jfif", "jfif_version", "jfif_unit", "jfif_density", "adobe", "adobe_transform", "dpi"),
    *("progressive", "progression", "gamma", "chromaticity", "srgb", "aspect", "interlace"),
    *("bbox", "blend", "disposal", "default_image", "timestamp"),
}
_HARMLESS_JPEG_SEGMENTS = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")
_LAST_BYTES = {"JPEG": b"\xff\xd9", "PNG": b"IEND\xaeB`\x82"}
_QUALITY = 90
_RESIZED_QUALITY = 82


def without_metadata(data: bytes, source: str) -> bytes:
    """Remove the EXIF, XMP and other metadata of an image or a video. Leave other files alone."""
    if source.lower().endswith(videos.SUFFIXES):
        return videos.without_metadata_boxes(data)
    if not data or not source.lower().endswith(SUFFIXES_WITH_METADATA):
        return data
    with _opened(data, source) as image:
        if data.startswith(gif.SIGNATURES):
            return gif.frames_only(data)
        _check_size(image, getattr(image, "n_frames", 1) if image.format != "MPO" else 1, source)
        return _saved_afresh(image) if _has_metadata(image, data) else data


def resized(data: bytes, source: str, widths: Sequence[int]) -> list[bytes]:
    """Make a JPEG copy of an image at each width, with no metadata. No image is enlarged.

    `widths` must have the widest first.
    """
    with _opened(data, source) as original:
        original.draft(None, (widths[0], widths[0]))  # A JPEG then decodes at a smaller scale.
        _check_size(original, 1, source)
        image = _upright(original)

    # A colour profile is valid only for the kind of pixels that it came with.
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA", "P") else None
    image = _opaque(image)
    copies = []
    for width in widths:
        image.thumbnail((width, 2 * width))
        image.save(saved := BytesIO(), "JPEG", quality=_RESIZED_QUALITY, icc_profile=profile)
        copies.append(saved.getvalue())
    return copies


@contextmanager
def _opened(data: bytes, source: str) -> Iterator["Image"]:
    """Open an image, and turn any failure to read it into an error that names the file."""
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(BytesIO(data)) as image,
        ):
            yield image
    except Image.DecompressionBombError:
        raise _too_large(source) from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = "this image cannot be read, so its metadata cannot be removed"
        raise SiteError(Problem(source, cause, "Save it again as JPEG or PNG")) from error


def _check_size(image: "Image", frames: int, source: str) -> None:
    if image.width * image.height * frames > MAX_PIXELS:
        raise _too_large(source)


def _too_large(source: str) -> SiteError:
    cause = f"this image has more than the limit of {MAX_PIXELS // 10**6} million pixels"
    return SiteError(Problem(source, cause, "Make it smaller, or give it fewer frames"))


def _has_metadata(image: "Image", data: bytes) -> bool:
    """Say whether an image file holds anything besides its pixels and how to draw them."""
    if image.format == "PNG":
        image.load()  # Its metadata may come after its pixels.
    segments = (content for _, content in getattr(image, "applist", ()))
    return bool(
        image.getexif()
        or image.info.keys() - _HARMLESS
        or getattr(image, "text", None)
        or getattr(image, "private_chunks", None)
        or not all(segment.startswith(_HARMLESS_JPEG_SEGMENTS) for segment in segments)
        or not data.endswith(_LAST_BYTES.get(image.format or "", b""))
    )


def _opaque(image: "Image") -> "Image":
    """Convert an image to RGB, with white behind whatever was transparent."""
    from PIL import Image

    if image.mode == "I;16":  # Conversion would clip 16 bits to white.
        image = image.point(lambda value: value / 256)
    if image.has_transparency_data:
        transparent, image = image.convert("RGBA"), Image.new("RGB", image.size, "white")
        image.paste(transparent, mask=transparent)
        return image
    return image.convert("RGB")


def _saved_afresh(image: "Image") -> bytes:
    """Save an image again in the same format, with only what is needed to draw it."""
    from PIL import ImageSequence

    # A phone's JPEG may hold further pictures, such as a depth map. They are not frames.
    kind = "JPEG" if image.format == "MPO" else image.format
    frames = [_upright(image)] if kind == "JPEG" else ImageSequence.all_frames(image, _upright)
    options = frames[0].info | ({} if kind == "TIFF" else {"quality": _QUALITY})
    if len(frames) > 1:
        durations = [frame.info.get("duration", 0) for frame in frames]
        options |= {"save_all": True, "append_images": frames[1:], "duration": durations}
    saved = BytesIO()
    frames[0].save(saved, kind, **{str(name): value for name, value in options.items()})
    return saved.getvalue()


def _upright(frame: "Image") -> "Image":
    """Turn an image the way up that its EXIF data says, and remove all its metadata."""
    from PIL import ImageOps

    turned = ImageOps.exif_transpose(frame)
    turned.info = {name: value for name, value in turned.info.items() if name in _NEEDED_TO_DRAW}
    return turned
