import doctest

import pytest

from claysim import api, dice


@pytest.mark.parametrize("module", [api, dice], ids=lambda module: module.__name__)
def test_the_examples_in_a_public_module_run(module):
    results = doctest.testmod(module)
    assert (results.failed, results.attempted > 0) == (0, True)
