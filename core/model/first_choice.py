"""A first guess at x and y, for any table."""

import re
from dataclasses import replace

import numpy as np

from core.formatting import quoted
from core.i18n import tr
from core.model.spec import Spec
from core.table import arrow
from core.table.column import Column
from core.table.table import Table

_FEW_CODES = 15
_LOOK_AT_ROWS = 1000
_LOOK_AT_COLUMNS = 20  # at each end of a wide table, besides those with telling names

# These are matched against a name in lower case, with spaces between its words.
_PAY_WORD = (
    r"salary|salaries|wages?|pay|earnings?|income|compensation|remuneration|salaires?|salario"
    r"|lohn|gehalt|verdienst|工资|薪[资酬水金]|[月年时日底]薪|收入|报酬"
)
_PAY = re.compile(
    rf"\b({_PAY_WORD}|earn|ahe|comp)\b|salary|(?<!se)wage|earnings|verdienst|lohn|gehalt"
    r"|工资|薪|收入|报酬"
)
_OUTCOME = re.compile(
    r"\b(target|label|response|outcome|price|sales|revenue|profit|score|obs value)\b"
    r"|房价|价格|销量|销售额|利润|成绩"
)
_DERIVED = re.compile(
    r"^ln?(wage|sal|earn|inc)|\b(log|ln|sq|squared|change|growth|ratio|rate of|gap|percent\w*|error"
    r"|rank|index|conf|cv|spouse|family|other|asked|expected|desired|previous|target)\b"
    r"|%|增|指数|率|比|期望|目标|上一?年"
)
_IDENTIFIER = re.compile(
    r"\b(id|no|nr|index|code|codes|zip|postcode|fips|soc|naics|isco|phone|key)$|^#$|^row( ?n.*)?$"
    r"|^obs$|^unnamed|\bid\b|^code\b|[序编学行工证]号|[代编]码|邮编|电话"
)
_NAME = re.compile(r"name$|^(employee|person|student|city|country)$|姓名|名称|名字|^城市$")
_LINE_NUMBER = re.compile(r"^(no|nr|#|index|obs|row( ?n.*)?|unnamed.*|rank|序号|行号|排名)$")
_CATEGORY = re.compile(
    r"\b(grade|band|level|type|class|group|scale|step|period|flag)$|[级类档][别型次]?$"
)
_UNNAMED = re.compile(r"(column|第) \d+( 列)?")
_TIME = re.compile(r"(.* )?(year|yr|month|day|time|date|quarter|jahr|année)|年份?|年度|月份|季度")
_EXPERIENCE = re.compile(
    r"exper(?!.*(sq|2))|^exp$|tenure|seniority|^work year|\b(years|yrs)\b|工龄|经验|年限|年资"
)
_BACKGROUND = re.compile(r"^edu|school|\bage\b|年龄|教育")


def complete(spec: Spec, table: Table) -> Spec:
    """`spec` with the columns that it lacks, or that the table has lost, chosen from the table."""
    names = table.names
    x = tuple(name for name in spec.x if name in names)
    y = spec.y if spec.y in names else None
    if not x and (called := _called("x", table)) and called != y:
        x = (called,)
    if y is None and (called := _called("y", table)) and called not in x:
        y = called
    if x and y:
        return replace(spec, x=x, y=y)
    free = [one for one in _worth_a_look(table) if one.name not in (*x, y) and not one.is_text]
    flaws = {column: found for column in free if (found := _flaws(column, table)) is not None}
    y = y or _choose_y(flaws, is_x_wanted=not x)
    flaws = {column: found for column, found in flaws.items() if column.name != y}
    return replace(spec, x=x or _choose_x(flaws, table, y), y=y)


def guess_note(spec: Spec, table: Table, had_x: bool = False, had_y: bool = False) -> str:
    """Says which columns of a completed `spec` were guessed."""
    is_plain = (*spec.x, spec.y) == (_called("x", table), _called("y", table))
    if (had_x and had_y) or is_plain or not spec.x or not spec.y:
        return ""
    x, y = quoted(spec.x[0]), quoted(spec.y)
    if had_y:
        return tr("As a first guess, x is {x}.", x=x)
    if had_x:
        return tr("As a first guess, y is {y}.", y=y)
    return tr("As a first guess, y is {y} and x is {x}.", x=x, y=y)


def rank_as_label(column: Column) -> int | None:
    """How surely it says which row this is: 0 for a staff number or a code, 1 for a name, and 2
    for other text, a date or a year. None for a measurement."""
    if _says(_IDENTIFIER, column):
        return 0
    if column.is_text and _says(_NAME, column):
        return 1
    return 2 if column.kind != "number" or _TIME.fullmatch(_words(column.name)) else None


def only_counts_rows(column: Column) -> bool:
    """Whether it is headed like a line number, which changes when a row is put in above."""
    return _says(_LINE_NUMBER, column) and not column.is_text


