"""Opens photo files the way a picture viewer shows them."""

import struct
import warnings
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, UnidentifiedImageError
from PIL import Image as Pillow

from vision.pixels import Image

MOST_PIXELS = 120_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "HEIF", "TIFF", "GIF")
SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".heic", ".heif", ".hif"}
SUFFIXES |= {".tif", ".tiff", ".gif"}
_TOO_BIG = f"The picture has more than {MOST_PIXELS // 1_000_000} megapixels."
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
_UPRIGHT = {  # by EXIF orientation
    2: Pillow.Transpose.FLIP_LEFT_RIGHT,
    3: Pillow.Transpose.ROTATE_180,
    4: Pillow.Transpose.FLIP_TOP_BOTTOM,
    5: Pillow.Transpose.TRANSPOSE,
    6: Pillow.Transpose.ROTATE_270,
    7: Pillow.Transpose.TRANSVERSE,
    8: Pillow.Transpose.ROTATE_90,
}

pillow_heif.register_heif_opener()


class PhotoError(Exception):
    """Says in one sentence why a file gave no picture."""


def load_photo(path: Path) -> Image:
    """Goes by the content, not the name, and turns the picture upright."""
    try:
        if path.exists() and not path.is_file():
            raise PhotoError("That is neither a file nor a folder with photos in it.")
        if path.stat().st_size == 0:
            raise PhotoError("The file is empty.")
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # odd metadata is no reason to print anything
            with Pillow.open(file, formats=FORMATS) as photo:
                if photo.width * photo.height > MOST_PIXELS:
                    raise PhotoError(_TOO_BIG)
                photo.load()
                return _as_bgr(_upright(photo))
    except Pillow.DecompressionBombError:
        raise PhotoError(_TOO_BIG) from None
    except UnidentifiedImageError:
        raise PhotoError(
            "The file is not a JPEG, PNG, WebP, BMP, HEIC, TIFF or GIF picture."
        ) from None
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.strerror:
            raise PhotoError(f"The file cannot be opened: {error.strerror.lower()}.") from None
        raise PhotoError("The picture is damaged or cut short.") from None


def _upright(photo: Pillow.Image) -> Pillow.Image:
    """Pillow's own way also rewrites the metadata, and fails on any faulty tag."""
    try:
        turn = _UPRIGHT.get(photo.getexif().get(ExifTags.Base.Orientation, 1))
    except _DAMAGE:
        return photo
    if turn is None:
        return photo
    turned = photo.transpose(turn)
    photo.close()  # a large photo is held in memory only once
    return turned


def _as_bgr(photo: Pillow.Image) -> Image:
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        deep = np.asarray(photo).astype(np.float32)
        return cv2.cvtColor(cv2.convertScaleAbs(deep, alpha=1 / 257), cv2.COLOR_GRAY2BGR)
    if photo.has_transparency_data:
        paper = Pillow.new("RGBA", photo.size, "white")
        photo = Pillow.alpha_composite(paper, photo.convert("RGBA"))
    rgb = photo if photo.mode == "RGB" else photo.convert("RGB")
    return cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR)
