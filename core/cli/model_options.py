"""The options that choose the model, and how to descend."""

import argparse
from dataclasses import replace

from core.cli.values import number, overridden
from core.descent.optimizers import OPTIMIZERS, all_parameters
from core.descent.settings import MAX_DECAY, MAX_ITERATIONS, RATE_RANGE, Settings
from core.errors import UserError
from core.formatting import quoted
from core.i18n import tr
from core.model.first_choice import complete
from core.model.losses import LOSS_PARAMETERS, LOSSES
from core.model.penalties import PENALTIES
from core.model.spec import (
    MAX_DEGREE,
    MAX_STRENGTH,
    MAX_VALIDATION,
    NamedModel,
    Spec,
)
from core.model.standard_errors import ERROR_KINDS
from core.problem import Problem
from core.project.display import Display
from core.statistics.gaps import groups_of
from core.statistics.prediction import fitted_as_if
from core.statistics.variables import variable_for
from core.table.table import Table

_whole = number(0, 2**31 - 1, int)


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("model").add_argument
    add("--x", action="append", metavar="COL", help="a name, or a position from 1; repeatable")
    add("--y", metavar="COL")
    repeated: dict = {"action": "append", "default": []}
    add("--degree", dest="powers", type=_degree, metavar="[COL=]N", help="repeatable", **repeated)
    add("--reference", type=_reference, metavar="COL=LEVEL", help="repeatable", **repeated)
    add("--interact", nargs=2, metavar=("A", "B"), help="two x's; repeatable", **repeated)
    add("--no-intercept", dest="intercept", action="store_const", const=False)
    add("--weights", metavar="COL", help="how much each row counts")
    add("--errors", choices=list(ERROR_KINDS), help="the kind of standard errors")
    add("--cluster", metavar="COL", help="cluster the standard errors by this column")
    add("--loss", choices=list(LOSSES))
    for key, one in LOSS_PARAMETERS.items():
        default = "follows the data" if one.default is None else one.default
        add(
            f"--{key}",
            type=number(one.low, one.high),
            help=f"the loss's {one.symbol}; default: {default}",
        )
    add("--penalty", choices=list(PENALTIES))
    add("--lambda", dest="strength", type=number(0, MAX_STRENGTH), metavar="L", help="default: 1")
    add("--validation", type=number(0, MAX_VALIDATION), metavar="SHARE", help="to hold out")
    add("--split-seed", type=_whole, metavar="N", help="for choosing them; default: 0")
    add("--lead", metavar="COL", help="the x that the result in words is about")
    add("--by", metavar="COL", help="the groups of the table by group; '' for none")
    add("--as-if", type=_reference, metavar="COL=VALUE", help="for every row's prediction")
    add("--keep-model", metavar="NAME", help="add this model to the project's table of models")
    add("--diagnostics", action="store_true", help="add the findings to the JSON too")

    add = parser.add_argument_group("training").add_argument
    add("--alpha", dest="learning_rate", type=number(*RATE_RANGE), help="default: follows the data")
    add("--iterations", type=number(1, MAX_ITERATIONS, int), help="default: follows the data")
    add(
        "--no-scale",
        dest="scale",
        action="store_const",
        const=False,
        help="use the raw terms, in descent and in a penalty",
    )
    add(
        "--decorrelate",
        action="store_const",
        const=True,
        help="descend on uncorrelated terms; Auto does so when it must",
    )
    add("--optimizer", choices=list(OPTIMIZERS))
    for key, one in all_parameters().items():
        add(f"--{key}", type=number(one.low, one.high), help=f"default: {one.default}")
    add("--decay", type=number(0, MAX_DECAY), metavar="K", help="α / (1 + K·(epoch − 1))")
    add("--batch-size", type=number(1, 2**31 - 1, int), help="default: all rows")
    add("--seed", type=_whole, help="for shuffling the batches; default: 0")
    add("--start", type=number(-1e200, 1e200), nargs="+", metavar="COEF", help="default: zeros")
    compare: dict = {"dest": "comparisons", "action": "append_const", "default": []}
    add("--compare", const="rates", help="also run five rates, slow to unstable", **compare)
    add("--compare-batches", const="batches", help="also run three batch sizes", **compare)
    add("--compare-optimizers", const="optimizers", help="also run each optimiser", **compare)


def _degree(text: str) -> tuple[str, int]:
    column, _, degree = text.rpartition("=")
    return column, int(number(1, MAX_DEGREE, int)(degree))


def _reference(text: str) -> tuple[str, str]:
    column, sign, level = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"{text!r} is not COL=LEVEL")
    return column, level.strip()


