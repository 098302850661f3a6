import pytest

from claysim.analysis.process_pool import ProcessPool


@pytest.fixture(scope="package")
def two_workers():
    with ProcessPool(2) as pool:
        yield pool
