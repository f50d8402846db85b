"""Colours by role. The runs' colours build on Okabe and Ito's colour-blind-safe palette."""

_RUNS = ("#E69F00", "#009E73", "#CC79A7", "#8468C9", "#D55E00", "#56B4E9", "#8C7B00")
RUN_COLOURS = len(_RUNS) + 1  # The first is each theme's accent.
_BY_RUN = {f"run{index}": colour for index, colour in enumerate(_RUNS, 1)}

# Neighbours differ in lightness too, so that groups stay apart in greyscale.
_LIGHT_GROUPS = "#00694a #e08a00 #5e3c99 #3fa7dc #a63603 #d98cb8 #0b4f8a #94a12e"
_DARK_GROUPS = "#2fb98c #ffc457 #a58be0 #9fe0f5 #e8703a #f5b8da #5c9be0 #c3d160"
GROUP_COLOURS = len(_LIGHT_GROUPS.split())


def _by_group(colours: str) -> dict[str, str]:
    return {f"group{index}": colour for index, colour in enumerate(colours.split())}


LIGHT = {
    **_BY_RUN,
    **_by_group(_LIGHT_GROUPS),
    "paper": "#ffffff",
    "window": "#f2f4f7",
    "border": "#d5dae1",
    "grid": "#eceff3",
    "ink": "#1d2733",
    "muted": "#66707d",
    "point": "#33465c",
    "accent": "#1667d1",
    "run0": "#1667d1",
    "shade": "#3d86c6",
    "selected": "#e07b00",
    "good": "#0b7a52",
    "warning": "#9a6200",
    "bad": "#c23616",
}
DARK = {
    **_BY_RUN,
    **_by_group(_DARK_GROUPS),
    "paper": "#1b2027",
    "window": "#12161b",
    "border": "#39424e",
    "grid": "#272e37",
    "ink": "#e6eaf0",
    "muted": "#9aa5b3",
    "point": "#c5d2e2",
    "accent": "#5aa2ff",
    "run0": "#5aa2ff",
    "shade": "#4b8fd0",
    "selected": "#ffb14d",
    "good": "#4ecb9b",
    "warning": "#f0b64d",
    "bad": "#ff8668",
}
