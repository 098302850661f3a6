"""Writes random monsters in the styles of published bestiaries, for reading back."""

import re
from dataclasses import dataclass

FIRST = ["Ash", "Bog", "Reed", "Salt", "Mud", "Grave", "Armour", "Hit", "Speed", "Zoë's", "Level", "Giant"]
SECOND = ["Wolf", "Crab", "Drake", "Ox", "Beetle", "Hound, Lesser", "Eel (Sea)", "Monster", "Worm"]
PROSE = [
    "It hunts at dusk, and sleeps in kilns.",
    "Damage from fire is doubled. Attacks come without warning.",
    "Armour made from its hide is prized by\nthe folk of the marsh, who pay 40 gp\nfor it.",
    "It is immune to sleep, paralysis and poison.",
    "Note: one in 6 has a lair with 2d4 eggs in it.",
    "Move quietly, say the guides, for at 30' it hears you.",
]
UNKNOWN = ["Hoard Class: None", "Habitat: Salt Marsh", "Siege Damage: 9d9", "Wing Span: 12", "Rarity: Very Rare"]


@dataclass(frozen=True)
class Monster:
    name: str
    ac: int
    hd: int
    count: int
    dice: int
    sides: int

    @property
    def damage(self):
        return f"{self.dice}d{self.sides}"

    @property
    def span(self):
        return f"{self.dice}-{self.dice * self.sides}"

    @property
    def a_round(self):
        return self.count * self.dice * (self.sides + 1) / 2


def monsters(chance, count):
    names = [f"{first} {second}" for first in FIRST for second in SECOND]
    names = (
        chance.sample(names, count) if count <= len(names) else [f"{chance.choice(names)} {n}" for n in range(count)]
    )
    figures = ((0, 8), (1, 12), (1, 3), (1, 3))
    return [Monster(name, *(chance.randint(*each) for each in figures), chance.choice([4, 6, 8])) for name in names]


def _with_unknown(pairs, chance):
    for unknown in chance.sample(UNKNOWN, chance.randrange(3)):
        pairs.insert(chance.randint(0, len(pairs)), tuple(unknown.split(": ")))
    return pairs


def basic_expert(m):
    attacks = f"{m.count} × claw ({m.damage})"
    return [
        ("Armour Class", f"{m.ac} [{19 - m.ac}]"),
        ("Hit Dice", f"{m.hd} (9hp)"),
        ("Attacks", attacks),
        ("Morale", "7"),
    ]


def basic_fantasy(m):
    figures = [("Armor Class", 19 - m.ac), ("Hit Dice", m.hd), ("No. of Attacks", f"{m.count} claws")]
    return [*figures, ("Damage", f"{m.damage} claw"), ("No. Appearing", "1d6, Wild 2d4"), ("Save As", "Fighter: 2")]


def labyrinth_lord(m):
    figures = [("Armor Class", m.ac), ("Hit Dice", m.hd), ("Attacks", f"{m.count} (claws)")]
    return [("No. Enc.", "1d4 (2d6)"), *figures, ("Damage", "/".join([m.damage] * m.count)), ("Save", "F2")]


def osric(m):
    figures = [("Armour Class", m.ac), ("Hit Dice", m.hd), ("Attacks", m.count), ("Damage", m.damage)]
    return [("Frequency", "Rare"), *figures, ("Special Defences", "Immune to fire, poison"), ("Level/XP", "3/65+2/hp")]


def advanced(m):
    figures = [("ARMOR CLASS", m.ac), ("MOVE", '12"'), ("HIT DICE", m.hd), ("% IN LAIR", "20%")]
    return [("FREQUENCY", "Rare"), *figures, ("NO. OF ATTACKS", m.count), ("DAMAGE/ATTACK", m.span)]


def shadowdark(m):
    attacks = f"{m.count} claw (near) +3 ({m.damage})"
    figures = [("AC", 19 - m.ac), ("HP", 4 * m.hd + 1), ("ATK", attacks), ("MV", "near"), ("S", "+1"), ("D", "+2")]
    return [*figures, ("AL", "N"), ("LV", m.hd)]


def module(m):
    return [("AC", m.ac), ("MV", '9"'), ("HD", m.hd), ("hp", 7), ("#AT", m.count), ("D", m.span), ("ML", 8)]


def plain(name, pairs, prose, chance):
    title = name + chance.choice(["\n", "\n\n", f"\n{chance.choice(PROSE)}\n"])
    mark = chance.choice([": ", ":\t", ":   "])
    return title + "\n".join(f"{label}{mark}{value}" for label, value in _with_unknown(pairs, chance)) + f"\n\n{prose}"


def bold(name, pairs, prose, chance):
    line = chance.choice(["**{}:** {}  ", "- **{}**: {}", "> **{}** {}", "**{}:** {}\n"])
    figures = "\n".join(line.format(*pair) for pair in _with_unknown(pairs, chance))
    return f"## {name}\n\n![A picture](a.png)\n\n_Of the Marsh_\n\n{prose}\n\n{figures}"


def table(name, pairs, prose, chance):
    first, *rows = (f"| {label} | {value} |" for label, value in _with_unknown(pairs, chance))
    top = chance.choice([[first, "| --- | --- |"], [f"| | {name} |", "|--|--|", first]])
    return "\n".join([f"### {name}\n\n{prose}\n\n---\n", *top, *rows, "\n---\n\n* **Shy:** It runs from a lamp."])


def front_matter(name, pairs, prose, chance):
    keys = [re.sub(r"\W+", "_", label.replace("/A", " per A")).strip("_").lower() for label, _ in pairs]
    figures = "".join(f"{key}: {value}\n" for key, (_, value) in zip(keys, pairs, strict=True))
    return f'---\nname: "{name}"\n{figures}tags:\n  - marsh\n---\n\n{chance.choice(["", f"# {name}"])}\n\n{prose}'


def under_a_heading(name, pairs, prose, chance):
    mark = chance.choice(["{} {}", "**{}** {}"])
    return f"{chance.choice(['## ', ''])}{name}\n\n{prose}\n\n" + ", ".join(mark.format(*pair) for pair in pairs)


def in_brackets(name, pairs, prose, chance):
    figures = chance.choice([", ", "; "]).join(f"{label} {value}" for label, value in pairs)
    return chance.choice(["{} ({})", "**{}:** {}.", "{} [{}]"]).format(name, figures) + f"\n\n{prose}"


STYLES = {
    f"{game.__name__} {layout.__name__}": (game, layout)
    for games, layouts in (
        ((basic_expert, basic_fantasy, labyrinth_lord, osric, advanced), (plain, bold, table, front_matter)),
        ((shadowdark, module), (under_a_heading, in_brackets)),
    )
    for game in games
    for layout in layouts
}


def written(style, listed, chance):
    game, layout = STYLES[style]
    return "\n\n".join(layout(each.name, game(each), chance.choice(PROSE), chance) for each in listed) + "\n"
