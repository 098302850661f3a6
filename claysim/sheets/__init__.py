"""A sheet is declared once. That declaration validates it, builds its form and maps its columns."""

from claysim.sheets.fields import Dice, Field, Number, Pick, Recorded, Switch, Text, fold_label
from claysim.sheets.form import BadFields, Draft, Form, Sheet, Slot
from claysim.sheets.rows import Row, Rows

__all__ = [
    "BadFields",
    "Dice",
    "Draft",
    "Field",
    "Form",
    "Number",
    "Pick",
    "Recorded",
    "Row",
    "Rows",
    "Sheet",
    "Slot",
    "Switch",
    "Text",
    "fold_label",
]
