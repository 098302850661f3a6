from datetime import UTC, datetime

import pytest

from claysim.engine.lines import Strong, line
from claysim.store.document import Document
from claysim.store.folder import Folder
from claysim.store.rosters import Note


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path)
    yield folder
    folder.close()


def note(text):
    return Note(datetime(2026, 1, 2, tzinfo=UTC), (line("Turns to", Strong(text)),), rolls=2)


def test_values_read_the_same_before_and_after_the_file_is_opened_again(folder):
    first = Document(folder, "notes.json")
    with first.saving():
        first.put("notes", {1: note("1"), 2: note("2")})
    second = Document(folder, "notes.json")
    with second.saving():
        second.put("notes", {2: note('"Zoë"\n'), 3: note("3")})
    third = Document(folder, "notes.json")
    assert second.all("notes", Note) == third.all("notes", Note) == [note("1"), note('"Zoë"\n'), note("3")]
    assert second.numbered("notes") == third.numbered("notes")


def test_a_value_that_cannot_be_encoded_leaves_the_old_one_in_place(folder):
    document = Document(folder, "notes.json")
    document.put("notes", {1: note("1")})
    with pytest.raises(TypeError):
        document.put("notes", {1: {"when": object()}})
    assert document.all("notes", Note) == [note("1")]
