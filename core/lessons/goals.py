"""Whether the student has done what a step asks, judged by what the window now shows."""

import math
from dataclasses import asdict, replace
from typing import Any

from core.lessons.lesson import Step, Values
from core.project import Project
from core.snapshot import Snapshot


def facts(snapshot: Snapshot) -> Values:
    """All that a goal can name. The settings are the shown run's, so typing alone meets no goal."""
    problem, track = snapshot.problem, snapshot.current
    found = asdict(problem.spec) | {
        "degree": max(feature.degree for feature in problem.basis.features),
        "by_hand": snapshot.by_hand,
        "cost": snapshot.measures.cost,
        "minimum": problem.exact.cost,
        "pinned_runs": sum(one.run.pinned for one in snapshot.compared),
    }
    if track:
        rows = problem.exact.row_count
        batches = math.ceil(rows / (track.run.settings.batch_size or rows))
        found |= asdict(track.run.settings) | {
            "epoch": track.epoch,
            "updates": track.epoch * batches + track.batch,
            "finished": snapshot.planned_epochs == 0,
        }
    return found


def is_met(goal: Values, found: Values) -> bool:
    return all(name in found and _suits(found[name], wanted) for name, wanted in goal.items())


def has_strayed(step: Step, staged: Project, snapshot: Snapshot) -> bool:
    """Whether more was changed than the step asked for, so that its explanation may be untrue."""
    free = {*step.goal, "iterations", "auto_iterations", "auto_rate"}
    if staged.settings.auto_rate:
        free |= {"learning_rate", "decorrelate"}
    if step.by_hand:
        free.add("start")
    if "degree" in free:
        free.add("degrees")
    settings = replace(snapshot.settings, start=snapshot.settings_shown.start)
    before = asdict(staged.spec) | asdict(staged.settings)
    now = asdict(snapshot.problem.spec) | asdict(settings)
    return any(now[name] != value for name, value in before.items() if name not in free)


def _suits(value: Any, wanted: Any) -> bool:
    """`wanted` is the value itself, or a table with `at_least`, `at_most` or both."""
    if isinstance(wanted, dict):
        return value is not None and (
            wanted.get("at_least", value) <= value <= wanted.get("at_most", value)
        )
    return bool(value == wanted)
