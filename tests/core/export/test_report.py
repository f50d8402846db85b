import io
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest
from pypdf import PdfReader

from core.descent.settings import Settings
from core.descent.training import finish
from core.errors import UserError
from core.export.report import save_report
from core.i18n import set_language
from core.model.spec import NamedModel, Spec
from core.planning import make_plan, take_snapshot
from core.project import Project
from core.project.display import Display
from core.table.formula_edits import AddFormula, SetFilter
from tests.core.export.samples import NASTY, needs_chinese_font, pdf_fonts, pdf_text
from tests.helpers import CITY_X, CITY_Y, table_of


def write(path, project):
    plan = make_plan(project.table, project.spec, Settings(0.1, 5, False, False))
    finish(run := plan.new_run(), plan.problem, 5)
    run.name = "first try"
    snapshot = take_snapshot(plan, project.display, [run], run)
    save_report(replace(project, runs=(run,)), snapshot, path)
    return path.read_bytes()


def parsed(content):
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(content.decode())
    return tags, texts


def text_of(path, project):
    content = write(path, project)
    parts = pdf_text(content) if path.suffix == ".pdf" else parsed(content)[1]
    return " ".join(" ".join(parts).split())


def cities(**display):
    return Project(table_of(x=CITY_X, y=CITY_Y), Spec(("x",), "y"), display=Display(**display))


def pay_study():
    random, years = np.random.default_rng(0), np.arange(60.0)
    pay = (3000 + 50 * years + random.normal(0, 40, 60)).round().astype(int).astype(str)
    pay[[3, 4]], pay[[10, 20, 30]] = "?", "9999"
    table = table_of(years=years, rank=["Lead", "Junior", "Senior"] * 20, pay=pay)
    table = SetFilter("years < 56").apply(replace(table, included=years != 0))
    spec = Spec(("years", "rank"), "pay", references=(("rank", "Senior"),))
    models = (NamedModel("Short", Spec(("years",), "pay")), NamedModel("Full", spec))
    display = Display(layout="analyse", lead="rank")
    return Project(table, spec, display=display, title="Pay", notes="Checked by me.", models=models)


@pytest.mark.parametrize("name", ["r.html", "r.pdf"])
def test_a_pay_study_says_all_that_a_signer_needs(tmp_path, name):
    text = text_of(tmp_path / name, pay_study())
    assert text.index("the 3 groups of “rank”") < text.index("ŷ =")
    for expected in (
        "Doubt: “pay” is 9999",
        "The filter “years < 56” keeps 56 of 60 rows.",
        "Checked by me.",
        "53 of 60 rows in use",
        "Junior 18",
        "Lead 17",
        "Senior (reference) 18",
        "Unticked 1 Left out by the filter 4 No usable value in pay 2",
        "Joint tests",
        "rank: Junior vs Senior",
        "“pay” by “rank”",
        "Short Full",
        "Outlier:",
        "see Diagnostics.",
    ):
        assert expected in text
    assert "Gradient descent" not in text and "first try" not in text


@pytest.mark.parametrize("name", ["r.html", "r.pdf"])
def test_homework_has_the_runs_and_no_hidden_answer(tmp_path, name):
    shown = text_of(tmp_path / name, cities())
    hidden = text_of(tmp_path / name, cities(hide_answers=True))
    for answer in ("0.788", "1.04", "0.990", "Exact fit", "Statistics"):
        assert answer in shown and answer not in hidden
    assert "A model of y, with: x." in hidden
    assert "first try 5" in hidden and "Learning rate α 0.1" in hidden
    assert "needs about" in shown and "needs about" not in hidden


def test_a_formula_is_stated_once_and_the_held_out_rows_are_counted(tmp_path):
    table = table_of(x=range(1, 11), y=[3, 4, 4, 6, 7, 9, 9, 12, 14, 15])
    for edit in (AddFormula("", "ln(y)"), AddFormula("size", "sqrt(x)")):
        table = edit.apply(table)
    text = text_of(tmp_path / "r.html", Project(table, Spec(("size",), "ln(y)", validation=0.3)))
    assert "size = sqrt(x)" in text and "ln(y) = ln(y)" not in text
    assert "10 of 10 rows in use" in text and "of the 7 rows that the fit sees" in text


