"""The two stat blocks at the table: whoever acts, with what they can do, and their target."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from claysim.engine.requests import Roll
from claysim.rulesets.dungeon import figures, rules
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter
from claysim.rulesets.dungeon.options import options, usual_option
from claysim_ui.games.dungeon.table.block import BlockAction, StatBlockCard
from claysim_ui.games.dungeon.table.order import Marks
from claysim_ui.kit.layouts import column

_KEYED = 9  # the options that have a digit


class Blocks(QWidget):
    option_chosen = Signal(int)
    commanded = Signal(str)  # a line to enter

    def __init__(self) -> None:
        super().__init__()
        self.actor, self.target = StatBlockCard("Whoever acts", "accent"), StatBlockCard("The target", "focus")
        self.notes = ""  # the encounter's
        self.setLayout(column((self.actor, 6), (self.target, 5), gap=10))

    def show_turn(self, fight: Fight, marks: Marks, option: int | None, roll: Roll | None, *, live: bool) -> None:
        targets = [fight.fighters[at] for at in (marks.targets if marks.cursor is None else [marks.cursor])]
        foe = targets[-1] if targets else None
        if marks.actor is not None:
            self._show_actor(fight, fight.fighters[marks.actor], foe, option, live)
        else:
            self._show_roll(fight, roll)
        if foe is None and self.notes:
            self.target.show_block("Notes", "", {}, self.notes)
        elif foe is None:
            advice = "Click somebody, type their letter, or use ↑ and ↓. To pick several, Ctrl+click or press Space."
            self.target.show_block("No target", "", {}, advice if live else "")
        else:
            title = f"{foe.name} and {len(targets) - 1} more" if targets[1:] else foe.name
            self.target.show_block(title, figures.heading(fight, foe), figures.facts(foe), foe.profile.notes)

    def _show_actor(self, fight: Fight, me: Fighter, foe: Fighter | None, option: int | None, live: bool) -> None:
        chosen = usual_option(me) if option is None else option
        actions = [
            BlockAction(
                str(at + 1) if at < _KEYED else "",
                each.name,
                each.detail,
                partial(self.option_chosen.emit, at),
                at == chosen,
                bool(each.blocked),
            )
            for at, each in enumerate(options(fight, me, foe if foe is not None and foe.side != me.side else None))
        ]
        ready = rules.due(fight) if live else []
        if (alike := sum(each.species == me.species for each in ready)) > 1:
            actions.append(self._command("all", f"All {alike} attack", "at once"))
        if len(ready) > alike:
            actions.append(self._command("side", "Quick round", f"all {len(ready)} attack"))
        facts = {label: text for label, text in figures.facts(me).items() if label != "Attacks" or me.is_monster}
        kind = f"Attack {me.struck + 1}" if me.struck else figures.heading(fight, me)
        self.actor.show_block(me.name, kind, facts, me.profile.notes, actions)

    def _show_roll(self, fight: Fight, roll: Roll | None) -> None:
        if roll is None:
            self.actor.show_block("Nobody acts", "", {}, "")
        elif roll.purpose.startswith("initiative") and not fight.order:
            actions = [
                self._command("", "Roll initiative", "Enter"),
                self._command("next", "Keep the order", "no roll"),
            ]
            if not fight.round:
                actions += [
                    self._command("surprise", "Surprise", "1d6 a side"),
                    self._command("reaction", "Reaction", "2d6"),
                ]
            advice = f"With real dice, type {roll.dice} for {roll.name.replace('The ', 'the ')}"
            advice += ", or each side's die: “4 2”." if roll.dice == "1d6" else "."
            self.actor.show_block(f"Round {fight.round + 1}", "", {}, advice, actions)
        else:
            advice = f"Rolls {roll.dice} for {roll.purpose}. Type what the dice show."
            self.actor.show_block(roll.name, "", {}, advice, [self._command("", "Roll for me", "Enter")])

    def _command(self, word: str, name: str, detail: str) -> BlockAction:
        return BlockAction(word, name, detail, partial(self.commanded.emit, word))
