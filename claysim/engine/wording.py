"""The words for setting up and refereeing a battle, which differ in a game that nobody wins."""

from dataclasses import dataclass

from claysim.engine.capabilities import Uncontested
from claysim.engine.ruleset import AnyRuleset, supports


@dataclass(frozen=True)
class Wording:
    side_prompts: tuple[str, ...]  # one for each side that a line-up names
    start_button: tuple[str, str] = ("Fight", "swords")  # its label and icon
    lineup_title: str = "who fights?"
    names_hint: str = "A name from the roster"
    fighter: str = "fighter"
    join_prompt: str = "Who joins the fight?"
    joins: str = "joins the fight"


def wording(ruleset: AnyRuleset) -> Wording:
    if not supports(ruleset, Uncontested):
        return Wording(ruleset.side_prompts[:2])
    return Wording(
        ruleset.side_prompts[:1],
        start_button=("Play", "play"),
        lineup_title="set it up",
        names_hint="Names from the roster, or none to begin empty",
        fighter=ruleset.noun,
        join_prompt=f"Which {ruleset.noun} is added?",
        joins="is added",
    )
