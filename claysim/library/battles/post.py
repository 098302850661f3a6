"""A battle as a forum post."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import msgspec

from claysim.engine.capabilities import Narrated
from claysim.engine.lines import Strong, line
from claysim.engine.patch import forwards
from claysim.engine.record import Record
from claysim.engine.requests import Roll
from claysim.engine.ruleset import AnyRuleset, supports
from claysim.engine.steps import Rolled
from claysim.errors import Refused
from claysim.exchange.posts import Post, Section, standing
from claysim.library.battles import views
from claysim.library.battles.by_hand import by_hand, in_words, marks
from claysim.library.battles.folding import folded
from claysim.library.battles.open_battle import OpenBattle
from claysim.library.battles.views import LogLine


def battle_post(battle: OpenBattle, round: int | None = None) -> Post:
    """Build the post of a whole battle or of one round. Secrets are left out until the battle is over."""
    ruleset, record, scene = battle.ruleset, battle.record, battle.look(battle.record.position)
    told = [logged for logged in story(ruleset, record) if round in (None, logged.round)]
    subtitle, closing = scene.subtitle, "Unfinished" if scene.outcome is None else "At the end"
    if round is not None and told:
        scene, closing = views.scene(ruleset, record, told[-1].step + 1), "Afterwards"
        subtitle = scene.subtitle.rpartition(" · ")[0]
    elif round not in (None, record.rounds):
        raise Refused(f"The log has nothing for {record.opening.round_noun.lower()} {round}.")
    if record.outcome is None:
        scene = scene.for_players()
    rounds = groupby(folded(told), key=lambda logged: logged.heading)
    sections: list[Section] = [(heading, [logged.line for logged in lines]) for heading, lines in rounds]
    if marked := in_words(by_hand(record)):
        subtitle = f"{subtitle} · {marked}{'' if round is None else ' in the whole battle'}"
    diagram = "" if ruleset is None else ruleset.diagram(scene.state)
    if scene.cards and not diagram:
        sections.append((closing, [standing(card) for card in scene.cards]))
    return Post(battle.title, subtitle, sections, "" if ruleset is None else ruleset.credit, diagram)


def story(ruleset: AnyRuleset | None, record: Record) -> list[LogLine]:
    """Return the log as it may be posted: in the ruleset's own sentences if it has them, and with its marks."""
    log: Sequence[LogLine] = views.log(record)
    if record.outcome is None:
        public = (replace(logged, line=logged.line.for_players()) for logged in log)
        log = [logged for logged in public if logged.line.spans]
    if ruleset is not None and supports(ruleset, Narrated):
        log = list(_narrated(ruleset, record, log))
    return _marked(record, log)


def _marked(record: Record, log: Sequence[LogLine]) -> list[LogLine]:
    """Add each mark to its step's first line. A step that is secret or has no line gets one for the mark."""
    by_step = {at: list(lines) for at, lines in groupby(log, key=lambda logged: logged.step)}
    for at, mark in marks(record):
        round = record.steps[at].round
        blank = LogLine(at, round, line(), views.round_name(round, record.opening.round_noun))
        first, *rest = by_step.get(at, [blank])
        by_step[at] = [replace(first, line=line(*first.line.spans, Strong(f"({mark})"))), *rest]
    return [logged for at in sorted(by_step) for logged in by_step[at]]


def _narrated(ruleset: AnyRuleset, record: Record, log: Sequence[LogLine]) -> Iterator[LogLine]:
    by_step = {at: list(lines) for at, lines in groupby(log, key=lambda logged: logged.step)}
    after, asked = record.opening.state, None
    for at, step in enumerate(record.steps[: record.position]):
        before, after, logged = after, forwards(after, step.changes), by_step.get(at, [])
        sentences = None
        if logged and isinstance(step.answer, Rolled) and isinstance(asked, Roll) and not asked.secret:
            states = (msgspec.convert(state, ruleset.state) for state in (before, after))
            sentences = ruleset.narrate(asked, step.answer.throw, *states)
        if sentences is None:
            yield from logged
        else:
            ending = () if step.outcome is None else (line(Strong(step.outcome.text)),)
            yield from (replace(logged[0], line=told) for told in (*sentences, *ending))
        asked = step.asks
