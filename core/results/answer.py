"""The whole answer, as the window, the report and the command line give it."""

from dataclasses import dataclass

from core.errors import UserError
from core.results.effects import effects_sheet, side_by_side_sheet
from core.results.groups import group_sheets
from core.results.sheet import Sheet
from core.results.summary import Summary, summarise
from core.snapshot import Snapshot


@dataclass(frozen=True)
class Answer:
    summary: Summary
    effects: list[Sheet]  # this model's, and then the kept models' side by side
    groups: list[Sheet]
    why_no_groups: str = ""


def answer_of(snapshot: Snapshot) -> Answer:
    problem, display = snapshot.problem, snapshot.display
    summary = summarise(problem, display.lead, display.level)
    effects = [effects_sheet(problem, display.level)]
    if compared := side_by_side_sheet(problem, snapshot.models, display.level):
        effects.append(compared)
    try:
        return Answer(summary, effects, group_sheets(problem, display))
    except UserError as error:
        return Answer(summary, effects, [], str(error))
