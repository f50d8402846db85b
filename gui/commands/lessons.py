"""The Lessons menu, and moving from step to step."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from core.i18n import tr
from core.lessons.lesson import Lesson, lessons
from gui import preferences
from gui.commands.actions import Menu
from gui.commands.files import FileCommands
from gui.state.tutor import Tutor, finished_lessons
from gui.state.workspace import Workspace
from gui.widgets import literal


class LessonCommands(QObject):
    def __init__(self, workspace: Workspace, files: FileCommands) -> None:
        super().__init__(workspace)
        self._workspace, self._files = workspace, files
        self.tutor = Tutor(workspace)

    def menu(self) -> Menu:
        return Menu(tr("&Lessons"), [], self._list_lessons)

    def offer_the_first(self) -> None:
        """One more button on the line that is there anyway, until a lesson has been tried."""
        if not preferences.recall("has_tried_a_lesson", False):
            offer = (tr("New to this? Take the first lesson"), lambda: self.go_to(lessons()[0]))
            notices = self._workspace.notices
            notices.announce(replace(notices.current, choices=(offer,)))

    def go_to(self, lesson: Lesson, index: int = 0) -> None:
        """Within the lessons the notes come along, and only the user's own work prompts to save."""
        workspace = self._workspace
        if not self._files.saving.come_to_rest():
            return
        if self.tutor.lesson and not self.tutor.has_own_work and not workspace.own_file:
            self._stage(lesson, index, workspace.notes)
        else:
            self._files.saving.if_work_is_safe(partial(self._stage, lesson, index, ""))

    def move(self, steps: int) -> None:
        """Past the last step comes the next lesson, and past the last lesson the end."""
        if (lesson := self.tutor.lesson) is None:
            return
        if (index := self.tutor.index + steps) < len(lesson.steps):
            self.go_to(lesson, index)
        elif lesson.number < len(lessons()):
            self.go_to(lessons()[lesson.number])
        else:
            self.leave()

    def leave(self) -> None:
        """The project stays, to be played with, but no longer keeps its secrets."""
        self.tutor.leave()
        self._workspace.set_display(hide_answers=False)

    def _stage(self, lesson: Lesson, index: int, notes: str) -> None:
        preferences.remember("has_tried_a_lesson", True)
        self.tutor.begin(lesson, index, partial(self._files.show, is_exploring=True))
        self._workspace.set_notes(notes)

    def _list_lessons(self, menu: QMenu) -> None:
        menu.clear()
        finished = finished_lessons()
        for lesson in lessons():
            title = literal(f"{lesson.number}. {lesson.title}")
            action = menu.addAction(title, partial(self.go_to, lesson, 0))
            action.setCheckable(lesson.key in finished)
            action.setChecked(lesson.key in finished)
