"""The starter bestiary and the sample party.

The monsters have the figures of Turnbull's tables, with dice chosen to give his averages. Morale and the numbers
appearing are house figures, and so is any armour class or hit dice that the tables lost.
"""

from claysim.rulesets.dungeon.gear import CURE, MISSILE, POTION, SLEEP, Item
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.tables import Alignment, CharacterClass

_IMMUNE = "immune to normal weapons"
_WERE = f"{_IMMUNE}; disease"


def _monster(
    name: str, ac: int, hd: str, damage: str, attacks: int, appearing: str, morale: int | None, specials: str = ""
) -> StatBlock:
    sheet = StatBlock(name=name, ac=ac, hd=hd, attacks=str(attacks), damage=damage)
    return sheet.but(appearing=appearing, morale=morale, specials=specials)


def _adventurer(name: str, kind: CharacterClass, level: int, hp: int, ac: int, weapon: str, damage: str) -> StatBlock:
    sheet = StatBlock(name=name, kind=kind, level=level, hp=hp, max_hp=hp, ac=ac, move="12")
    return sheet.but(weapon=weapon, attacks="1", damage=damage)


_ALDRIC = _adventurer("Aldric", CharacterClass.FIGHTER, 3, 19, 2, "Sword", "1d8").but(strength=16, constitution=14)
_BERRIN = _adventurer("Berrin", CharacterClass.CLERIC, 3, 14, 3, "Mace", "1d6").but(wisdom=15, constitution=12)
_MIRABEL = _adventurer("Mirabel", CharacterClass.MAGIC_USER, 3, 9, 9, "Dagger", "1d4").but(strength=8, constitution=9)
_WREN = _adventurer("Wren", CharacterClass.THIEF, 3, 11, 6, "Short sword", "1d6").but(dexterity=16, constitution=11)
PARTY = (
    _ALDRIC.but(hit_bonus=1, damage_bonus=1, enchantment=1, alignment=Alignment.LAWFUL, helm=True, items=(POTION,)),
    _BERRIN.but(alignment=Alignment.LAWFUL, spells=(CURE.but(uses=2),)),
    _MIRABEL.but(intelligence=17, spells=(SLEEP, MISSILE.but(uses=2))),
    _WREN.but(hit_bonus=1, items=(Item(name="Torch", count=6),)),
)

ORC = _monster("Orc", 6, "1", "1d6", 1, "2d4", 8)
OGRE = _monster("Ogre", 5, "4+1", "1d10", 1, "1d4", 10)

