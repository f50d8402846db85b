"""The strip that leads through a lesson: a question, then a task, then the explanation."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from core.i18n import tr
from core.lessons.lesson import Lesson, Step, lessons
from gui.central_area import CentralArea
from gui.commands.lessons import LessonCommands
from gui.layout.flow import Flow
from gui.lessons.ring import Ring
from gui.widgets import Card, column, label, literal, push_button, row, set_role, tool_button

_MOST_OPTIONS = 3


class LessonStrip(Card):
    def __init__(self, commands: LessonCommands, central: CentralArea) -> None:
        super().__init__()
        self._commands, self._tutor, self._central = commands, commands.tutor, central
        self.rings: list[Ring] = []
        self.hide()
        self._tutor.changed.connect(self.refresh)
        self._tutor.staged.connect(self._set_the_scene)
        if central.viewpoint.is_presenting:  # A presenter's clicker sends these two keys.
            QShortcut(QKeySequence(Qt.Key.Key_PageDown), self, self._go_on)
            QShortcut(QKeySequence(Qt.Key.Key_PageUp), self, self._go_back)

    def refresh(self) -> None:
        lesson, step = self._tutor.lesson, self._tutor.step
        is_acting = step is not None and self._tutor.phase == "act"
        self._point_at(step.controls if step and is_acting else ())
        if step and self._tutor.phase == "explain":  # A small screen needs the row for the plots.
            self._central.controls.fold.setChecked(False)
        if lesson and step:
            if self.layout() is None:
                self._build()
            self._show(lesson, step)
        self.setVisible(step is not None)

    def _go_on(self) -> None:
        """Past the question, then the task unless it takes a hand on a plot, then the next step."""
        step, phase = self._tutor.step, self._tutor.phase
        if phase == "predict":
            self._tutor.predict(None)
            return
        if step and step.controls and phase == "act":
            has_choices = self._tutor.set_what_is_asked()
            if button := self._central.findChild(QPushButton, step.controls[-1]):
                button.click()
            if has_choices or button:
                return
        self._commands.move(1)

    def _go_back(self) -> None:
        """To this step's question, and from there to the step before."""
        is_at_start = self._tutor.phase == "predict" and self._tutor.index > 0
        self._commands.move(-1 if is_at_start else 0)

    def _build(self) -> None:
        commands = self._commands
        self.heading, self.place = label(role="heading"), label(role="muted")
        self.text = label(wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.options = [
            push_button("", partial(self._tutor.predict, at)) for at in range(_MOST_OPTIONS)
        ]
        self.reply = label()
        self.again_button = push_button(tr("Start this step again"), partial(commands.move, 0))
        self.next_button = push_button("", partial(commands.move, 1))
        self.back_button = tool_button(tr("The step before"), partial(commands.move, -1), "back")
        again = tool_button(self.again_button.text(), partial(commands.move, 0), "reset")
        self.skip_button = tool_button(tr("Skip this step"), partial(commands.move, 1), "forward")
        self.leave_button = tool_button(tr("Leave the lesson"), commands.leave, "close")
        answers = (*self.options, self.again_button, self.next_button)
        for button in answers:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # It hides itself when clicked.
        set_role(self.next_button, "primary")

        steering = (self.back_button, again, self.skip_button, self.leave_button)
        foot = row(Flow(*answers, self.reply), self.heading, self.place)
        foot.setStretch(0, 1)
        foot.setSpacing(8)
        foot.addLayout(row(*steering, spacing=0))
        self.setLayout(layout := column(self.text, foot))
        for first, second in pairwise((self.text, *answers, *steering)):
            self.setTabOrder(first, second)
        layout.setContentsMargins(12, 8, 6, 6)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        # The plots should hold still from the question to the explanation.
        self.text.setMinimumHeight(2 * self.text.fontMetrics().lineSpacing() + 2)
        self.reply.setMinimumHeight(self.next_button.sizeHint().height())

    def _show(self, lesson: Lesson, step: Step) -> None:
        tutor, phase = self._tutor, self._tutor.phase
        self.heading.setText(f"{lesson.number}. {lesson.title}")
        self.place.setText(f"{tutor.index + 1} / {len(lesson.steps)}")
        texts = {"predict": step.question, "explain": step.explanation}
        self.text.setText(str(texts.get(phase, step.task)))
        for at, button in enumerate(self.options):
            is_offered = phase == "predict" and at < len(step.options)
            button.setText(literal(str(step.options[at])) if is_offered else "")
            button.setVisible(is_offered)
        self.next_button.setText(self._what_comes_next(lesson))
        self.next_button.setVisible(phase == "explain")
        self.again_button.setVisible(phase == "astray")
        self.back_button.setEnabled(tutor.index > 0)
        self._show_reply(step)

    def _show_reply(self, step: Step) -> None:
        tutor = self._tutor
        text, role = "", "muted"
        if tutor.phase == "astray":
            text, role = tr("Something else was changed too."), "warning"
        elif tutor.phase == "act" and tutor.guess is not None:
            text = tr("Your guess: {guess}", guess=step.options[tutor.guess])
        elif tutor.phase == "explain" and tutor.guess is None:
            text = tr("The answer: {answer}", answer=step.options[step.answer])
        elif tutor.phase == "explain" and tutor.guess == step.answer:
            text, role = tr("You guessed right: {guess}", guess=step.options[step.answer]), "good"
        elif tutor.phase == "explain":
            text = tr(
                "Not what you expected. The answer: {answer}", answer=step.options[step.answer]
            )
            role = "warning"
        self.reply.setText(text)
        set_role(self.reply, role)

    def _what_comes_next(self, lesson: Lesson) -> str:
        if not self._tutor.is_at_last_step:
            return tr("Go on")
        return tr("Next lesson") if lesson.number < len(lessons()) else tr("Finish")

    def _set_the_scene(self) -> None:
        step = self._tutor.step
        if step:  # Tab then leads to the options, and a stray Space presses nothing.
            self.text.setFocus()
        self._central.spotlight(step.show if step else ())

    def _point_at(self, names: tuple[str, ...]) -> None:
        for ring in self.rings:
            ring.hide()
            ring.deleteLater()
        for name in reversed(names):  # The first ends up with the focus.
            if control := self._central.findChild(QWidget, name):
                self._central.reveal(control)
                control.setFocus(Qt.FocusReason.TabFocusReason)
        self.rings = [Ring(name, self._central) for name in names]
