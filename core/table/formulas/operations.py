"""What each operator and function does, on whole arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from core.arrays import Floats, Mask
from core.i18n import tr
from core.table import dates
from core.table.arrow import pc
from core.table.formulas.values import (
    Mismatch,
    Numbers,
    Texts,
    Value,
    constant_text,
    is_blank,
    on_shared_texts,
)

_MOST_DAYS = 2_932_896  # 9999-12-31


@dataclass(frozen=True)
class Operation:
    compute: Callable[..., Value]
    usage: str = ""  # how a function is written; an operator has none
    counts: range = range(1, 2)  # how many arguments it may have
    summarises: bool = False  # Given one argument, it reads all that argument's rows.


def _dates_or_numbers(arguments: Sequence[Value]) -> list[Numbers]:
    for position, argument in enumerate(arguments):
        if isinstance(argument, Texts):
            raise Mismatch(tr("This is text, and a number is needed."), position)
    return [argument for argument in arguments if isinstance(argument, Numbers)]


def _numbers(arguments: Sequence[Value]) -> list[Floats]:
    checked = _dates_or_numbers(arguments)
    for position, argument in enumerate(checked):
        if argument.is_date:
            reason = tr("This is a date, and a number is needed. Use year( ), or subtract a date.")
            raise Mismatch(reason, position)
    return [argument.values for argument in checked]


def _alike(arguments: Sequence[Value]) -> tuple[list[Floats], bool]:
    """Arguments that are all dates or all numbers, and whether they are dates."""
    checked = _dates_or_numbers(arguments)
    if all(argument.is_date for argument in checked):
        return [argument.values for argument in checked], True
    return _numbers(checked), False


def _arithmetic(function: Callable[..., Floats], *arguments: Value) -> Numbers:
    return Numbers(function(*_numbers(arguments)))


def _plus(*arguments: Value) -> Numbers:
    if len(arguments) == 1:
        return _arithmetic(np.positive, *arguments)
    left, right = _dates_or_numbers(arguments)
    if left.is_date != right.is_date:
        return Numbers(left.values + right.values, is_date=True)
    return _arithmetic(np.add, left, right)


def _minus(*arguments: Value) -> Numbers:
    if len(arguments) == 1:
        return _arithmetic(np.negative, *arguments)
    left, right = _dates_or_numbers(_with_dates_read(*arguments))
    if left.is_date:
        return Numbers(left.values - right.values, is_date=not right.is_date)
    return _arithmetic(np.subtract, left, right)


def _power(base: Floats, exponent: Floats) -> Floats:
    # To NumPy, both NaN⁰ and 1 to the NaN are 1.
    return np.where(np.isnan(base) | np.isnan(exponent), np.nan, base**exponent)


def _rounded(values: Floats, digits: Floats | float = 0.0) -> Floats:
    """Halves go away from zero, as in a spreadsheet."""
    digits = np.trunc(digits)
    up, down = 10.0 ** np.maximum(digits, 0), 10.0 ** np.maximum(-digits, 0)
    scaled = np.nextafter(np.abs(values) * up / down, np.inf)  # 1.005 is stored a shade too low.
    rounded = np.copysign(np.floor(scaled + 0.5) * down / up, values)
    return np.where(scaled >= 1e15, values, rounded)


def _with_dates_read(left: Value, right: Value) -> tuple[Value, Value]:
    """Beside a date, a text such as "2024-03-01" is one too."""

    def read(value: Value, other: Value, position: int) -> Value:
        is_beside_date = isinstance(other, Numbers) and other.is_date
        if not (isinstance(value, Texts) and is_beside_date):
            return value
        days = dates.parse_dates(value.texts[:1], "ymd")
        if len(value.texts) > 1 or np.isnan(days).any():
            raise Mismatch(tr('A date is needed, written as "2024-03-01".'), position)
        return Numbers(days, is_date=True)

    return read(left, right, 0), read(right, left, 1)


def _truth(holds: Mask, missing: Mask) -> Numbers:
    values = holds.astype(float)
    values[missing] = np.nan
    return Numbers(values)


def _ordered(relation: Callable[..., Mask], left: Value, right: Value) -> Numbers:
    left, right = _with_dates_read(left, right)
    (first, second), _ = _alike([left, right])
    return _truth(relation(first, second), left.missing | right.missing)


def _equal(left: Value, right: Value) -> Numbers:
    if is_blank(left) or is_blank(right):
        return Numbers((left.missing & right.missing).astype(float))
    if isinstance(left, Numbers) or isinstance(right, Numbers):
        return _ordered(np.equal, left, right)
    first, second = on_shared_texts(
        Texts(pc.utf8_lower(left.texts), left.index), Texts(pc.utf8_lower(right.texts), right.index)
    )
    return _truth(first.index == second.index, left.missing | right.missing)


def _not(test: Value) -> Numbers:
    return _truth(_numbers([test])[0] == 0, test.missing)


def _and(left: Value, right: Value) -> Numbers:
    """One false side settles it, even if the other is missing."""
    first, second = _numbers([left, right])
    fails = (first == 0) | (second == 0)
    return _truth(~fails, ~fails & (left.missing | right.missing))


def _or(left: Value, right: Value) -> Numbers:
    first, second = _numbers([left, right])
    holds = (np.abs(first) > 0) | (np.abs(second) > 0)
    return _truth(holds, ~holds & (left.missing | right.missing))


def _if(test: Value, yes: Value, no: Value) -> Value:
    holds = _numbers([test])[0] != 0
    if isinstance(yes, Texts) and isinstance(no, Texts):
        yes, no = on_shared_texts(yes, no)
        chosen = Texts(yes.texts, np.where(holds, yes.index, no.index))
        chosen, blank = on_shared_texts(chosen, constant_text(""))
        return Texts(chosen.texts, np.where(test.missing, blank.index, chosen.index))
    yes, no = _blank_like(yes, no), _blank_like(no, yes)
    if isinstance(yes, Texts) or isinstance(no, Texts) or yes.is_date != no.is_date:
        raise Mismatch(tr("Both results of if must be numbers, both dates, or both text."), 2)
    values = np.where(test.missing, np.nan, np.where(holds, yes.values, no.values))
    return Numbers(values, yes.is_date)


def _blank_like(value: Value, other: Value) -> Value:
    if is_blank(value) and isinstance(other, Numbers):
        return Numbers(np.full(1, np.nan), other.is_date)
    return value


def _summary(function: Callable[[Floats], float], argument: Value) -> Numbers:
    (values,), is_date = _alike([argument])
    known = values[~argument.missing]
    return Numbers(np.array([function(known) if len(known) else np.nan]), is_date)


def _sd(argument: Value) -> Numbers:
    spread = _summary(lambda known: known.std(ddof=1) if len(known) > 1 else np.nan, argument)
    return Numbers(spread.values)


def _extreme(pick: np.ufunc, *arguments: Value) -> Numbers:
    if len(arguments) == 1:
        return _summary(pick.reduce, arguments[0])
    values, is_date = _alike(arguments)
    return Numbers(reduce(pick, values), is_date)


def _months_since_1970(argument: Value) -> Floats:
    if not (isinstance(argument, Numbers) and argument.is_date):
        raise Mismatch(tr("This is not a date."), 0)
    is_known = np.abs(argument.values) <= _MOST_DAYS
    days = np.floor(np.where(is_known, argument.values, 0)).astype("datetime64[D]")
    return np.where(is_known, days.astype("datetime64[M]").astype(np.int64), np.nan)


def _year(argument: Value) -> Numbers:
    return Numbers(1970 + np.floor(_months_since_1970(argument) / 12))


def _month(argument: Value) -> Numbers:
    months = _months_since_1970(argument)
    return Numbers(1 + months - 12 * np.floor(months / 12))


OPERATORS = {
    "()": Operation(lambda inner: inner),
    "+": Operation(_plus),
    "-": Operation(_minus),
    "*": Operation(partial(_arithmetic, np.multiply)),
    "/": Operation(partial(_arithmetic, np.divide)),
    "^": Operation(partial(_arithmetic, _power)),
    "=": Operation(_equal),
    "<>": Operation(lambda left, right: _not(_equal(left, right))),
    "<": Operation(partial(_ordered, np.less)),
    "<=": Operation(partial(_ordered, np.less_equal)),
    ">": Operation(partial(_ordered, np.greater)),
    ">=": Operation(partial(_ordered, np.greater_equal)),
    "and": Operation(_and),
    "or": Operation(_or),
    "not": Operation(_not),
}
FUNCTIONS = {
    "if": Operation(_if, "if(test, a, b)", range(3, 4)),
    "ln": Operation(partial(_arithmetic, np.log), "ln(x)"),
    "log10": Operation(partial(_arithmetic, np.log10), "log10(x)"),
    "exp": Operation(partial(_arithmetic, np.exp), "exp(x)"),
    "sqrt": Operation(partial(_arithmetic, np.sqrt), "sqrt(x)"),
    "abs": Operation(partial(_arithmetic, np.abs), "abs(x)"),
    "round": Operation(partial(_arithmetic, _rounded), "round(x, 2)", range(1, 3)),
    "min": Operation(partial(_extreme, np.minimum), "min(a, b)", range(1, 100), summarises=True),
    "max": Operation(partial(_extreme, np.maximum), "max(a, b)", range(1, 100), summarises=True),
    "year": Operation(_year, "year(date)"),
    "month": Operation(_month, "month(date)"),
    "mean": Operation(partial(_summary, np.mean), "mean(x)", summarises=True),
    "sd": Operation(_sd, "sd(x)", summarises=True),
}