BESTIARY = (
    ORC,
    _monster("Kobold", 7, "1/2", "1d4", 1, "4d4", 6),
    _monster("Goblin", 6, "1 1/2", "1d4", 1, "2d4", 7),
    _monster("Gnoll", 5, "1 1/2", "1d8", 1, "1d6", 8),
    OGRE,
    _monster("Hill Giant", 4, "8", "2d8", 1, "1d3", 8),
    _monster("Stone Giant", 4, "9", "3d6", 1, "1d2", 9),
    _monster("Stirge", 7, "1", "1d3", 1, "1d10", 9),
    _monster("Lizard Man (unarmed)", 5, "2+1", "40% 1d3/1d3; 60% 1d8", 2, "2d4", 10),
    _monster("Lizard Man (armed)", 5, "2+1", "1d8", 1, "2d4", 10),
    _monster("Bugbear", 5, "3+1", "2d4", 1, "1d6", 9),
    _monster("Centaur", 5, "4", "1d6 or 1d8", 1, "1d6", 8),
    _monster("Su Monster", 6, "4+2", "4 × 1d3 / 1d8", 5, "1d4", 8),
    _monster("Minotaur", 6, "6", "50% 2d4; 20% 1d3; 30% 1d8", 1, "1d4", 12),
    _monster("Manticore", 4, "6+1", "60% 1d3/1d3/1d8; 40% 6d6", 3, "1d2", 9),
    _monster("Griffon", 3, "7", "40% 1d4/1d4; 60% 2d8", 2, "1d4", 8),
    _monster("Ent", 2, "8", "3d6/3d6", 2, "1d3", 9),
    _monster("Invisible Stalker", 3, "8", "4d4", 1, "1", None),
    _monster("Shadow", 7, "2+2", "1d4", 1, "1d8", None, f"strength drain; {_IMMUNE}"),
    _monster("Harpy", 7, "3", "40% 1d3/1d3; 60% 1d6", 2, "1d6", 7, "magic"),
    _monster("Blink Dog", 5, "4", "1d6", 1, "1d6", 6, "magic"),
    _monster("Gargoyle", 5, "4", "40% 1d3/1d3/1d4; 60% 1d3/1d3/1d6", 3, "1d4", 11, _IMMUNE),
    _monster("Medusa", 8, "4", "1d8/1d4", 2, "1d2", 8, "petrifaction"),
    _monster("Cockatrice", 6, "5", "1d6", 1, "1d4", 7, "petrifaction"),
    _monster("Owl Bear", 5, "5", "40% 1d4/1d4/1d12; 60% 1d6/1d6", 3, "1d3", 9, "hug"),
    _monster("Phase Spider", 6, "5", "1d6", 1, "1d4", 8, "poison; magic 2"),
    _monster("Ogre Magi", 4, "5+2", "1d12", 1, "1d3", 9, "regeneration 1; magic"),
    _monster("Displacer Beast", 2, "6", "2d4/2d4", 2, "1d4", 8, "magic"),
    _monster("Intellect Devourer", 4, "6", "4 × 1d4", 4, "1d2", 10, "magic 3"),
    _monster("Basilisk", 4, "6+1", "1d10", 1, "1d3", 9, "petrifaction"),
    _monster("Lammasu", 6, "6+2", "1d6/1d6", 2, "1d4", 10, "magic"),
    _monster("Troll", 4, "6+3", "1d4/1d4/1d8", 3, "1d3", 10, "regeneration"),
    _monster("Wyvern", 3, "7", "67% sting 1d6 + poison; 33% bite 2d8", 1, "1d2", 9, "poison"),
    _monster("Gorgon", 2, "8", "2d6", 1, "1d2", 8, "petrifaction"),
    _monster("Umber Hulk", 2, "8", "2d6/2d6/2d4", 3, "1d2", 9, "magic"),
    _monster("Couatl", 5, "9", "1d3/2d4", 2, "1d2", 10, "magic; paralysis").but(multiplier=2),
    _monster("Lurker", 6, "10", "1d6", 1, "1", None, "smother"),
    _monster("Skeleton", 7, "1", "1d6", 1, "3d4", None),
    _monster("Zombie", 8, "1", "1d8", 1, "2d4", None),
    _monster("Ghoul", 6, "2", "60% 1d3/1d3; 40% 1d4", 2, "1d6", 9, "paralysis"),
    _monster("Wight", 5, "3", "0", 1, "1d4", None, f"level drain; {_IMMUNE}").but(own_m=70),
    _monster("Wraith", 3, "4", "1d6", 1, "1d4", None, f"level drain; {_IMMUNE}"),
    _monster("Mummy", 3, "5+1", "1d12", 1, "1d4", None, _WERE),
    _monster("Spectre", 2, "6", "1d8", 1, "1d3", 11, f"level drain 2; {_IMMUNE}"),
    _monster("Vampire", 2, "8", "1d10", 1, "1d2", 11, f"level drain 2; {_IMMUNE}"),
    _monster("Giant Bombardier Beetle", 4, "1", "1d12", 1, "1d8", 7, "deafness; acid").but(multiplier=3),
    _monster("Giant Spider", 7, "2", "1d3", 1, "1d4", 7, "poison"),
    _monster("Giant Toad", 6, "2", "1d10", 1, "1d4", 6, "poison"),
    _monster("Giant Leech", 8, "2", "2d6", 1, "1d4", 10, "level drain; poison").but(multiplier=3),
    _monster("Giant Tick", 4, "3", "1d4", 1, "1d6", 8, "disease").but(multiplier=2.5),
    _monster("Giant Wasp", 5, "3", "1d8", 1, "1d6", 9, "poison").but(multiplier=3),
    _monster("Giant Scorpion", 6, "3", "2 × pincer 1d10 / sting 1d3 + poison", 3, "1d4", 11, "poison").but(
        notes="Turnbull's sting does 1-4, is tried only if a pincer hits, and cannot miss if both do. "
        "Here it does 1d3 and is tried every round, which gives the same Monstermark."
    ),
    _monster("Giant Snake", 4, "4", "bite 1d6 + poison / coils 2d4", 2, "1d2", 8, "poison"),
    _monster("Giant Boring Beetle", 3, "5", "3d6", 1, "1d4", 8),
    _monster("Giant Slug", 8, "12", "1d12", 1, "1", 8, "acid").but(multiplier=2),
    _monster("Wererat (rat form)", 7, "3", "1d3", 1, "1d6", 8, _WERE),
    _monster("Wererat (human form)", 7, "3", "1d8", 1, "1d6", 8, _WERE),
    _monster("Werewolf", 5, "4", "2d4", 1, "1d4", 8, _WERE),
    _monster("Wereboar", 4, "4+1", "2d6", 1, "1d4", 9, _WERE),
    _monster("Weretiger", 3, "5", "1d4/1d4/1d10", 3, "1d3", 9, _WERE),
    _monster("Werebear", 2, "6", "1d3/1d3/2d4", 3, "1d3", 10, f"{_WERE}; hug"),
    _monster("Carrion Crawler", 3, "3+1", "8 × 0", 8, "1d3", 9, "paralysis").but(own_m=120),
    _monster("Gelatinous Cube", 8, "4", "2d4", 1, "1", None, "paralysis"),
    _monster("Ochre Jelly", 8, "5", "2d6", 1, "1", None),
    _monster("Black Pudding", 6, "10", "3d8", 1, "1", None),
    _monster("Raggot", 8, "1", "1d4", 1, "2d6+8", 9).but(
        move="10",
        notes="A clever, organised rat of a starship's air ducts. Its damage is a house figure.",
    ),
)

RECRUITS = {
    kind: _adventurer(f"New {kind}", kind, int(kind != CharacterClass.NORMAL_HUMAN), *figures)
    for kind, figures in {
        CharacterClass.FIGHTER: (6, 4, "Sword", "1d8"),
        CharacterClass.CLERIC: (4, 4, "Mace", "1d6"),
        CharacterClass.MAGIC_USER: (3, 9, "Dagger", "1d4"),
        CharacterClass.THIEF: (3, 7, "Short sword", "1d6"),
        CharacterClass.DWARF: (6, 4, "Axe", "1d8"),
        CharacterClass.ELF: (4, 4, "Sword", "1d8"),
        CharacterClass.HALFLING: (4, 4, "Short sword", "1d6"),
        CharacterClass.NORMAL_HUMAN: (3, 9, "Club", "1d4"),
    }.items()
}
BLANK = _monster("New monster", 7, "1", "1d6", 1, "1d6", 7)
