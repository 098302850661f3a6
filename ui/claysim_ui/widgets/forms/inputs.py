"""The input for one value of any kind of field. It deals in the text that the field reads and writes."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from claysim.sheets import Field, Number, Pick, Switch, Text
from claysim_ui.kit.buttons import Toggle
from claysim_ui.kit.inputs import LineEdit, Picker, TextBox, set_wrong
from claysim_ui.kit.text import set_tip


class Input(QObject):
    """The input widget for one field."""

    typed = Signal(str, object)  # the text, and an undo merge key that lasts until the focus leaves

    def __init__(self, field: Field, *, role: str = "plain") -> None:
        super().__init__()
        self.wrong = False
        self._merge_key: object = None
        self._field = field
        self.widget = self._make(field, role)
        self.setParent(self.widget)
        self.widget.installEventFilter(self)
        set_tip(self.widget, field.help)

    @property
    def text(self) -> str:
        match self.widget:
            case LineEdit():
                return self.widget.text()
            case TextBox():
                return self.widget.toPlainText()
            case Toggle():
                return self._field.write(self.widget.isChecked())
        assert isinstance(self.widget, Picker)
        return str(self.widget.value or "")

    def show(self, text: str, *, afresh: bool = False) -> None:
        """Set the text. Text that is being typed, or is marked wrong, is kept unless `afresh`."""
        if afresh:
            self._merge_key = None
            self.mark("")
        if self._merge_key is not None or self.wrong or (text == self.text and not afresh):
            return
        match self.widget:
            case LineEdit():
                self.widget.setText(text)
                if not self.widget.hasFocus():
                    self.widget.setCursorPosition(0)
            case TextBox():
                self.widget.blockSignals(True)
                self.widget.setPlainText(text)
                self.widget.blockSignals(False)
            case Toggle():
                self.widget.setChecked(text == self._field.write(True))
            case Picker():
                self.widget.set_value(text)

    def hint(self, implied: str) -> None:
        """Show, while the box is empty, the figure that it stands for."""
        if isinstance(self.widget, LineEdit):
            self.widget.setPlaceholderText(implied or (self._field.blank if isinstance(self._field, Number) else ""))

    def mark(self, problem: str) -> None:
        self.wrong = bool(problem)
        set_wrong(self.widget, self.wrong)
        self.widget.setAccessibleDescription(problem or self._field.help)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._merge_key = None
        return False

    def _make(self, field: Field, role: str) -> QWidget:
        if isinstance(field, Pick):
            blank = {"": field.blank} if field.blank else {}
            picker = Picker(field.label, blank | {str(member): label for member, label in field.among.items()})
            picker.chosen.connect(self._picked)
            return picker
        if isinstance(field, Switch):
            toggle = Toggle(field.label)
            toggle.clicked.connect(self._picked)
            return toggle
        if isinstance(field, Text) and field.lines:
            box = TextBox(field.label)
            box.textChanged.connect(self._typed)
            return box
        entry = LineEdit(field.label, field.blank if isinstance(field, Number) else "", role=role)
        entry.textEdited.connect(self._typed)
        return entry

    def _picked(self) -> None:
        self.typed.emit(self.text, None)

    def _typed(self) -> None:
        if self._merge_key is None:
            self._merge_key = object()
        self.typed.emit(self.text, self._merge_key)
