import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from claysim.library import Library

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # Offscreen, Qt does not ask Windows for fonts, and warns unless it is shown some.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(__file__).parents[1] / "resources/claysim_resources/fonts"))
pytest.register_assert_rewrite("tests.conformance")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "library") as library:
        yield library
