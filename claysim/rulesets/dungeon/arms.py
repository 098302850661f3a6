"""What a fighter attacks with: each weapon or mode with its bonuses, and its ammunition."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from claysim.rulesets.dungeon import basic
from claysim.rulesets.dungeon.fighter import Fighter
from claysim.rulesets.dungeon.gear import Item
from claysim.rulesets.dungeon.notation import attacks, specials
from claysim.rulesets.dungeon.notation.specials import RIDERS, Power
from claysim.rulesets.dungeon.weapons import Weapon


@dataclass(frozen=True)
class Strike:
    name: str
    damage: str
    riders: tuple[Power, ...]


@dataclass(frozen=True)
class Arm:
    """One way of attacking: the strikes of a turn, and the bonuses that go with them."""

    name: str
    strikes: tuple[Strike, ...]
    to_hit: int = 0
    bonus: int = 0  # to damage
    enchantment: int = 0
    weapon: Weapon | None = None


def arms(me: Fighter) -> tuple[Arm, ...]:
    if not me.weapons:
        return _natural(me.damage, me.specials, me.enchantment)
    return wielding(me.weapons, *((me.strength, me.profile.dexterity) if me.profile.abilities else (10, 10)))


def in_hand(me: Fighter) -> Arm | None:
    """Return what a fighter last attacked with, or if its ammunition has run out, the first that can be used."""
    own = arms(me)
    for arm in own[me.wielded : me.wielded + 1] + own:
        if arm.weapon is None or not is_empty(me, arm):
            return arm
    return None


def ammunition(me: Fighter, arm: Arm) -> Item | None:
    """Return the item that a shot spends. None if the sheet does not count it."""
    if arm.weapon is None or not arm.weapon.missile:
        return None
    return max((item for item in me.items if arm.weapon.shoots(item.name)), key=lambda item: item.count, default=None)


def is_empty(me: Fighter, arm: Arm) -> bool:
    return (item := ammunition(me, arm)) is not None and not item.count


def spend(me: Fighter, item: Item | None) -> None:
    if item is not None and item.count:
        me.items = tuple(each.but(count=each.count - 1) if each == item else each for each in me.items)


@lru_cache(maxsize=2048)
def wielding(weapons: tuple[Weapon, ...], strength: int, dexterity: int) -> tuple[Arm, ...]:
    """Add ability bonuses to weapons: strength in melee, and dexterity to hit with missiles."""

    def arm(weapon: Weapon) -> Arm:
        made = (attack for mode in attacks.parse(weapon.damage or "0")[:1] for attack in mode.attacks)
        name = "" if weapon.name == "Weapon" else weapon.name
        strikes = tuple(Strike(name, attack.damage or "0", ()) for attack in made for _ in range(attack.count))
        melee = 0 if weapon.missile else basic.ability_bonus(strength)
        to_hit = weapon.hit_bonus + weapon.enchantment + (basic.ability_bonus(dexterity) if weapon.missile else melee)
        return Arm(
            weapon.name, strikes, to_hit, weapon.damage_bonus + weapon.enchantment + melee, weapon.enchantment, weapon
        )

    return tuple(map(arm, weapons))


@lru_cache(maxsize=2048)
def _natural(damage: str, powers: str, enchantment: int) -> tuple[Arm, ...]:
    """List the attacks of each mode. A power that none names goes with each mode's last, or if paralysis with all."""
    modes, held = attacks.parse(damage), specials.powers(powers)
    named = {power for mode in modes for attack in mode.attacks for power in attack.powers}
    loose = [power for power in RIDERS if power in held and power not in named]

    def made(mode: attacks.Mode) -> Iterator[Strike]:
        each = [attack for attack in mode.attacks for _ in range(attack.count)]
        for number, attack in enumerate(each, 1):
            own = (power for power in RIDERS if power in attack.powers and power in held)
            shared = (power for power in loose if power == Power.PARALYSIS or number == len(each))
            yield Strike(attack.name, attack.damage or "0", (*own, *shared))

    def name(mode: attacks.Mode) -> str:
        return ", ".join(dict.fromkeys(attack.name for attack in mode.attacks if attack.name)).capitalize() or "Attack"

    listed = tuple(Arm(name(mode), tuple(made(mode)), enchantment=enchantment) for mode in modes)
    return listed or ((Arm("Touch", (Strike("", "0", tuple(loose)),)),) if loose else ())
