"""Fonts that can spell Chinese."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from core.errors import UserError
from core.i18n import tr

_CHINESE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
CHINESE_FAMILIES = (
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC"),
    *("Hiragino Sans GB", "Heiti SC", "SimHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei"),
    *("Noto Sans CJK JP", "Droid Sans Fallback", "Arial Unicode MS", "SimSun"),
)


@cache
def chinese_family() -> str | None:
    from matplotlib import font_manager

    manager = font_manager.fontManager
    if not any(font.name in CHINESE_FAMILIES for font in manager.ttflist):
        # matplotlib lists the fonts once, and never notices one that is installed later.
        for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
            with suppress(OSError, RuntimeError):
                manager.addfont(path)
    installed = {font.name for font in manager.ttflist}
    return next((family for family in CHINESE_FAMILIES if family in installed), None)


def families(texts: Iterable[str]) -> list[str]:
    """The font families that can spell `texts`. Raises rather than let boxes be exported."""
    if not any(_CHINESE.search(text) for text in texts):
        return ["DejaVu Sans"]
    if (family := chinese_family()) is None:
        chinese_family.cache_clear()
        raise UserError(
            tr(
                "No Chinese font is installed, so the figure would show boxes. Install one, such "
                "as Noto Sans CJK (fonts-noto-cjk), and export again."
            )
        )
    return ["DejaVu Sans", family]
