import ast
from string import Formatter

import pytest

import resources
from core.i18n import LANGUAGES, read_catalogue
from tests.helpers import ROOT


def texts_in_the_source():
    for path in [*(ROOT / "core").rglob("*.py"), *(ROOT / "gui").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr":
                yield ast.literal_eval(node.args[0])


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
def test_every_text_is_translated_with_its_placeholders(language):
    catalogue = read_catalogue(language)
    assert set(catalogue) == set(texts_in_the_source()), "run scripts/update_translations.py"
    assert 'type="unfinished"' not in resources.text(f"translations/{language}.ts")
    for source, translation in catalogue.items():
        assert translation and placeholders(translation) == placeholders(source), source
