"""The model's highlights in the window: their marks, their keys and the sensitivity slider."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QMenu, QSlider

from qeeditor.jobs.highlights import LiveHighlight, as_shown, between_tags, live_highlights, without
from qeeditor.jobs.job import Change
from qeeditor.jobs.segment import Segment
from qeeditor.models.prediction import Level, Prediction
from qeeditor.text.markup import strip_tags
from qeeditor.text.spans import Span
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.marks import Badge, Mark, Side, Style
from qeeditor.ui.strings import tooltip, tr
from qeeditor.ui.workspace import Workspace

_NOTCHES = 5
"""Of the slider, either side of the model's own thresholds."""
_RECHECK_MS = 1500
_SENSITIVITY = "highlights/sensitivity"


class Highlighting(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._active: LiveHighlight | None = None
        """The one that the caret or the selection is in."""
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(-_NOTCHES, _NOTCHES)
        self.slider.setFixedWidth(90)
        self.slider.setPageStep(1)
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.setAccessibleName(tr("Sensitivity of the highlights"))
        self.slider.setToolTip(tooltip(tr("Fewer highlights to the left, more to the right")))
        self.slider.setValue(int(str(workspace.settings.value(_SENSITIVITY, 0, int))))
        self.slider.valueChanged.connect(self._set_sensitivity)
        self._pause = QTimer(self, singleShot=True, interval=_RECHECK_MS)
        self._pause.timeout.connect(self._recheck)
        self._add_commands()
        workspace.mark_providers.append(self._marks)
        workspace.badge_providers.append(self.remarks)
        workspace.menu_providers.append(self._add_to_menu)
        workspace.predictions.arrived.connect(self._refresh)
        workspace.predictions.cleared.connect(self._refresh)
        workspace.current_changed.connect(self._note_shown)
        workspace.current_changed.connect(self._pause.stop)
        workspace.job_closed.connect(self._pause.stop)
        workspace.selection_changed.connect(self._follow_caret)
        workspace.changed.connect(self._await_pause)

    def of(self, segment: Segment) -> list[LiveHighlight]:
        read, prediction = self._reading(segment)
        if prediction is None:
            return []
        sensitivity = self.slider.value() / _NOTCHES
        return live_highlights(segment, prediction, sensitivity=sensitivity, read=read)

    def remarks(self, segment: Segment) -> list[Badge]:
        _, prediction = self._reading(segment)
        if prediction and prediction.mostly_bad and not segment.edited:
            text = tr("Most of this segment looks wrong. It may be quicker to rewrite it.")
            return [Badge("triangle-alert", text, "warning")]
        return []

    def _add_commands(self) -> None:
        command = partial(Command, menu=Menu.HIGHLIGHTS)
        step, slide = self._step, self.slider.triggerAction
        more, fewer = (
            QSlider.SliderAction.SliderSingleStepAdd,
            QSlider.SliderAction.SliderSingleStepSub,
        )
        add = self._workspace.commands.add
        add(
            command(
                "highlights.next",
                tr("Next highlight"),
                lambda: step(1),
                keys=("Tab",),
                in_editor=True,
            ),
            command(
                "highlights.previous",
                tr("Previous highlight"),
                lambda: step(-1),
                keys=("Shift+Tab",),
                in_editor=True,
            ),
            command(
                "highlights.dismiss",
                tr("Dismiss highlight"),
                lambda: self._dismiss(self._at_caret()),
                keys=("Ctrl+D",),
            ),
        )
        add(
            command(
                "highlights.recheck", tr("Check this segment again"), self._recheck, keys=("F5",)
            ),
            command(
                "highlights.recheck_on_pause",
                tr("Check again when I pause"),
                self._pause.stop,
                checked=False,
            ),
        )
        add(
            command(
                "highlights.more", tr("More highlights"), lambda: slide(more), keys=("Ctrl+F9",)
            ),
            command(
                "highlights.fewer", tr("Fewer highlights"), lambda: slide(fewer), keys=("Shift+F9",)
            ),
            command(
                "highlights.show",
                tr("Show highlights"),
                self._refresh,
                keys=("F9",),
                icon="highlighter",
                checked=True,
            ),
        )

    def _reading(self, segment: Segment) -> tuple[str | None, Prediction | None]:
        """Return the prediction to show, and the text it is about if that is not the MT."""
        predictions = self._workspace.predictions
        if segment.confirmed_here or not self._workspace.commands.is_on("highlights.show"):
            return None, None
        if segment.edited and segment.index in predictions.rechecks:
            return predictions.rechecks[segment.index]
        return None, predictions.get(segment.index)

    def _marks(self, segment: Segment, side: Side) -> Iterator[Mark]:
        _, prediction = self._reading(segment)
        quiet = prediction is not None and prediction.mostly_bad
        current = segment.index == self._workspace.index
        if side is Side.SOURCE and current and (active := self._at_caret()):
            yield from (Mark(*span, Style.ALIGNED) for span in active.source)
        for each in self.of(segment):
            if each.is_omission and side is Side.SOURCE and not quiet:
                tip = tr("Seems to be missing from the translation")
                yield from (Mark(*span, Style.UNTRANSLATED, tip) for span in each.source)
            elif side is Side.TARGET:
                yield Mark(*each.span, _style(each, quiet=quiet), _reason(segment, each))

    def _at_caret(self) -> LiveHighlight | None:
        return self._around(*self._workspace.selection)

    def _around(self, start: int, end: int) -> LiveHighlight | None:
        live = self.of(self._workspace.segment)
        around = [each for each in live if each.start <= start and end <= each.end]
        return min(around, key=lambda each: each.end - each.start, default=None)

    def _follow_caret(self) -> None:
        active, self._active = self._active, self._at_caret()
        if (active and active.source) != (self._active and self._active.source):
            self._workspace.redraw([self._workspace.index])

    def _step(self, step: int) -> None:
        workspace = self._workspace
        if not workspace.commands.is_on("highlights.show"):
            message = tr("The highlights are hidden. {key} shows them.")
            workspace.say(message.format(key=workspace.commands.key_text("highlights.show")))
            return
        if not (found := next(self._ahead(step), None)):
            waiting = workspace.predictions.running and workspace.predictions.pending
            workspace.say(tr("No highlights yet.") if waiting else tr("No highlights are left."))
            return
        segment, highlight = found
        workspace.go_to(segment.index, highlight.span)
        workspace.explain(_reason(segment, highlight).replace("\n", " · "))

    def _ahead(self, step: int) -> Iterator[tuple[Segment, LiveHighlight]]:
        """Yield the highlights from the selection on, through the job and round to it again."""
        here, (start, end) = self._workspace.segment, self._workspace.selection
        own = between_tags(self.of(here), here.target)[::step] if self._workspace.rows else []
        on_one = any(each.span == (start, end) for each in own)
        for each in own:
            after = each.span > (start, end) if on_one else each.end > end or each.start >= end
            if after if step > 0 else each.span < (start, end):
                yield here, each
        read = self._workspace.predictions.efforts
        for segment in self._workspace.following(step):
            if segment.index in read:
                stops = between_tags(self.of(segment), segment.target)
                yield from ((segment, each) for each in stops[::step])
        yield from ((here, each) for each in own)

    def _dismiss(self, highlight: LiveHighlight | None) -> None:
        workspace = self._workspace
        if highlight is None:
            workspace.say(tr("Put the caret in a highlight to dismiss it."))
        elif highlight.in_mt:
            workspace.job.dismiss(workspace.index, highlight.in_mt)
        else:
            read, prediction = workspace.predictions.rechecks[workspace.index]
            workspace.predictions.rechecks[workspace.index] = read, without(prediction, highlight)
            workspace.redraw([workspace.index])

    def _add_to_menu(self, menu: QMenu, side: Side, offset: int) -> None:
        if side is Side.TARGET and (highlight := self._around(offset, offset)):
            menu.addAction(tr("Dismiss highlight"), lambda: self._dismiss(highlight))

    def _await_pause(self, change: Change) -> None:
        if change.name == "type" and self._workspace.commands.is_on("highlights.recheck_on_pause"):
            self._pause.start()

    def _recheck(self) -> None:
        segment = self._workspace.segment
        if segment.edited and strip_tags(segment.target).strip():
            self._workspace.predictions.recheck(segment.index, segment.target)
        else:
            self._workspace.explain(tr("There is no edit to check in this segment."))

    def _set_sensitivity(self, notch: int) -> None:
        self._workspace.settings.setValue(_SENSITIVITY, notch)
        self._refresh()

    def _refresh(self, indexes: list[int] | None = None) -> None:
        workspace = self._workspace
        if workspace.has_job:
            workspace.redraw(indexes)
            if indexes is None or workspace.index in indexes:
                self._note_shown()

    def _note_shown(self) -> None:
        workspace, segment = self._workspace, self._workspace.segment
        model = workspace.predictions.model if self._reading(segment)[1] else ""
        workspace.job.note_shown(segment.index, as_shown(self.of(segment)), model)


def _style(highlight: LiveHighlight, *, quiet: bool) -> Style:
    if highlight.is_omission:
        return Style.OMISSION
    if quiet:
        return Style.QUIET
    return Style.STRONG if highlight.level is Level.STRONG else Style.WEAK


def _reason(segment: Segment, highlight: LiveHighlight) -> str:
    if highlight.is_omission:
        verdict = tr("Something may be missing here ({chance:.0%})")
    elif highlight.level is Level.STRONG:
        verdict = tr("Probably needs an edit ({chance:.0%})")
    else:
        verdict = tr("May need an edit ({chance:.0%})")
    lines = [verdict.format(chance=highlight.p_bad)]
    if highlight.source:
        lines.append(tr("Source: “{words}”").format(words=_quoted(segment, highlight.source)))
    return "\n".join(lines)


def _quoted(segment: Segment, spans: Sequence[Span]) -> str:
    """Return these words of the source, with dots only where others lie between them."""
    ordered = sorted(spans)
    text = segment.source[slice(*ordered[0])]
    for (_, before), (start, end) in pairwise(ordered):
        between = strip_tags(segment.source[before:start])
        text += (" … " if between.strip() else between) + segment.source[start:end]
    return strip_tags(text)
