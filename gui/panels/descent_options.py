"""How to descend, beyond α and the iterations. What to fit is in the model panel."""

from core.descent.optimizers import OPTIMIZERS, all_parameters
from core.descent.settings import MAX_DECAY, scaling_titles, why_not_decorrelated, why_unavailable
from core.i18n import tr
from core.model.parameter import Parameter
from gui.fields import ChoiceBox, Field
from gui.panels.spinboxes import NumberBox
from gui.state.trainer import SPEEDS
from gui.state.workspace import Workspace


def _parameter_field(workspace: Workspace, parameter: Parameter) -> Field:
    analysis = workspace.analysis

    def choose(value: float) -> None:
        chosen = analysis.settings.with_parameter(parameter, value)
        analysis.set_settings(parameters=chosen.parameters)

    return Field(
        f"{parameter.key}_spinbox",
        parameter.title(),
        parameter.teaching(),
        NumberBox(parameter.low, parameter.high, step=parameter.step, usual="0.999"),
        lambda: analysis.settings.value_of(parameter),
        choose,
        applies=lambda: parameter in analysis.settings.method.parameters,
    )


def descent_fields(workspace: Workspace) -> list[Field]:
    analysis, trainer = workspace.analysis, workspace.trainer
    optimizers = {key: optimizer.title() for key, optimizer in OPTIMIZERS.items()}
    speeds = dict(zip(SPEEDS, (tr("Slow"), tr("Watch"), tr("Fastest")), strict=True))

    def refuse(optimizer: str) -> str:
        return why_unavailable(optimizer, analysis.plan.objective) if analysis.plan else ""

    def refuse_scaling(kind: str) -> str:
        return why_not_decorrelated(analysis.spec) if kind == "decorrelated" else ""

    return [
        Field(
            "scaling_box",
            tr("Scale features"),
            tr(
                "Standardising centres each term and divides it by its SD. Decorrelating also "
                "takes out what the terms share, which makes the bowl round. Results stay in the "
                "table's units."
            ),
            ChoiceBox(scaling_titles, refuse_scaling),
            lambda: analysis.settings_in_use.scaling,
            workspace.set_scaling,
        ),
        Field(
            "optimizer_box",
            tr("Optimiser"),
            tr(
                "Momentum keeps some of its speed. "
                "AdaGrad, RMSProp and Adam size each coefficient's step."
            ),
            ChoiceBox(lambda: optimizers, refuse),
            lambda: analysis.settings.optimizer,
            lambda key: analysis.set_settings(optimizer=key),
        ),
        *(_parameter_field(workspace, parameter) for parameter in all_parameters().values()),
        Field(
            "batch_spinbox",
            tr("Batch size"),
            tr("The rows behind each step. 1 is stochastic descent, and 0 means all rows."),
            NumberBox(0, 20_000_000, is_whole=True, at_lowest=tr("All rows")),
            lambda: analysis.settings.batch_size or 0,
            lambda size: analysis.set_settings(batch_size=int(size) or None),
        ),
        Field(
            "seed_spinbox",
            tr("Seed"),
            tr("The same seed shuffles the rows the same way, so that runs repeat."),
            NumberBox(0, 2**31 - 1, step=1, is_whole=True, usual="000"),
            lambda: analysis.settings.seed,
            lambda seed: analysis.set_settings(seed=int(seed)),
            applies=lambda: analysis.settings.batch_size,
        ),
        Field(
            "decay_spinbox",
            tr("Decay"),
            tr("Shrinks α as the run goes on: epoch k uses α / (1 + decay·(k − 1))."),
            NumberBox(0, MAX_DECAY, first_step=0.001),
            lambda: analysis.settings.decay,
            lambda decay: analysis.set_settings(decay=decay),
        ),
        Field(
            "speed_box",
            tr("Speed"),
            tr("How long a run takes on screen. It never changes the result."),
            ChoiceBox(lambda: speeds),
            lambda: trainer.speed,
            trainer.set_speed,
        ),
    ]
