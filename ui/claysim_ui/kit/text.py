"""Labels, tooltips and announcements that never read users' text as markup."""

import html

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QLabel, QSizePolicy, QWidget

from claysim_ui.kit.bidi import is_mixed, ordered


def escape_mnemonics(text: str) -> str:
    """Escape `&`, which a button or a menu would read as marking a shortcut."""
    return text.replace("&", "&&")


def set_role(widget: QWidget, role: str) -> None:
    """Change which of the style sheet's variants a widget has."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)
        QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))


def set_tip(widget: QWidget, text: str) -> None:
    """Set a tooltip. It is the accessible description too, unless there is another, as Qt would read out its HTML."""
    if widget.accessibleDescription() in ("", widget.property("tip")):
        widget.setAccessibleDescription(text)
    widget.setProperty("tip", text)
    widget.setToolTip(tip(text))


def tip(text: str) -> str:
    """Return text as tooltip HTML, with any tags escaped."""
    wrap = "pre" if len(text) < 60 else "pre-wrap"
    return f'<p style="white-space:{wrap}">{html.escape(text)}</p>' if text else ""


def key_text(keys: QKeySequence | QKeySequence.StandardKey) -> str:
    """Return a shortcut as this operating system writes it."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def with_key(text: str, keys: QKeySequence | QKeySequence.StandardKey) -> str:
    return f"{text} ({key_text(keys)})"


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader speak the text."""
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


class Label(QLabel):
    """A plain-text label. Roles: display, title, heading, strong, quiet, field, capitals, problem."""

    def __init__(self, text: str = "", role: str = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setText(text)

    def setText(self, text: str) -> None:
        self._text = text = text.upper() if self.property("role") == "capitals" else text
        super().setText("\n".join(map(ordered, text.split("\n"))) if is_mixed(text) else text)

    def text(self) -> str:
        """Return the text without the direction marks that it is shown with."""
        return self._text


class Elided(Label):
    """A one-line label that is cut with … when it does not fit."""

    cut = Qt.TextElideMode.ElideRight

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        super().setText(text)
        self._update_tip()

    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_tip()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), int(self.alignment()), ordered(self._shown()))

    def _shown(self) -> str:
        return self.fontMetrics().elidedText(self.text(), self.cut, self.contentsRect().width())

    def _update_tip(self) -> None:
        set_tip(self, "" if self._shown() == self.text() else self.text())


class ProblemLabel(Label):
    """A label for an input's error message, hidden while there is none."""

    def __init__(self) -> None:
        super().__init__("", "problem", wrap=True)
        self.hide()

    def say(self, text: str) -> None:
        starts_with_a_word = text.partition(" ")[0].isalpha()  # and not with a file's name
        self.setText(text[:1].upper() + text[1:] if starts_with_a_word else text)
        self.setVisible(bool(text))
        announce(self, text)