def _called(letter: str, table: Table) -> str | None:
    found = (one for one in table.columns if one.name.lower() == letter and not one.is_text)
    return next((column.name for column in found), None)


def _words(name: str) -> str:
    """MonthlyIncome and monthly_income as "monthly income"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\x00-\x7f])(?=ID)|(?<=ID)(?=号)", " ", name)
    return " ".join(re.sub(r"[_.()（）,/-]", " ", spaced).lower().split())


def _worth_a_look(table: Table) -> list[Column]:
    last = len(table.columns) - _LOOK_AT_COLUMNS
    return [
        column
        for at, column in enumerate(table.columns)
        if not _LOOK_AT_COLUMNS <= at < last or _is_pay(column.name) or _says(_OUTCOME, column)
    ]


def _says(pattern: re.Pattern[str], column: Column) -> bool:
    return bool(pattern.search(_words(column.name)))


def _is_pay(name: str) -> bool:
    words = _words(name)
    is_about_pay = _IDENTIFIER.search(words) or _CATEGORY.search(words)
    is_a_time = _TIME.fullmatch(words) and not re.search(r"\b(per|a|by|full|part|over)\b", words)
    return bool(_PAY.search(words)) and not (is_about_pay or is_a_time)


def _flaws(column: Column, table: Table) -> int | None:
    """How unlike a measurement a column is; None if it only numbers the rows."""
    top = column.part(slice(_LOOK_AT_ROWS))
    values = top.values[table.active[:_LOOK_AT_ROWS]]
    row_count, values = len(values), values[np.isfinite(values)]
    counts_rows = len(values) > 1 and values[0] in (0, 1) and (values[1:] == values[:-1] + 1).all()
    has_leading_zeros = not column.is_date and arrow.matches(top.cells, r"^0\d+$").any()
    is_identifier = _says(_IDENTIFIER, column) or has_leading_zeros
    if counts_rows and is_identifier:
        return None
    variety = len(np.unique(values))
    if variety < 2:
        return 8
    if counts_rows or is_identifier:
        return 4
    if _UNNAMED.fullmatch(_words(column.name)) or 2 * len(values) < row_count:
        return 2
    is_a_grade = variety <= _FEW_CODES and len(values) > 10 * variety
    return 1 if is_a_grade else 0


def _best(flaws: dict[Column, int], wanted: int) -> list[Column]:
    """The columns most like measurements, and as few of the less likely as it takes."""
    worst = max(sorted(flaws.values())[:wanted], default=0)
    return [column for column, found in flaws.items() if found <= worst]


def _choose_y(flaws: dict[Column, int], is_x_wanted: bool) -> str | None:
    """Pay, or else an outcome, or else the last column of measurements."""
    pay = [column for column, found in flaws.items() if found < 8 and _is_pay(column.name)]
    if pay:
        return max(reversed(pay), key=_plainness).name
    choices = _best(flaws, 2 if is_x_wanted else 1)
    outcomes = [column for column, found in flaws.items() if found < 4 and _says(_OUTCOME, column)]
    not_codes = [column for column in choices if not _says(_IDENTIFIER, column)] or choices
    figures = [one for one in not_codes if not (one.is_date or _TIME.fullmatch(_words(one.name)))]
    found = outcomes or figures or not_codes
    return found[-1].name if found else None


def _plainness(pay: Column) -> tuple[bool, ...]:
    """wage comes before lwage and pay growth, and before family income."""
    words = _words(pay.name)
    is_own_pay = bool(re.search(r"salar|wage|pay|earn|工资|薪", words))
    is_in_one_currency = "usd" in words.split()
    is_bare = bool(re.fullmatch(_PAY_WORD, words))
    return not _DERIVED.search(words), is_own_pay, is_in_one_currency, is_bare


def _choose_x(flaws: dict[Column, int], table: Table, y: str | None) -> tuple[str, ...]:
    """For pay, experience or schooling; or else the first measurement; or else some groups."""
    likely = _best(flaws, 1)
    if y is not None and _is_pay(y):
        usable = [one for one, found in flaws.items() if found <= 4 and not _is_pay(one.name)]
        usable = [one for one in usable if not _says(_IDENTIFIER, one)]
        for telling in (_EXPERIENCE, _BACKGROUND):
            if found := [column for column in usable if _says(telling, column)]:
                return (found[0].name,)
        likely.sort(key=lambda column: _is_pay(column.name))
    if y is not None and all(flaws[one] == 8 or _says(_IDENTIFIER, one) for one in likely):
        groups = [column for column in _worth_a_look(table) if _holds_groups(column)]
        groups.sort(key=lambda column: not _says(_EXPERIENCE, column))
        likely = [column for column in groups if column.name != y] or likely
    return tuple(column.name for column in likely[:1])


def _holds_groups(column: Column) -> bool:
    some = arrow.sample(column.stored)
    return column.is_text and 2 <= len(some.unique()) <= min(_FEW_CODES, len(some) // 2)
