"""The combat systems. Each is a module with the functions of `System`."""

from typing import Protocol

from claysim.api import Table
from claysim.rulesets.gamebook.fight import Fight, Fighter
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.systems import attack_strength, fabled_lands, lone_wolf


class System(Protocol):
    async def exchange(
        self, fight: Fight, fighter: Fighter, target: Fighter | None, foes: list[Fighter], table: Table
    ) -> None:
        """Play a round between the hero or a companion and these foes. Only the target can be wounded."""

    async def free_blow(self, fight: Fight, striker: Fighter, victim: Fighter, table: Table) -> None:
        """Play a blow that is not answered."""

    async def escape(self, fight: Fight, table: Table) -> None:
        """Pay the price of running away."""

    def attack_text(self, fighter: Fighter, foe: Fighter) -> str:
        """Say in a few words what an attack rolls."""

    def escape_text(self, fight: Fight) -> str: ...


SYSTEMS: dict[Preset, System] = {
    Preset.GOOSE: attack_strength,
    Preset.CLASSIC: attack_strength,
    Preset.LONE_WOLF: lone_wolf,
    Preset.FABLED_LANDS: fabled_lands,
}