def chosen_spec(saved: Spec, table: Table, options: argparse.Namespace) -> Spec:
    """A project's model, or the first choice for a table, as the options change it."""
    columns = {
        "x": options.x and tuple(map(table.find, options.x)),
        "y": options.y and table.find(options.y),
        "weights": options.weights and table.find(options.weights),
        "cluster": options.cluster and table.find(options.cluster),
        "errors": options.errors or (options.cluster and "clustered"),
        "old_loss_defaults": False if options.loss else None,
    }
    spec = complete(overridden(saved, options, penalise_scaled=options.scale, **columns), table)
    for column, degree in sorted(options.powers, key=lambda pair: bool(pair[0])):
        if column:
            spec = spec.with_degree(_an_x(column, spec, table, is_text=False), degree)
        else:
            spec = replace(spec, degree=degree, degrees=())
    for column, level in options.reference:
        spec = spec.with_reference(_an_x(column, spec, table, is_text=True), level)
    for pair in options.interact:
        first, second = (_an_x(column, spec, table) for column in pair)
        if first == second:
            raise UserError(tr("An interaction needs two different columns."))
        spec = replace(spec, interactions=(*spec.interactions, (first, second)))
    needs_clusters = ERROR_KINDS[spec.errors].needs_clusters
    if (options.cluster and not needs_clusters) or (
        options.errors and needs_clusters and not spec.cluster
    ):
        raise UserError(tr("--cluster goes with --errors clustered, and with no other kind."))
    if options.strength is not None and spec.penalty == "none":
        raise UserError(tr("--lambda needs --penalty ridge or --penalty lasso."))
    for key, parameter in LOSS_PARAMETERS.items():
        if (value := getattr(options, key)) is None:
            continue
        if parameter not in LOSSES[spec.loss].parameters:
            owner = next(name for name, loss in LOSSES.items() if parameter in loss.parameters)
            raise UserError(tr("--{option} needs --loss {loss}.", option=key, loss=owner))
        spec = spec.with_loss_parameter(key, value)
    return spec


def chosen_view(table: Table, options: argparse.Namespace) -> dict[str, object]:
    """The fields of `Display` that name columns."""
    view: dict[str, object] = {}
    for field in ("lead", "against", "colour_by", "by"):
        if wanted := getattr(options, field):
            view[field] = table.find(wanted)
    if options.against:
        view["against_fitted"] = bool(options.against_fitted)
    if options.as_if:
        view["as_if"] = table.find(options.as_if[0]), options.as_if[1]
    return view


def check_view(problem: Problem, display: Display, options: argparse.Namespace) -> None:
    """The window passes over a choice that does not suit the model. One given here is an error."""
    for field in ("lead", "against", "colour_by"):
        if getattr(options, field) and not variable_for(problem, name := getattr(display, field)):
            raise UserError(tr("{name} is not an x. Add it with --x.", name=quoted(name)))
    colours = variable_for(problem, display.colour_by or "") if options.colour_by else None
    if colours and not colours.levels:
        raise UserError(
            tr(
                "{name} holds numbers, so it has no groups. --kind can make it text.",
                name=quoted(colours.name),
            )
        )
    if options.by:
        groups_of(problem, display.by or "")
    if options.as_if and display.as_if:
        fitted_as_if(problem, *display.as_if)


def kept_models(
    saved: tuple[NamedModel, ...], spec: Spec, options: argparse.Namespace
) -> tuple[NamedModel, ...]:
    """A model takes the place of one with the same name."""
    if not (name := options.keep_model):
        return saved
    return tuple(({model.name: model for model in saved} | {name: NamedModel(name, spec)}).values())


def _an_x(wanted: str, spec: Spec, table: Table, is_text: bool | None = None) -> str:
    name = table.find(wanted)
    if name not in spec.x:
        raise UserError(tr("{name} is not an x. Add it with --x.", name=quoted(name)))
    if is_text is False and table[name].is_text:
        raise UserError(tr("{name} holds text, so it has no degree.", name=quoted(name)))
    if is_text and not table[name].is_text:
        raise UserError(
            tr(
                "{name} holds numbers, so it has no reference level. --kind can make it text.",
                name=quoted(name),
            )
        )
    return name


def chosen_settings(saved: Settings, options: argparse.Namespace) -> Settings:
    settings = overridden(
        saved,
        options,
        auto_rate=None if options.learning_rate is None else False,
        auto_iterations=None if options.iterations is None else False,
        start=options.start and tuple(options.start),
        decorrelate=options.decorrelate or options.scale,  # --no-scale takes a saved choice back.
    )
    for key, parameter in all_parameters().items():
        if (value := getattr(options, key.replace("-", "_"))) is not None:
            settings = settings.with_parameter(parameter, value)
    return settings
