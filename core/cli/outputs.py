"""The files that `slopelab fit` was asked to write."""

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from core import formatting
from core.errors import UserError
from core.export.presets import FIGURE_PRESETS, in_pixels
from core.export.registry import EXPORTS, Subject, check_target, export
from core.i18n import tr
from core.planning import make_plan, take_snapshot
from core.project import SUFFIX, Project, is_project
from core.project.archive import save_project
from core.project.figures import Figure
from core.snapshot import Snapshot


def check_outputs(options: Namespace, sources: Iterable[Path] = ()) -> None:
    """No export may replace a file that is being read, or one of a project's `sources`."""
    targets = [("figure", path) for _, path in options.plot]
    targets += [(_kind_by_suffix(path), path) for _, path in options.figure]
    if options.animation:
        targets.append(("animation", options.animation[1]))
    for kind, path in [*targets, *_plain_targets(options)]:
        check_target(kind, path, [options.file, options.source, options.join, *sources])
    if options.save and not is_project(options.save):
        raise UserError(tr("A project's name must end in {suffix}.", suffix=SUFFIX))


def write_outputs(subject: Subject, opened: Project, options: Namespace) -> None:
    """`opened` is the project as it was before this command's run."""
    named = [(_find(opened, name, path), path) for name, path in options.figure]
    for figure, path in named:
        snapshot = _as_saved(opened, subject.snapshot, options.epoch)
        as_saved = replace(subject, snapshot=snapshot, figure=_adjusted(figure, options))
        export(_kind_by_suffix(path), as_saved, path)
    for kinds, path in options.plot:
        export("figure", replace(subject, figure=_adjusted(Figure(kinds=kinds), options)), path)
    if options.animation:
        from core.export.animation import usual_animation

        kinds, path = options.animation
        usual = usual_animation(subject.snapshot)
        figure = _adjusted(replace(usual, kinds=kinds or usual.kinds), options)
        export("animation", replace(subject, figure=figure), path)
    for kind, path in _plain_targets(options):
        export(kind, subject, path)
    if options.save:
        save_project(subject.project, options.save)


def _plain_targets(options: Namespace) -> list[tuple[str, Path]]:
    """The exports that need nothing but a path."""
    kinds = (kind for kind, one in EXPORTS.items() if not one.draws_figure)
    return [(kind, path) for kind in kinds if (path := getattr(options, kind))]


def _kind_by_suffix(path: Path) -> str:
    return "animation" if path.suffix.lower() in EXPORTS["animation"].formats else "figure"


def _find(project: Project, name: str, path: Path) -> Figure:
    is_animation = _kind_by_suffix(path) == "animation"
    named = {figure.name: figure for figure in project.figures if figure.name}
    if name not in named:
        names = formatting.listing(list(map(formatting.quoted, named))) or formatting.DASH
        message = tr(
            "There is no figure named {name}. The project's figures: {names}",
            name=formatting.quoted(name),
            names=names,
        )
        raise UserError(message)
    if named[name].is_animation != is_animation:
        raise UserError(tr("An animation is saved as .gif, and a figure as .png, .svg or .pdf."))
    return named[name]


def _as_saved(opened: Project, latest: Snapshot, epoch: int | None) -> Snapshot:
    """The runs as the window showed them, unless options have changed the model under them."""
    shown = None if opened.shown_run is None else opened.runs[opened.shown_run]
    if shown and not shown.fits(latest.problem):
        return latest
    plan = make_plan(opened.table, opened.spec, opened.settings)
    epoch = opened.shown_epoch if epoch is None else epoch
    snapshot = take_snapshot(plan, opened.display, opened.runs, shown, epoch)
    return replace(
        snapshot, prediction=latest.prediction, models=latest.models, made_up=latest.made_up
    )


def _adjusted(figure: Figure, options: Namespace) -> Figure:
    if figure.is_animation:
        size = in_pixels(*options.pixels) if options.pixels else {}
        greyscale = figure.greyscale or "greyscale" in options.preset
        seconds = options.seconds or figure.seconds
        return replace(figure, **size, greyscale=greyscale, seconds=seconds)
    for name in options.preset:
        figure = FIGURE_PRESETS[name].applied(figure)
    return replace(figure, dpi=options.dpi or figure.dpi)
