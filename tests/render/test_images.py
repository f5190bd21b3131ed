from io import BytesIO

import pytest
from PIL import ExifTags, Image

from sitegen.build import build
from sitegen.errors import SiteError
from sitegen.render.images import resized, without_metadata


def photo(kind, frames=1):
    """A picture 8 by 4 from a camera that was held on its side, and that names its owner."""
    exif, data = Image.Exif(), BytesIO()
    exif.update({ExifTags.Base.Artist: "Private Person", ExifTags.Base.Orientation: 6})
    first, *others = (Image.new("RGB", (8, 4), (100 * n, 0, 0)) for n in range(frames))
    more = {"save_all": True, "append_images": others} if others else {}
    first.save(data, kind, exif=exif.tobytes(), **more)
    assert b"Private Person" in data.getvalue()
    return data.getvalue()


@pytest.mark.parametrize(
    ("kind", "frames"), [("JPEG", 1), ("PNG", 1), ("WEBP", 1), ("TIFF", 1), ("WEBP", 2)]
)
def test_an_image_loses_its_exif_and_stays_upright(kind, frames):
    data = without_metadata(photo(kind, frames), f"a.{kind}")
    image = Image.open(BytesIO(data))
    assert b"Private Person" not in data
    assert (image.format, image.size, getattr(image, "n_frames", 1)) == (kind, (4, 8), frames)


def test_a_clean_image_is_not_compressed_again():
    Image.effect_noise((32, 32), 50).save(data := BytesIO(), "JPEG", quality=40)
    assert without_metadata(data.getvalue(), "a.jpg") == data.getvalue()


def test_a_broken_image_with_exif_is_refused():
    with pytest.raises(SiteError, match=r"a\.jpg: this image cannot be read"):
        without_metadata(photo("JPEG")[:120], "a.jpg")


def test_no_published_image_has_exif(small_site, snapshot):
    places = ("reviews/orchard/p.jpg", "content/still.jpg", "templates/static/logo.jpg")
    site = small_site().write(dict.fromkeys(places, photo("JPEG")))
    site.write({"reviews/orchard/movie.toml": 'poster = "p.jpg"', "content/a.md": "![](still.jpg)"})
    images = [data for path, data in snapshot(build(site.root).output).items() if ".jpg" in path]
    assert [b"Private Person" in data for data in images] == [False] * 4


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "seen"),
    [
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0)),
        ("PNG", "RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("PNG", "I;16", 32768, (128, 128, 128)),
        ("GIF", "RGB", (0, 0, 255), (0, 0, 255)),
        ("WEBP", "RGB", (0, 255, 0), (0, 255, 0)),
    ],
)
def test_a_poster_of_any_kind_becomes_small_jpegs(kind, mode, colour, seen):
    Image.new(mode, (1400, 2100), colour).save(data := BytesIO(), kind)
    copies = [Image.open(BytesIO(copy)) for copy in resized(data.getvalue(), "p", (600, 320))]
    assert [(c.format, c.size) for c in copies] == [("JPEG", (600, 900)), ("JPEG", (320, 480))]
    assert copies[1].getpixel((9, 9)) == pytest.approx(seen, abs=4)


def test_a_small_poster_is_turned_upright_and_not_enlarged():
    [copy] = resized(photo("JPEG"), "p.jpg", [600])
    assert Image.open(BytesIO(copy)).size == (4, 8)
