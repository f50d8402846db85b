import pytest

from core.importing.reader import read_table
from core.table.source import ReadOptions


@pytest.fixture
def read(tmp_path):
    def read(text, codec="utf-8", **options):
        path = tmp_path / "table.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode(codec))
        return read_table(path, ReadOptions(**options))

    return read
