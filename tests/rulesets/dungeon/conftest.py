import pytest

from claysim.exchange.reading import text_source
from claysim.library.transfer import previews


@pytest.fixture
def read(library):
    def read(text):
        source = text_source(text)
        imported = previews.preview(library, source, previews.guessed(source))
        assert imported.problems == ()
        return [entry.sheet for entry in imported.entries]

    return read
