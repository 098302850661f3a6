"""Sealed dice: the secret, and how the draw and the dice follow from it and a reader's word.

Readers check old posts by this method, which the manual gives in full, so none of it may change.
"""

import hashlib
import secrets
from collections.abc import Sequence

from claysim.errors import Refused
from claysim.exchange.posts import tidied
from claysim.library.tournaments.bouts import Bout
from claysim.sheets import Text
from claysim.store.tournaments import Entered, Seal

_WORD = Text("Word", most=80)


def new_seal(terms: Sequence[str]) -> Seal:
    """Make a secret: 32 random digits, and 32 that tie it to these entrants and rules."""
    return Seal(secrets.token_hex(16) + _fingerprint(terms), tuple(terms))


def published(seal: Seal) -> str:
    """Return the SHA-256 of the secret, which the first post gives."""
    return _sha256(seal.secret)


def binds_terms(seal: Seal) -> bool:
    """Return whether the secret was made for the seal's entrants and rules."""
    return seal.secret[32:] == _fingerprint(seal.terms)


def read_word(text: str) -> str:
    try:
        word = tidied(_WORD.read(text))
    except Refused as refusal:
        raise Refused(f"The word {refusal}.") from None
    if not word:
        raise Refused("The word cannot be empty.")
    return word


def drawn(seal: Seal, entrants: Sequence[Entered]) -> list[Entered]:
    """Return entrants, given as the first post lists them, in the order of the draw."""
    numbers = sorted(range(len(entrants)), key=lambda at: _digest(seal, "draw", at + 1))
    return [entrants[at] for at in numbers]


def dice_key(seal: Seal, bout: Bout) -> str:
    """Return the key that the dice of a bout's next fight come from. It gives nothing of the secret away."""
    return _digest(seal, "bout", bout.round, bout.sides[0] + 1, bout.sides[1] + 1, bout.draws + 1)


def late_check(seal: Seal, entrant: str) -> str:
    """Return the digits that tie a late entrant's line to the secret."""
    return _digest(seal, "late", entrant)[:8]


def _digest(seal: Seal, *parts: object) -> str:
    return _sha256(":".join(map(str, (seal.secret, seal.word, *parts))))


def _fingerprint(terms: Sequence[str]) -> str:
    return _sha256("\n".join(terms))[:32]


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
