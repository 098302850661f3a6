"""Reads from a sealed tournament's first and last posts all that is needed to play it again."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import pairwise

from msgspec.structs import replace

from claysim.errors import Refused, quoted
from claysim.library.tournaments import weekly
from claysim.library.tournaments.bouts import bouts_of
from claysim.library.tournaments.entry import TournamentPlan, entered
from claysim.library.tournaments.seal import binds_terms, drawn, late_check, published, read_word
from claysim.library.tournaments.terms import TERM, TournamentTerms, read_sheet, read_terms
from claysim.store.tournaments import Entered, Format, Seal, Tournament

Pasted = Sequence[Sequence[str]]  # for each line, what it may say: see `posts.readings`

_SEAL = re.compile(rf"({re.escape(weekly.SEAL)}): (\S+)")
_SECRET = re.compile(rf"({weekly.SECRET}): (\S+)")
_ENDING = re.compile(rf"({weekly.WORD}|(?:{weekly.LATE}|{weekly.WITHDRAWN}) [1-9]\d{{0,2}}): (.+)")
_WORD = re.compile(rf"{weekly.WORD}: (.+)")


class CannotCheck(Refused):
    """The posts neither stand nor fall. `verdict` says so in a few words."""

    def __init__(self, verdict: str, why: str) -> None:
        super().__init__(why)
        self.verdict = verdict


def claimed(pasted: Pasted) -> tuple[Tournament, list[Entered]]:
    """Return the tournament that the posts describe, with its entrants as drawn. Refuse posts that break the seal."""
    firsts = list(_sections(pasted, weekly.TERMS, TERM, _SEAL))
    lasts = list(_sections(pasted, weekly.ENDING, _ENDING, _SECRET))
    if not firsts:
        why = "There is no seal. Only a sealed tournament can be checked, and its first post is needed."
        raise CannotCheck("It cannot be checked", why)
    if not lasts and any(weekly.TITLE in readings or weekly.ENDING in readings for readings in pasted):
        raise Refused("The tournament is over, and there is no secret. Its last post should reveal it.")
    if not lasts:
        why = "There is no secret so far. The last post will reveal it: check again then, with all the posts."
        raise CannotCheck("It cannot be checked yet", why)
    if len({digest for _, digest in firsts}) > 1:
        raise Refused("There are two different seals. Paste the posts of one tournament.")
    # A reply may quote a post in part, so the longest copy counts. The others are compared with it later.
    (lines, digest), (ending, secret) = (max(copies, key=lambda copy: len(copy[0])) for copies in (firsts, lasts))
    facts = [(label, text) for label, _, text in (each.partition(": ") for each in ending)]
    seal = Seal(secret, tuple(lines), dict(facts).get(weekly.WORD, ""))
    if published(seal) != digest:
        raise Refused("The secret in the last post is not the one that the first post sealed: its SHA-256 differs.")
    if not binds_terms(seal):
        raise Refused("The entrants or the rules in the first post are not those that were sealed.")
    if not seal.word:
        raise Refused("The last post does not give the reader’s word.")
    _check_word(pasted, seal.word)
    seal, terms = replace(seal, word=read_word(seal.word)), read_terms(lines)
    head = Tournament(
        name="",
        ruleset=terms.ruleset.id,
        format=terms.format,
        options=dict(terms.options),
        seed=0,
        begun=datetime.now(UTC),
        tiebreaks=True,
        seal=seal,
    )
    return head, _entrants(terms, seal, facts)


def _check_word(pasted: Pasted, word: str) -> None:
    """Refuse posts whose draw was made with another word than the last post gives."""
    filled = [readings for readings in pasted if all(readings)]
    for above, readings in pairwise(filled):
        said = [found[1] for found in map(_WORD.fullmatch, readings) if found] if weekly.DRAW in above else []
        if said and word not in said:
            raise Refused(f"The word was changed: the draw has {quoted(said[0])}, and the last post {quoted(word)}.")


def _sections(
    pasted: Pasted, heading: str, inner: re.Pattern[str], last: re.Pattern[str]
) -> Iterator[tuple[list[str], str]]:
    """Yield each copy of a section: its lines that match `inner`, and the value of the line that ends it."""
    lines: list[str] | None = None
    for readings in pasted:
        if heading in readings:
            lines = []
        elif lines is not None:
            if end := next(filter(None, map(last.fullmatch, readings)), None):
                yield list(dict.fromkeys(lines)), end[2]
                lines = None
            elif found := next(filter(inner.fullmatch, readings), None):
                lines.append(found)


def _entrants(terms: TournamentTerms, seal: Seal, facts: Sequence[tuple[str, str]]) -> list[Entered]:
    sheets, joined, left = list(terms.sheets), [], {}
    for label, text in facts:
        kind, _, round = label.rpartition(" ")
        if kind == weekly.WITHDRAWN:
            left[text] = int(round)
        elif kind == weekly.LATE:
            sheet, _, check = text.rpartition("; check: ")
            if check != late_check(seal, sheet):
                raise Refused(f"The word {quoted(seal.word)} was changed, or else the late entrant {quoted(text)}.")
            sheets.append(read_sheet(terms.ruleset, sheet))
            joined.append(int(round))
    everyone = entered(TournamentPlan(terms.ruleset, sheets, terms.format, options=terms.options, sealed=True), {}, 0)
    founders, late = everyone[: len(terms.sheets)], everyone[len(terms.sheets) :]
    if len(founders) < 2:
        raise Refused("The first post has fewer than two entrants.")
    entrants = drawn(seal, founders) + [replace(each, joined=at) for each, at in zip(late, joined, strict=True)]
    if unknown := left.keys() - {each.name for each in entrants}:
        raise Refused(f"{quoted(min(unknown))} is said to have withdrawn, and was never an entrant.")
    rounds = {bout.round for bout in bouts_of(terms.format, entrants, ())}
    possible = {1} if terms.format == Format.KNOCKOUT else rounds
    if len(rounds) != max(rounds) or not rounds.issuperset(left.values()) or not possible.issuperset(joined):
        raise Refused("An entrant is said to have joined or withdrawn in a round where nobody could.")
    return [replace(each, left=left.get(each.name, 0)) for each in entrants]
