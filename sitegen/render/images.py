"""Images as they are published: without what the camera or the editor noted in them."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from sitegen.errors import Problem, SiteError

if TYPE_CHECKING:
    from PIL.Image import Image

_SUFFIXES = {
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".apng", ".webp", ".avif", ".gif"),
    *(".tif", ".tiff", ".heic", ".heif"),
}
_METADATA = {"exif", "xmp", "comment", "photoshop", "mp"}
_NEEDED_TO_DRAW = {"icc_profile", "transparency", "duration", "loop", "background"}
_QUALITY = 90
_RESIZED_QUALITY = 82


def without_metadata(data: bytes, source: str) -> bytes:
    """Remove an image's EXIF, XMP and comments. Any other file comes back as it is."""
    if PurePosixPath(source).suffix.lower() not in _SUFFIXES:
        return data
    from PIL import Image

    try:
        with Image.open(BytesIO(data)) as image:
            noted = image.getexif() or _METADATA & image.info.keys() or getattr(image, "text", None)
            return _saved_afresh(image) if noted else data
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        if b"exif" not in data.lower():
            return data
        cause = "this image cannot be read, so its EXIF data cannot be removed"
        raise SiteError(Problem(source, cause, "Save it again as JPEG or PNG")) from error


def resized(data: bytes, source: str, widths: Sequence[int]) -> list[bytes]:
    """Make JPEG copies with no metadata, from the widest down. No image is enlarged."""
    from PIL import Image

    try:
        with Image.open(BytesIO(data)) as original:
            original.draft(None, (widths[0], widths[0]))  # A JPEG then decodes at a smaller scale.
            image = _upright(original)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        # A browser goes by the bytes and not the name, and may read what Pillow cannot.
        return [without_metadata(data, source)] * len(widths)

    # A colour profile fits only the kind of pixels that it came with.
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA", "P") else None
    image = _opaque(image)
    copies = []
    for width in widths:
        image.thumbnail((width, 2 * width))
        image.save(saved := BytesIO(), "JPEG", quality=_RESIZED_QUALITY, icc_profile=profile)
        copies.append(saved.getvalue())
    return copies


def _opaque(image: "Image") -> "Image":
    """Convert to RGB, with white behind whatever was transparent."""
    from PIL import Image

    if image.mode == "I;16":  # Conversion would clip 16 bits to white.
        image = image.point(lambda value: value / 256)
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA"))
    return image.convert("RGB")


def _saved_afresh(image: "Image") -> bytes:
    from PIL import ImageSequence

    # A phone's JPEG may hold further pictures, such as a depth map, that are no animation.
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
    """Turn the pixels as the EXIF data said to, since that is about to go."""
    from PIL import ImageOps

    turned = ImageOps.exif_transpose(frame)
    turned.info = {name: value for name, value in turned.info.items() if name in _NEEDED_TO_DRAW}
    return turned
