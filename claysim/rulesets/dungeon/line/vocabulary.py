"""The words that a typed line may hold, besides names and numbers."""

from claysim.rulesets.dungeon.fighter import ASLEEP, DISEASED, HELPLESS, Gone, Stance
from claysim.rulesets.dungeon.line.entry import Verb

HIT_POINTS, ARMOUR, DEAD = "hp", "ac", "dead"  # what a correction sets

_CONDITIONS = (*HELPLESS, DISEASED, "poisoned", "blessed", "blinded", "charmed", "invisible", "prone", "webbed")

_PHRASES = {
    (Verb.ATTACK, ""): "roll, rolls, attack, attacks, shoots",
    (Verb.KIND, ""): "all, all attack",
    (Verb.SIDE, ""): "side, side attacks",
    (Verb.NEXT, ""): "next, pass, skip, wait, waits",
    (Verb.PASS, ""): "next side, next all, pass all, all wait",
    (Verb.LOOK, ""): "look up, looks up, look",
    (Verb.KILL, ""): "kill, kills, slay, slays",
    (Verb.FLEE, Gone.FLED): "flee, flees, fled, run, runs, retreat, retreats",
    (Verb.FLEE, Gone.SURRENDERED): "surrender, surrenders",
    (Verb.SET, DEAD): "dead, die, dies",
    (Verb.SET, ARMOUR): "ac",
    (Verb.HEAL, ""): "heal, heals, healed, healing",
    (Verb.SAVE, ""): "save, saves",
    (Verb.MORALE, ""): "morale",
    (Verb.SURPRISE, ""): "surprise, surprised",
    (Verb.REACTION, ""): "reaction",
    (Verb.HIDE, ""): "hide, hidden",
    (Verb.SHOW, ""): "show, shown, reveal",
    (Verb.LIFT, ASLEEP): "wake, wakes, awake",
    (Verb.LIFT, ""): "clear",
    (Verb.STANCE, Stance.HOLDS_BACK): "holds back, hold back, back",
    (Verb.STANCE, Stance.PLAYS_ITSELF): "auto, plays itself",
    (Verb.STANCE, Stance.FIGHTS): "fight, fights, manual",
}
VERBS = {phrase: meaning for meaning, phrases in _PHRASES.items() for phrase in phrases.split(", ")}
VERBS |= {condition: (Verb.AFFLICT, condition) for condition in _CONDITIONS}

VERDICTS = {"hit": True, "hits": True, "miss": False, "misses": False, "missed": False}
RANGES = {"short": 1, "medium": 0, "long": -1}
DEALT = ("damage", "dmg", "takes", "take", "to")
THREATS = ("death", "poison", "wands", "wand", "paralysis", "petrifaction", "breath", "spells", "spell", "magic")
SIDES = {"party": (0,), "enemy": (1,), "enemies": (1,), "monsters": (1,), "everybody": (0, 1), "everyone": (0, 1)}
FILLERS = (
    *(",", "&", "and", "at", "on", "for", "with", "the", "vs", "against", "cast", "casts", "drinks", "uses"),
    *("throw", "throws", "has"),
    *("hp", "points", "range", "round", "rounds"),
)
KEYWORDS = frozenset((*VERBS, *VERDICTS, *RANGES, *DEALT, *THREATS, *SIDES, *FILLERS))
