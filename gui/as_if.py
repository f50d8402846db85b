"""The choice of "as if", which both the data and the table by group offer."""

from core.i18n import tr
from core.results.groups import as_if_text
from core.statistics.gaps import AsIf
from core.statistics.variables import variables_of
from gui.fields import ChoiceBox, Field
from gui.state.workspace import Workspace


def as_if_field(workspace: Workspace, object_name: str) -> Field:
    def chosen() -> AsIf:
        problem, as_if = workspace.analysis.problem, workspace.display.as_if
        drawn_on = problem.table.with_inputs(problem.spec.x) if problem else []
        return as_if if as_if and as_if[0] in drawn_on else None

    def choices() -> dict[AsIf, str]:
        problem = workspace.analysis.problem
        variables = variables_of(problem) if problem else ()
        offered = [(one.name, level) for one in variables for level in one.levels]
        titles: dict[AsIf, str] = {
            choice: as_if_text(choice) for choice in (*offered, chosen()) if choice
        }
        return {None: tr("As they are"), **titles}

    return Field(
        object_name,
        tr("As if"),
        tr("Predict every row as if it were of one group, such as pay by the men's line."),
        ChoiceBox(choices),
        chosen,
        lambda as_if: workspace.set_display(as_if=as_if),
        applies=lambda: len(choices()) > 1,
    )
