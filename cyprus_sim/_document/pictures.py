"""Figures and image files as small images, the same bytes each time."""

import io
import re
import warnings
from pathlib import Path
from typing import Any

import matplotlib as mpl
import PIL.Image
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._document.blocks import Image, Picture
from cyprus_sim._document.plain_text import file_stem, one_line

MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
MISSING_GLYPH = r"Glyph \d+ .*missing from|Matplotlib currently does not"  # the starts of its warnings

_LARGEST_FILE = 20 * 10**6
_SMALL_SVG = 50_000  # bytes; a larger one gives way to a smaller PNG
_CSS_DPI, _PNG_DPI = 96, 144
_MARGIN = 0.06  # inches
_FONTS = re.compile(r"'DejaVu Sans', [^;\"]*sans-serif")
_ID = re.compile(r'(?<=id=")[a-zA-Z]\w*[0-9a-f]{10}(?=")')


def describe(figure: Figure) -> tuple[str, str]:
    """A figure's file name and alternative text: from its label, its title, or the labels of its axes."""
    panels = [ax for ax in figure.axes if ax.get_label() != "<colorbar>"]
    titles = [ax.get_title(side) for ax in panels for side in ("left", "center", "right")]
    title = (figure.get_suptitle() or "; ".join(filter(None, titles))).replace("\n", "; ")
    labels = [" by ".join(filter(None, (ax.get_ylabel(), ax.get_xlabel()))) for ax in panels]
    axes = "; ".join(dict.fromkeys(filter(None, labels)))
    description = ": ".join(filter(None, (title, axes))) or str(figure.get_label()) or "A figure"
    name = file_stem(str(figure.get_label() or title or axes), "figure")
    return name, one_line(description.replace(r"\$", "$"))


def of_file(path: Path, description: str = "") -> Picture:
    name = file_name(path)
    suffix = path.suffix.lower()
    try:
        if suffix not in MEDIA_TYPES:
            raise InputError(f"{name} is not an image that a page can show; save it as PNG, JPEG or SVG")
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError(f"{name} is over the limit of {_LARGEST_FILE // 10**6} MB; scale it down")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the image {name}: {error.strerror}; check the path") from None
    if not _is_image(content, suffix):
        raise InputError(f"{name} is damaged, or is no image; save it again as PNG, JPEG or SVG")
    description = one_line(description or re.sub(r"[-_]+", " ", path.stem))
    return Picture(file_stem(path.stem, "image"), description, Image(suffix, content), source=path)


def drawn(figure: Figure, part: Bbox | None = None) -> Image:
    """An SVG whose text is text, so that the reader's fonts show any script; for a dense figure, a PNG.

    `part` is in inches. Without it, the figure is drawn once more to find where it ends.
    """
    box = "tight" if part is None else part.padded(_MARGIN)
    svg = _tidied(_saved(figure, box, "svg", dict.fromkeys(["Date", "Creator", "Format", "Type"])).decode())
    points = re.search(r'<svg [^>]*?width="([\d.]+)pt"', svg)
    image = Image(".svg", svg.encode(), round(float(points[1]) * _CSS_DPI / 72) if points else None)
    if len(image.content) <= _SMALL_SVG:
        return image
    png = io.BytesIO()
    with PIL.Image.open(io.BytesIO(_saved(figure, box, "png", {}))) as pixels:
        pixels.convert("RGB").quantize(dither=PIL.Image.Dither.NONE).save(png, "png", optimize=True)
    return Image(".png", png.getvalue(), image.width) if png.tell() < len(image.content) else image


def _saved(figure: Figure, box: Bbox | str, kind: str, metadata: dict[str, None]) -> bytes:
    """Drawing lays the axes out from where they stand, so they are put back for the next time."""
    places = [(ax, ax.get_position(original=True).frozen(), ax.get_in_layout()) for ax in figure.axes]
    file = io.BytesIO()
    settings: Any = {"svg.fonttype": "none", "svg.hashsalt": "cyprus", "svg.image_inline": True}
    with mpl.rc_context(settings), warnings.catch_warnings():
        if kind == "svg":
            warnings.filterwarnings("ignore", MISSING_GLYPH)
        figure.savefig(file, format=kind, dpi=_PNG_DPI, metadata=metadata, bbox_inches=box, transparent=False)
    for ax, place, in_layout in places:
        ax.set_position(place)
        ax.set_in_layout(in_layout)
    return file.getvalue()


def _tidied(svg: str) -> str:
    """The SVG with short ids, two decimals and no indents, and without what XML does not allow."""
    svg = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", "?", svg[svg.index("<svg") :])
    for number, name in enumerate(_ID.findall(svg)):
        svg = svg.replace(name, f"i{number}")

    def shorter(match: re.Match[str]) -> str:
        return " ".join(re.sub(r"(\.\d\d)\d+(?![\de])", r"\1", match[0]).split())

    def tag(match: re.Match[str]) -> str:
        plain = _FONTS.sub("'DejaVu Sans', Verdana, sans-serif", match[0])
        plain = re.sub(r'^<g id="[a-z\dA-Z_.]+_\d+"', "<g", plain)
        return re.sub(r'(?<= )(?:d|x|y)="[^"]*"', shorter, plain)

    return re.sub(r">\n +<", ">\n<", re.sub(r"<[^>]+>", tag, svg))


def _is_image(content: bytes, suffix: str) -> bool:
    if suffix == ".svg":
        return b"<svg" in content
    try:
        with PIL.Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            image.verify()
    except (OSError, ValueError, SyntaxError, PIL.Image.DecompressionBombError):
        return False
    return True
