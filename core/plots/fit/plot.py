"""The fit plot's entry in the registry, and its options."""

from core.formatting import shortened
from core.i18n import tr
from core.plots.fit.against_fitted import against_fitted_scene
from core.plots.fit.against_x import against_x_scene
from core.plots.fit.layers import knows_the_truth, shows_descent
from core.plots.fit.section import Roles, offers_fitted, roles
from core.plots.plot import BY_HAND, Alternative, Choice, Option, Plot, Switch
from core.plots.scene import Scene, Viewport
from core.snapshot import Snapshot
from core.statistics.variables import variables_of


def fit_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    if chosen := roles(snapshot.problem, snapshot.display):
        return against_x_scene(snapshot, view, chosen)
    return against_fitted_scene(snapshot, view)


def _options(snapshot: Snapshot) -> list[Option]:
    basis = snapshot.problem.basis
    exact = snapshot.problem.exact
    display = snapshot.display
    chosen, is_training = roles(snapshot.problem, display), shows_descent(snapshot)
    has_logs = snapshot.problem.logarithm_of or (chosen and chosen.across.column.logarithm_of)
    has_models = any(model.spec != exact.spec for model in snapshot.models)
    has_bands = chosen is not None and exact.residual_sd is not None and not display.hide_answers
    switches = [
        (
            is_training and basis.is_line,
            Switch(
                BY_HAND,
                tr("By hand"),
                tr("Drag the line to make the squares as small as you can, then train from there."),
            ),
        ),
        (
            knows_the_truth(snapshot),
            Switch(
                "true_curve", tr("True curve"), tr("Draw the curve that the data were made from.")
            ),
        ),
        (
            chosen is not None and has_models and not display.hide_answers,
            Switch("draw_models", tr("Kept models"), tr("Draw the kept models' lines too.")),
        ),
        (
            basis.is_curve or not display.hide_answers,
            Switch(
                "residuals",
                tr("Residuals"),
                tr("Show each row's error: its vertical distance from the line."),
            ),
        ),
        (
            has_bands,
            Switch(
                "confidence_band",
                tr("Bands"),
                tr(
                    "Show where the true line (dark) and a new row (light) are likely to be. "
                    "The level is under Statistics."
                ),
                is_rare=is_training,
                also=("prediction_band",),
            ),
        ),
        (
            True,
            Switch(
                "edit_points",
                tr("Edit points"),
                tr(
                    "Change the table here: drag a point, double-click to add one, or press Delete."
                ),
                is_rare=not (is_training and basis.is_curve),
            ),
        ),
        (
            is_training and basis.is_curve,
            Switch("trail", tr("Trail"), tr("Leave faint lines at earlier epochs."), is_rare=True),
        ),
        (
            chosen is not None,
            Switch(
                "from_zero",
                tr("From 0"),
                tr("Extend the y axis to 0, where the line starts."),
                is_rare=True,
            ),
        ),
        (
            bool(has_logs),
            Switch(
                "in_logs",
                tr("Axes in logs"),
                tr("Label an axis with the logarithms that are fitted, and not with the amounts."),
                is_rare=True,
            ),
        ),
    ]
    choices = [_across(snapshot, chosen), _colour(snapshot, chosen)]
    return [
        *(choice for choice in choices if len(choice.alternatives) > 1),
        *(switch for applies, switch in switches if applies),
    ]


def _across(snapshot: Snapshot, chosen: Roles | None) -> Choice:
    alternatives = [
        Alternative(
            one.name,
            chosen is not None and chosen.across is one,
            {"against": one.name, "against_fitted": False},
        )
        for one in variables_of(snapshot.problem)
    ]
    if offers_fitted(snapshot.problem, snapshot.display):
        alternatives.append(Alternative(tr("Fitted values"), not chosen, {"against_fitted": True}))
    name = next(shortened(one.text, 16) for one in alternatives if one.is_chosen)
    teaching = tr("What to plot y against. The line is the mean prediction over the other x's.")
    return Choice("against", tr("Against: {name}", name=name), teaching, alternatives)


def _colour(snapshot: Snapshot, chosen: Roles | None) -> Choice:
    grouping = chosen.grouping if chosen else None
    alternatives = [
        Alternative(one.name, one is grouping, {"colour_by": one.name})
        for one in variables_of(snapshot.problem)
        if chosen and one.levels and one is not chosen.across
    ]
    alternatives.append(Alternative(tr("No groups"), grouping is None, {"colour_by": ""}))
    name = next(shortened(one.text, 16) for one in alternatives if one.is_chosen)
    teaching = tr("The column whose groups each get a colour and a line.")
    return Choice("colour_by", tr("Colour: {name}", name=name), teaching, alternatives)


def _axes(snapshot: Snapshot) -> object:
    chosen = roles(snapshot.problem, snapshot.display)
    return chosen and chosen.across.name, snapshot.display.from_zero


FIT = Plot(lambda: tr("Fit"), fit_scene, "fit", options=_options, axes=_axes)
