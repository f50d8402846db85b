"""The files that `slopelab fit` was asked to write."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from core.errors import UserError
from core.export.page import usual_page
from core.export.registry import EXPORTS, Subject, check_target, export
from core.i18n import tr
from core.project import SUFFIX, Project, is_project
from core.project.archive import save_project


def _plain_targets(options: Namespace) -> dict[str, Path]:
    """The exports that need nothing but a path."""
    paths = {kind: getattr(options, kind) for kind in EXPORTS if kind != "figure"}
    return {kind: path for kind, path in paths.items() if path}


def check_outputs(options: Namespace) -> None:
    for _, path in options.plot:
        check_target("figure", path, [options.file])
    for kind, path in _plain_targets(options).items():
        check_target(kind, path, [options.file])
    if options.save and not is_project(options.save):
        raise UserError(tr("A project's name must end in {suffix}.", suffix=SUFFIX))


def write_outputs(subject: Subject, opened: Project, options: Namespace) -> None:
    """`opened` is the project as it was before this command's run."""
    for kinds, path in options.plot:
        export("figure", replace(subject, figure=usual_page(kinds, options.dpi)), path)
    for kind, path in _plain_targets(options).items():
        export(kind, subject, path)
    if options.save:
        save_project(subject.project, options.save)
