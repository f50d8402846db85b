"""Colours by role. The runs' colours build on Okabe and Ito's colour-blind-safe palette."""

_RUNS = ("#E69F00", "#009E73", "#CC79A7", "#8468C9", "#D55E00", "#56B4E9", "#8C7B00")
RUN_COLOURS = len(_RUNS)
_BY_RUN = {f"run{index}": colour for index, colour in enumerate(_RUNS)}

LIGHT = _BY_RUN | {
    "paper": "#ffffff",
    "window": "#f2f4f7",
    "border": "#d5dae1",
    "grid": "#eceff3",
    "ink": "#1d2733",
    "muted": "#66707d",
    "point": "#33465c",
    "accent": "#1667d1",
    "shade": "#3d86c6",
    "selected": "#e07b00",
    "good": "#0b7a52",
    "warning": "#9a6200",
    "bad": "#c23616",
}
DARK = _BY_RUN | {
    "paper": "#1b2027",
    "window": "#12161b",
    "border": "#39424e",
    "grid": "#272e37",
    "ink": "#e6eaf0",
    "muted": "#9aa5b3",
    "point": "#c5d2e2",
    "accent": "#5aa2ff",
    "shade": "#4b8fd0",
    "selected": "#ffb14d",
    "good": "#4ecb9b",
    "warning": "#f0b64d",
    "bad": "#ff8668",
}
