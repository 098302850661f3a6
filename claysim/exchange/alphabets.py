"""Tells European code pages apart, by whether the words that each gives are spelt as some language spells.

A general detector needs paragraphs to go on, and a roster may have three accents in all.
"""

import re
from collections.abc import Sequence

# Each language is a pattern for one of its letters beyond ASCII.
_FRENCH, _ITALIAN, _PORTUGUESE = "[àâçéêëîïôûüÿ]|(?<=.)è|ù$|œ(?=[ui])", "[àéèìòù]$", "[áàâãçéêíóôú]|õ(?=e)"
_WESTERN = (_FRENCH, _ITALIAN, _PORTUGUESE, "[äöüßé]", "[áéíóúüñ]", "[åäöé]", "[åæøé]")
_CENTRAL = ("[ąćęłńóśźż]", "[áäčďéěíľĺňóôŕřšťúůýž]", "[áéíóöőúüű]", "[čćđšž]")
_TURKISH, _ROMANIAN, _ICELANDIC = "[çğıİöşüâî]", "[ăâîşţ]", "[áðéíóúýþæö]"
# The likelier come first, and win a tie.
_LATIN = (
    ("windows-1252", _WESTERN),
    ("windows-1250", _CENTRAL),
    ("windows-1254", (_TURKISH,)),
    ("windows-1250", (*_CENTRAL, _ROMANIAN)),
    ("iso-8859-2", _CENTRAL),
    ("windows-1252", (*_WESTERN, _ICELANDIC)),
)
_CYRILLIC = ("cp1251", "koi8-r", "cp866")
_CYRILLIC_WORD = re.compile("[а-яёіїєґў]+", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_PUNCTUATION = re.compile("[‘’“”„–—…«»×½¼•°†‡\xa0]")
_ENOUGH = 0.8


def likeliest_code_page(content: bytes) -> str | None:
    """Return the code page in which most of the text's words look right, or None if they do in none."""
    fits = [(_latin_fit(_words(content, page), languages), page) for page, languages in _LATIN]
    fits += [(_cyrillic_fit(_words(content, page)), page) for page in _CYRILLIC]
    (share, _), page = max(fits, key=lambda fit: fit[0])
    return page if share >= _ENOUGH else None


def _words(content: bytes, code_page: str) -> list[str]:
    text = _PUNCTUATION.sub(" ", content.decode(code_page, errors="replace"))
    return list(dict.fromkeys(word for word in _WORD.findall(text) if not word.isascii()))[:500]


def _latin_fit(words: Sequence[str], languages: Sequence[str]) -> tuple[float, float]:
    """Return the share of the words that fit any of the languages, and the share that fit the best one."""
    fitting = [{word for word in words if _is_spelt_in(language, word)} for language in languages]
    count = max(len(words), 1)
    return len(set().union(*fitting)) / count, max(map(len, fitting)) / count


def _is_spelt_in(language: str, word: str) -> bool:
    plain = re.sub(language, "", word, flags=re.IGNORECASE)
    mostly_accents = len(word) > 3 and not re.search("[A-Za-z]", word)
    return plain.isascii() and not mostly_accents and not re.search(r"[a-z][À-ÖØ-ÞŠŽŒ]", word)


def _cyrillic_fit(words: Sequence[str]) -> tuple[float, float]:
    usual = (word for word in words if word.istitle() or word.islower() or word.isupper())
    fitting = [word for word in usual if _CYRILLIC_WORD.fullmatch(word)]
    letters = "".join(fitting).lower()
    # Greek or Hebrew bytes make Cyrillic letters too, but too few vowels among them.
    if len(letters) < 3 or not 0.33 <= sum(map(letters.count, "аеёиоуыэюяіїє")) / len(letters) <= 0.67:
        return 0, 0
    return len(fitting) / len(words), sum(not word.isupper() for word in fitting) / len(words)
