import sys

import pytest
from openpyxl import Workbook


@pytest.mark.skipif(sys.flags.ignore_environment, reason="its processes ignore PYTHONPATH")
def test_a_reader_that_does_not_load_is_not_blamed_on_the_workbook(abbina, monkeypatch, tmp_path):
    (tmp_path / "python_calamine.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.syspath_prepend(tmp_path)
    Workbook().save(tmp_path / "entries.xlsx")
    assert abbina("new", tmp_path / "open.abbina").code == 0
    ran = abbina("players", "import", tmp_path / "open.abbina", tmp_path / "entries.xlsx")
    assert ran.code == 2 and "entries.xlsx: the part of abbina that reads workbooks" in ran.err
