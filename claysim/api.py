"""All that a ruleset needs to import. These names are a promise to packages that add one; other modules are not.

>>> from typing import Annotated
>>> class Knight(Sheet, frozen=True, kw_only=True):
...     might: Annotated[int, Number("Might", low=1, high=12)] = 6
>>> Knight.from_cells({"name": "Kay", "might": "9"}).might
9
>>> async def joust(knight, table):
...     throw = await table.roll("2d6", by=knight, purpose="the charge")
...     table.tell(line, who(knight), "rolls", faces(throw))
>>> table = Table()
>>> turn = RulesRunner(joust(Entrant("Kay", 0, Knight(name="Kay"), Form()), table))
>>> turn.answer(Throw(8, (Die(6, 5), Die(6, 3))))
>>> print(*table.take_lines())
Kay rolls [5][3]
"""

from claysim.dice import Die, Throw
from claysim.engine.bots import MOST_ROUNDS
from claysim.engine.capabilities import (
    CoachedBySimulation,
    HasBoard,
    HasRefereeActions,
    HasSheetActions,
    HasStudies,
    Joinable,
    Narrated,
    ReadsPastedForms,
    ReadsTypedOpponents,
    Solvable,
    Uncontested,
    UpdatesSheets,
)
from claysim.engine.cards import Card, Chip, Dial, Tone
from claysim.engine.event_forecast import Chances, EventForecast, Heat
from claysim.engine.lines import Actor, Caption, Change, Cue, Line, Span, Strong, faces, line, secret, signed, who
from claysim.engine.lineup import distinct_names
from claysim.engine.odds import Bot, Endings, Solution, Study, Trial, Unsolved
from claysim.engine.referee_actions import RefereeAction
from claysim.engine.requests import Choice, Decision, Kind, Move, Roll, Takes
from claysim.engine.ruleset import Outcome, Ruleset, supports
from claysim.engine.spots import Spot, read_spot, spot_text
from claysim.engine.state import Entrant
from claysim.engine.table import RulesRunner, Table
from claysim.errors import Refused, quoted
from claysim.sheets.difference import to_plain
from claysim.sheets.fields import Dice, Field, Number, Pick, Recorded, Switch, Text, fold_label
from claysim.sheets.form import COMMON_FIELDS, BadFields, Draft, Figure, Form, Sheet, Slot
from claysim.sheets.rows import Row, Rows
from claysim.text import counted

__all__ = [  # noqa: RUF022
    # The ruleset
    "Ruleset", "Entrant", "Outcome", "Refused", "RefereeAction", "MOST_ROUNDS",
    # Its capabilities
    "HasBoard", "HasRefereeActions", "HasSheetActions", "HasStudies", "Joinable", "Narrated", "ReadsPastedForms",
    "ReadsTypedOpponents", "Solvable", "Uncontested", "UpdatesSheets", "supports", "CoachedBySimulation",
    # Sheets and options
    "Sheet", "Form", "Row", "Slot", "Figure", "Draft", "BadFields", "COMMON_FIELDS", "fold_label", "to_plain",
    # Their fields
    "Field", "Dice", "Number", "Pick", "Recorded", "Rows", "Switch", "Text",
    # Asking
    "Table", "Actor", "Roll", "Throw", "Die", "Choice", "Move", "Takes", "Kind", "Decision", "RulesRunner",
    # Spots on a board
    "Spot", "read_spot", "spot_text",
    # The log
    "Line", "Span", "Change", "Strong", "Caption", "Cue", "line", "secret", "who", "faces",
    # Wording
    "counted", "distinct_names", "quoted", "signed",
    # Fighter cards
    "Card", "Chip", "Tone", "Dial",
    # Odds
    "Solution", "Unsolved", "Endings", "Bot", "Study", "Trial", "EventForecast", "Chances", "Heat",
]  # fmt: skip
