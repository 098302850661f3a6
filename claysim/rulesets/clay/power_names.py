"""The names of the powers, in the order of the d26."""

from enum import StrEnum

from msgspec import Struct

from claysim.api import Pick


class PowerName(StrEnum):
    DROP = "Drop"
    BOWL = "Bowl"
    POKE = "Poke"
    RESHAPE_LIMB = "Reshape Limb"
    BLOB_OF_DEATH = "Blob of Death"
    RIP_LIMBS_OFF = "Rip Limbs Off"
    CHANGE_PLACES = "Change Places"
    MOVE_OUT_OF_TURN = "Move Out of Turn"
    OPPONENT_AS_MISSILE = "Opponent as Missile"
    DIVIDE_SELF = "Divide Self"
    BORROW_POWER = "Borrow Power"
    REGENERATE = "Regenerate"
    ENDURANCE = "Endurance"
    SPEED = "Speed"
    STOMP = "Stomp"
    MISSILE_ABSORPTION = "Missile Absorption"
    ABSORB_OPPONENT = "Absorb Opponent"
    DRAIN_POWER = "Drain Power"
    CREATE_LIMB = "Create Limb"
    REPEL = "Repel"
    TOSS = "Toss"
    CATCH = "Catch"
    SELF_AS_MISSILE = "Self as Missile"
    TRADE = "Trade"
    PARALYZE = "Paralyze"
    TELEPORT = "Teleport"
    MADE_UP = "Made up"
    ROLLED = "Rolled"
    NONE = "None"


D26 = tuple(PowerName)[:26]


class Talent(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A power as the state stores it: its name and, if it is made up, its words. `power_of` gives its rules."""

    name: PowerName
    title: str = ""  # of a made-up power
    text: str = ""

    def __str__(self) -> str:
        return self.title or ("Made-up power" if self.name == PowerName.MADE_UP else self.name.value)


_SPELLINGS = (
    {str(number): name for number, name in enumerate(D26, 1)}
    | {f"{word} {name}": name for name in D26 for word in ("the", "use")}
    | {
        "reshape one limb": PowerName.RESHAPE_LIMB,
        "reshape": PowerName.RESHAPE_LIMB,
        "blob": PowerName.BLOB_OF_DEATH,
        "rip": PowerName.RIP_LIMBS_OFF,
        "rip limbs": PowerName.RIP_LIMBS_OFF,
        "divide": PowerName.DIVIDE_SELF,
        "borrow": PowerName.BORROW_POWER,
        "regeneration": PowerName.REGENERATE,
        "drain": PowerName.DRAIN_POWER,
        "paralyse": PowerName.PARALYZE,
        "random": PowerName.ROLLED,
        "d26": PowerName.ROLLED,
    }
)

POWER = Pick(
    "Power",
    among={name: name.value for name in D26}
    | {PowerName.MADE_UP: "Made up", PowerName.ROLLED: "Rolled on a d26", PowerName.NONE: "None"},
    spellings=_SPELLINGS,
    section="Body",
    aliases=("special power",),
    listed=True,
)
