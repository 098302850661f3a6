import pytest

from claysim.library.transfer import files


@pytest.fixture
def bring(library, tmp_path):
    """Import a file with this content."""

    def bring(content, *how):
        (file := tmp_path / "roster.dat").write_bytes(content.encode() if isinstance(content, str) else content)
        return files.import_file(library, file, *how)[1]

    return bring
