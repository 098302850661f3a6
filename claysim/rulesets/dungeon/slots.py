"""The longer declarations of a stat block's fields, with the column headings that mean each."""

from enum import StrEnum

from claysim.api import Number, Pick, Rows, Text
from claysim.rulesets.dungeon import fields
from claysim.rulesets.dungeon.gear import POTION, SPELLS, Item, Spell
from claysim.rulesets.dungeon.tables import EDITIONS, Alignment, CharacterClass, Edition
from claysim.rulesets.dungeon.weapons import WEAPONS, Weapon

ABILITIES = ("strength", "intelligence", "wisdom", "constitution", "dexterity", "charisma")
MOST_EXPERIENCE = 999_999_999


class Undead(StrEnum):
    YES = "yes"
    NO = "no"


def ability(name: str) -> Number:
    return Number(name.capitalize(), high=25, section="Abilities", aliases=(name[:3],))


NAME = Text("Name", aliases=("monster", "creature", "monster name", "character", "beast"), listed=True)
KIND = Pick(
    "Class",
    among={kind: kind.capitalize() for kind in CharacterClass},
    spellings={"fighting man": CharacterClass.FIGHTER}
    | dict.fromkeys(("mage", "wizard", "mu"), CharacterClass.MAGIC_USER)
    | dict.fromkeys(("normal man", "nh", "nm", "commoner"), CharacterClass.NORMAL_HUMAN)
    | {"hobbit": CharacterClass.HALFLING},
)
AC = fields.ArmourField(
    "Armour class",
    aliases=("armor class", "armour", "armor", "dac", "descending ac"),
    help="9 is unarmoured. Type an ascending one as [14]",
    listed=True,
)
HD = fields.HitDiceField("Hit dice", aliases=("hit die",), help="4+1, 1/2, 1-1, or 12 hp", listed=True)
ATTACKS = Text(
    "Attacks",
    most=1_000,
    aliases=("attack", "at", "att", "atk", "atks", "no of attacks", "no attacks", "number of attacks", "num attacks"),
)
DAMAGE = fields.DamageField(
    "Damage",
    aliases=("d", "dam", "dmg", "damage attack", "damage per attack", "damage a round", "melee notation"),
    help="1d8, 2-8, or 2 × claw 1d4 / bite 1d8 + poison",
)
SPECIALS = fields.SpecialsField("Specials", aliases=("special",))
APPEARING = fields.Amount(
    "Appearing",
    optional=True,
    aliases=("number", "number appearing", "no appearing", "num appearing", "na", "app", "no enc", "no encountered"),
)
ALIGNMENT = Pick(
    "Alignment",
    among={alignment: alignment.capitalize() for alignment in Alignment},
    spellings={word: each for each in Alignment for word in (each[0], each.replace("ful", "").replace("tic", "s"))}
    | dict.fromkeys(("neutrality", "true neutral"), Alignment.NEUTRAL),
    aliases=("al", "align"),
)
SPELL_ROWS = Rows("Spells", row=Spell, example="Lightning x2 (harm 6d6)", known=SPELLS, section="Spells")
ITEM_ROWS = Rows("Items", row=Item, example="Torch x6", known=(POTION,), section="Items", aliases=("equipment",))
WEAPON_ROWS = Rows("Other weapons", row=Weapon, example="Sling (1d4)", known=WEAPONS, section="Other weapons", most=20)
EDITION = Pick(
    "Edition",
    among=EDITIONS,
    spellings=dict.fromkeys(("basic", "expert", "ose"), Edition.BASIC) | {"1977.0": Edition.ORIGINAL},
)
THAC0 = fields.Thac0Field(
    "THAC0",
    low=-10,
    high=30,
    blank="By the tables",
    aliases=("thaco", "to hit ac 0", "to hit armour class 0", "to hit armor class 0"),
    help="The roll that hits armour class 0",
)
SAVES = fields.SavesField("Saves", aliases=("saving throws", "sv", "save as"), help="D12 W13 P14 B15 S16, or F2")
XP_VALUE = fields.Points(
    "Experience value", high=MOST_EXPERIENCE, blank="By the tables", aliases=("xp award", "experience points value")
)
STARS = Number("Stars", high=12, help="The asterisks after its hit dice, which raise its experience value")
UNDEAD = Pick(
    "Undead",
    among={Undead.YES: "Yes", Undead.NO: "No"},
    spellings={"true": Undead.YES, "false": Undead.NO},
    blank="By its name",
)
EXPERIENCE = fields.Points("Experience", high=MOST_EXPERIENCE, aliases=("xp", "exp", "experience points"))
XP_BONUS = Number("Experience bonus", low=-100, high=100, blank="By prime requisite", help="As a percentage")
GOLD = fields.Points("Gold", high=MOST_EXPERIENCE, aliases=("gp", "gold pieces"))
HOARD = fields.Coins("Gold", high=MOST_EXPERIENCE, help="Or mixed coins, as in 500 gp, 2000 sp")
