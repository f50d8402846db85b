"""Which installed font spells each character. Without one, an export is refused, never boxed."""

import atexit
import hashlib
import logging
import shutil
import tempfile
import threading
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from core import formatting
from core.errors import UserError
from core.export.truetype import FontFile, copy_glyphs, is_plain_truetype, postscript_name
from core.i18n import tr

# The first of each list comes with matplotlib, so every computer has it.
SANS_FAMILIES = ("DejaVu Sans", "Arial", "Helvetica", "Calibri", "Liberation Sans", "Nimbus Sans")
SERIF_FAMILIES = (
    *("STIXGeneral", "DejaVu Serif", "Times New Roman", "Cambria", "Georgia"),
    *("Liberation Serif", "Nimbus Roman"),
)
CHINESE_FAMILIES = (
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC"),
    *("Hiragino Sans GB", "Heiti SC", "SimHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei"),
    *("Noto Sans CJK JP", "Droid Sans Fallback", "Arial Unicode MS", "SimSun"),
)
_CHINESE_SERIF_FAMILIES = ("Noto Serif CJK SC", "Source Han Serif SC", "SimSun", "Songti SC")
_COPY_PREFIX = "SlopeLab copy "
# These draw a box for every character, or mathematics in the place of letters.
_MISLEADING = ("Last Resort", "LastResort", ".", "cm", "STIXNonUnicode", "STIXSize", _COPY_PREFIX)

ONE_AT_A_TIME = threading.RLock()  # matplotlib's settings and every font cache are global.

# It warns of each font that has no weight of exactly 400, which is no news to a user.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


def typefaces() -> list[str]:
    """Those on offer that are installed."""
    with ONE_AT_A_TIME:
        return [family for family in (*SANS_FAMILIES, *SERIF_FAMILIES) if family in _installed()]


def printable(text: str) -> str:
    """`text` on one line, without the characters that have no shape."""
    spaced = " ".join(text.splitlines()).replace("\t", " ")
    return "".join(c for c in spaced if _has_shape(c))


def _has_shape(character: str) -> bool:
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs") and not is_variation_selector


def families(texts: Iterable[str], typeface: str) -> list[str]:
    """The installed families that spell `texts`, best first."""
    used = {_family_of(character, typeface) for character in _characters(texts)}
    return [family for family in _preferred(typeface) if family in used]


def require_fonts(texts: Iterable[str], typeface: str) -> None:
    for text in texts:
        if _unspellable(text, typeface):
            _look_for_new_fonts()
        if missing := _unspellable(text, typeface):
            raise UserError(_refusal(text, missing))


def drawing_families(texts: list[str], typeface: str) -> list[str]:
    """As `families`, but with a plain TrueType copy in the place of any other kind of font."""
    characters = _characters(texts)
    found = []
    for family in families(texts, typeface):
        file = _file_of(family)
        if is_plain_truetype(file):
            found.append(family)
        else:
            own = "".join(sorted(c for c in characters if _family_of(c, typeface) == family))
            found.append(_registered_copy(file, own))
    return found


def one_font_for(texts: Iterable[str], name: str, weight: int) -> bytes:
    """A single TrueType font that spells all of `texts`, which `require_fonts` has passed."""
    sources = {}
    for character in _characters(texts):
        family = _family_of(character, SANS_FAMILIES[0]) or ""
        file = _file_of(family, weight)
        sources[character] = file if ord(character) in _codes(file) else _file_of(family)
    return copy_glyphs(name, name, sources)


def _characters(texts: Iterable[str]) -> set[str]:
    return set("".join(texts)) | set(" lp")  # matplotlib measures a line's height by "lp".


def _unspellable(text: str, typeface: str) -> list[str]:
    return [character for character in text if _family_of(character, typeface) is None]


def _refusal(text: str, missing: list[str]) -> str:
    if unicodedata.name(missing[0], "").startswith("CJK") and not _family_of("中", ""):
        return tr(
            "No Chinese font is installed, so the export would show boxes. Install one, such "
            "as Noto Sans CJK (fonts-noto-cjk), and export again."
        )
    return tr(
        "No installed font has the character {character} in {text}, so the export would show a "
        "box. Install a font for it, such as a Noto font, or change that text.",
        character=f"U+{ord(missing[0]):04X} {unicodedata.name(missing[0], '')}".strip(),
        text=formatting.quoted(text),
    )


@cache
def _installed() -> list[str]:
    from matplotlib.font_manager import fontManager

    usable = (font for font in fontManager.ttflist if Path(font.fname).is_file())
    return sorted({font.name for font in usable if not font.name.startswith(_MISLEADING)})


def _look_for_new_fonts() -> None:
    """matplotlib lists the fonts once, and never notices one that is installed later."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError, NotImplementedError):
            fontManager.addfont(path)
    forget_fonts()


def forget_fonts() -> None:
    for cached in (_installed, _preferred, _family_of, _file_of):
        cached.cache_clear()


@cache
def _preferred(typeface: str) -> list[str]:
    """Every installed family, in the order to try them. A missing typeface gets one of its kind."""
    serif = (SERIF_FAMILIES[0], *_CHINESE_SERIF_FAMILIES) if typeface in SERIF_FAMILIES else ()
    wanted = (typeface, *serif, SANS_FAMILIES[0], *CHINESE_FAMILIES, *_installed())
    return [family for family in dict.fromkeys(wanted) if family in _installed()]


@cache
def _family_of(character: str, typeface: str) -> str | None:
    code = ord(character)
    return next((one for one in _preferred(typeface) if code in _codes(_file_of(one))), None)


@cache
def _file_of(family: str, weight: int = 400) -> FontFile:
    from matplotlib.font_manager import FontProperties, findfont

    found = findfont(FontProperties(family=[family], weight=weight))
    return FontFile(found.path, found.face_index, weight)


@cache
def _codes(file: FontFile) -> np.ndarray:
    from matplotlib.ft2font import FT2Font

    return np.fromiter(FT2Font(file.path, face_index=file.index).get_charmap(), np.int64)


@cache
def _copies_folder() -> str:
    """matplotlib takes a font only as a file. The folder goes when the program ends."""
    folder = tempfile.mkdtemp(prefix="slopelab-fonts-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@cache
def _registered_copy(file: FontFile, characters: str) -> str:
    from matplotlib.font_manager import fontManager

    tag = hashlib.sha256(repr((file, characters)).encode()).hexdigest()[:16]
    family, path = _COPY_PREFIX + tag, Path(_copies_folder(), f"{tag}.ttf")
    path.write_bytes(copy_glyphs(family, postscript_name(file), dict.fromkeys(characters, file)))
    fontManager.addfont(path)
    return family
