"""Translation, read from Qt Linguist's source files so that it also works without Qt."""

import resources

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}

_language = "en"
_catalogue: dict[str, str] = {}


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language, _catalogue
    _language, _catalogue = code, {} if code == "en" else read_catalogue(code)


def read_catalogue(code: str) -> dict[str, str]:
    from xml.etree import ElementTree

    tree = ElementTree.parse(resources.path(f"translations/{code}.ts"))
    return {
        message.findtext("source", ""): message.findtext("translation", "")
        for message in tree.iter("message")
    }


def tr(text: str, /, **values: object) -> str:
    """`text` in the current language, with its {placeholders} filled from `values`."""
    return (_catalogue.get(text) or text).format(**values)