def test_the_html_stands_alone_and_keeps_names_as_text(tmp_path):
    table = table_of(**{NASTY: [*CITY_X, NASTY]}, y=[*CITY_Y, 9])
    project = Project(table, Spec((NASTY,), "y"), title=NASTY, notes=NASTY + "\U0010fffd")
    tags, texts = parsed(write(tmp_path / "r.html", project))
    assert not {"script", "link", "a"} & {tag for tag, _ in tags}
    assert [found["src"][:5] for tag, found in tags if tag == "img"] == ["data:"] * 3
    assert {NASTY, "5 of 6 rows in use", "Rows left out", "0.788"} <= set(texts)


def test_the_pdf_keeps_names_as_text_and_refuses_a_box(tmp_path):
    project = replace(cities(), title="<b>R&D</b>", notes='<img src="a.png"/>')
    assert {"<b>R&D</b>", 'src="a.png"/>'} <= set(text_of(tmp_path / "r.pdf", project).split())
    with pytest.raises(UserError, match=r"U\+10FFFD"):
        write(tmp_path / "r.pdf", replace(project, notes="\U0010fffd"))


def test_long_and_wide_tables_are_paginated_whole(tmp_path):
    def note_place(operator, _operands, outer, inner):
        if operator == b"Tj":
            places.append(outer[4] + inner[4])

    groups = [f"group{at:02}" for at in range(50)]
    table = table_of(g=groups * 3, y=np.random.default_rng(0).normal(size=150))
    spec = Spec(("g",), "y")
    models = tuple(NamedModel(f"model{at}", spec) for at in range(12))
    project = Project(table, spec, display=Display(layout="analyse"), models=models)
    content = write(tmp_path / "r.pdf", project)
    pages, places = pdf_text(content), []
    for number, page in enumerate(PdfReader(io.BytesIO(content)).pages, 1):
        assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842)
        assert f"{number} / {len(pages)}" in pages[number - 1]
        assert not pages[number - 1].endswith(("Data", "Statistics", "Models", "Diagnostics"))
        page.extract_text(visitor_operand_before=note_place)
    assert 500 < max(places) < 540
    assert sum("Estimate Std. error" in page for page in pages) >= 2
    assert all(name in " ".join(pages) for name in (*groups, *(model.name for model in models)))


@needs_chinese_font
def test_a_chinese_pdf_embeds_its_fonts(tmp_path):
    project = Project(table_of(工龄=CITY_X, 工资=CITY_Y), Spec(("工龄",), "工资"), title="薪酬研究")
    set_language("zh_CN")
    try:
        content = write(tmp_path / "r.pdf", project)
    finally:
        set_language("en")
    assert all(word in pdf_text(content)[0] for word in ("薪酬研究", "工龄", "数据"))
    assert all(kind == "/TrueType" and file for kind, file in pdf_fonts(content))


def test_a_study_of_log_pay_reads_in_money_and_years_and_shows_its_own_model(tmp_path):
    table = table_of(
        sex=["F", "F", "F", "M", "M", "M", "Total"],
        year=[2020, 2021, 2022, 2020, 2021, 2022, ""],
        pay=[100, 200, 600, 300, 400, 800, 2400],
    )
    table = AddFormula("", "ln(pay)").apply(replace(table, included=np.arange(7) < 6))
    short = NamedModel("Short", Spec(("year",), "ln(pay)"))
    project = Project(table, Spec(("year", "sex"), "ln(pay)"), models=(short,))
    text = text_of(tmp_path / "r.html", project)
    assert "Mean of pay F (reference) 3 300 M 3 500" in text
    assert "year 2020 2021 2022" in text
    assert "7 Total It is unticked." in text
    assert "Short This model" in text
