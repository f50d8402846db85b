"""What is fitted, beyond y and the terms. How to descend is in the training bar."""

from functools import partial

from core.i18n import tr
from core.model.losses import LOSS_PARAMETERS, LOSSES
from core.model.parameter import Parameter
from core.model.penalties import PENALTIES
from core.model.spec import MAX_DEGREE, MAX_STRENGTH, MAX_VALIDATION
from core.model.standard_errors import ERROR_KINDS
from core.sweeps import strength_range
from gui.fields import ChoiceBox, Field, TickBox
from gui.panels.sliders import SliderBox
from gui.panels.spinboxes import NumberBox
from gui.state.notices import Notice
from gui.state.workspace import Workspace


def model_fields(workspace: Workspace) -> list[Field]:
    return [*_shape(workspace), *_cost(workspace), *_checks(workspace)]


def _shape(workspace: Workspace) -> list[Field]:
    analysis = workspace.analysis

    def weight_columns() -> dict[str | None, str]:
        spec, columns = analysis.spec, workspace.document.table.columns
        names = [one.name for one in columns if one.kind == "number" or one.name == spec.weights]
        return {None: tr("None")} | {name: name for name in names if name != spec.y}

    return [
        Field(
            "degree_spinbox",
            tr("Degree"),
            tr("1 fits a line, 2 a parabola, and so on."),
            NumberBox(1, MAX_DEGREE, step=1, is_whole=True),
            lambda: analysis.spec.degree,
            lambda degree: analysis.set_spec(degree=int(degree), degrees=()),
            usual=1,
        ),
        Field(
            "intercept_checkbox",
            tr("Intercept"),
            tr("Without it, the line must pass through the origin."),
            TickBox(),
            lambda: analysis.spec.intercept,
            lambda has_one: analysis.set_spec(intercept=has_one),
            usual=True,
        ),
        Field(
            "weights_box",
            tr("Weights"),
            tr("A column that says how much each row counts, such as its number of people."),
            ChoiceBox(weight_columns, can_shrink=True),
            lambda: analysis.spec.weights,
            lambda name: analysis.set_spec(weights=name),
            usual=None,
        ),
    ]


def _cost(workspace: Workspace) -> list[Field]:
    analysis = workspace.analysis

    def strength_ends() -> tuple[float, float] | None:
        return strength_range(analysis.problem) if analysis.problem else None

    return [
        Field(
            "loss_box",
            tr("Loss"),
            "\n".join(loss.teaching() for loss in LOSSES.values()),
            ChoiceBox(lambda: {key: loss.title() for key, loss in LOSSES.items()}, can_shrink=True),
            lambda: analysis.spec.loss,
            lambda key: analysis.set_spec(loss=key, old_loss_defaults=False),
            usual="squared",
        ),
        *(_loss_field(workspace, parameter) for parameter in LOSS_PARAMETERS.values()),
        Field(
            "penalty_box",
            tr("Penalty"),
            tr(
                "Ridge shrinks every coefficient, and lasso sets some to 0. Both curb over-fitting."
            ),
            ChoiceBox(lambda: {k: one.title() for k, one in PENALTIES.items()}, can_shrink=True),
            lambda: analysis.spec.penalty,
            partial(_choose_penalty, workspace),
            usual="none",
        ),
        Field(
            "strength_slider",
            tr("Strength λ"),
            tr("The larger λ is, the smaller the coefficients and the flatter the curve."),
            SliderBox(NumberBox(0, MAX_STRENGTH), strength_ends, is_log=True),
            lambda: analysis.spec.strength,
            lambda strength: analysis.set_spec(strength=strength),
            applies=lambda: analysis.spec.penalty != "none",
        ),
        Field(
            "penalise_scaled_checkbox",
            tr("On scaled terms"),
            tr(
                "Penalise the coefficients of standardised terms, so that units make no difference."
            ),
            TickBox(),
            lambda: analysis.spec.penalise_scaled,
            lambda is_scaled: analysis.set_spec(penalise_scaled=is_scaled),
            applies=lambda: analysis.spec.penalty != "none",
            usual=True,
        ),
    ]


def _loss_field(workspace: Workspace, parameter: Parameter) -> Field:
    """In the box of a parameter that can follow the data, 0 stands for that."""
    analysis = workspace.analysis

    def in_use() -> float:
        loss = analysis.problem.exact.loss if analysis.problem else None
        found = float(f"{getattr(loss, parameter.key, 0):.4g}")
        return dict(analysis.spec.loss_parameters).get(parameter.key, parameter.default or found)

    def choose(value: float) -> None:
        spec = analysis.spec.with_loss_parameter(
            parameter.key, max(value, parameter.low) if value else None
        )
        analysis.set_spec(loss_parameters=spec.loss_parameters, old_loss_defaults=False)

    lowest = 0 if parameter.default is None else parameter.low
    return Field(
        f"{parameter.key}_spinbox",
        parameter.title(),
        parameter.teaching(),
        NumberBox(lowest, parameter.high, step=parameter.step),
        in_use,
        choose,
        applies=lambda: parameter in LOSSES[analysis.spec.loss].parameters,
    )


def _choose_penalty(workspace: Workspace, key: str) -> None:
    analysis = workspace.analysis
    if not PENALTIES[key].is_smooth and analysis.settings.optimizer != "plain":
        analysis.set_settings(optimizer="plain")
        text = tr("The lasso works with plain descent only, so the optimiser is now Plain.")
        workspace.notices.announce(Notice(text))
    if not PENALTIES[key].is_smooth:
        analysis.set_settings(decorrelate=False)
    analysis.set_spec(penalty=key)


def _checks(workspace: Workspace) -> list[Field]:
    analysis = workspace.analysis
    errors = {key: kind.title() for key, kind in ERROR_KINDS.items()}

    def has_tests() -> bool:
        return analysis.spec.is_least_squares and workspace.display.layout == "analyse"

    def cluster_columns() -> dict[str | None, str]:
        names = workspace.document.table.names
        return {None: tr("None")} | {name: name for name in names if name != analysis.spec.y}

    return [
        Field(
            "validation_spinbox",
            tr("Validation %"),
            tr("Rows to keep out of the fit, to see how well it predicts new ones."),
            NumberBox(0, 100 * MAX_VALIDATION, step=10),
            lambda: round(100 * analysis.spec.validation, 8),
            lambda percent: analysis.set_spec(validation=round(percent / 100, 12)),
            usual=0,
        ),
        Field(
            "split_seed_spinbox",
            tr("Split seed"),
            tr("Another seed holds out other rows."),
            NumberBox(0, 2**31 - 1, step=1, is_whole=True),
            lambda: analysis.spec.split_seed,
            lambda seed: analysis.set_spec(split_seed=int(seed)),
            applies=lambda: analysis.spec.validation,
            usual=0,
        ),
        Field(
            "errors_box",
            tr("Std. errors"),
            tr("Robust errors stay right when the spread of y differs from row to row."),
            ChoiceBox(lambda: errors, can_shrink=True),
            lambda: analysis.spec.errors,
            lambda key: analysis.set_spec(errors=key),
            applies=lambda: has_tests() or analysis.spec.is_clustered,
            usual="classical",
        ),
        Field(
            "cluster_box",
            tr("Cluster by"),
            tr("Rows with the same value in this column, such as one city's, may err together."),
            ChoiceBox(cluster_columns, can_shrink=True),
            lambda: analysis.spec.cluster,
            lambda name: analysis.set_spec(cluster=name),
            applies=lambda: analysis.spec.is_clustered,
        ),
    ]
