"""A made-up payroll for the pay study. Like for like, its men are paid 5% more than its women."""

import numpy as np

from core.i18n import tr
from core.table.table import Table

_PEOPLE = 240
_MISTYPED_ROW = 57  # This salary has lost its last digit.


def staff_table() -> Table:
    random = np.random.RandomState(7)  # Unlike newer generators, its draws never change.
    is_man = random.rand(_PEOPLE) < 0.5
    # More of the men are engineers, so the raw gap overstates the like-for-like one.
    is_engineer = random.rand(_PEOPLE) < np.where(is_man, 0.5, 0.25)
    job = np.where(is_engineer, 0, random.randint(1, 3, _PEOPLE))
    years = random.randint(0, 36, _PEOPLE)
    is_part_time = random.rand(_PEOPLE) < 0.08

    experience = 0.045 * years - 0.0008 * years**2
    luck = random.normal(0, 0.09, _PEOPLE)
    salary = np.array([78_000, 64_000, 52_000])[job] * np.exp(experience + luck)
    salary *= np.where(is_man, 1.05, 1) * np.where(is_part_time, 0.5, 1)
    salary = salary.round(-2)
    salary[_MISTYPED_ROW] /= 10

    jobs = (tr("Engineering"), tr("Sales"), tr("Support"))
    rows = [
        (
            f"E{row + 101}",
            tr("Male") if is_man[row] else tr("Female"),
            jobs[job[row]],
            tr("Part-time") if is_part_time[row] else tr("Full-time"),
            str(years[row]),
            f"{salary[row]:.0f}",
        )
        for row in range(_PEOPLE)
    ]
    names = (tr("Employee"), tr("Sex"), tr("Job"), tr("Hours"), tr("Years"), tr("Salary"))
    return Table.from_rows(names, rows)
