"""A file reads the same in every encoding that our users' programs save."""

import io
import random

import pytest

from abbina.formats.text import decode, pieces

NAMES = ["Cantù, Niccolò", "D’Amico, Ugo", "Müller, Jörg", "Šarin, Žan", "Peña, José", "Neri, Ada"]
LINES = ["{};1500\r\n", '[White "{}"]\n', "001    1      {:33} 2000 ITA\n", 'name = "{}"\n']
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_list_of_names_is_read_as_written(encoding):
    lots = random.Random(encoding)
    for _ in range(60):
        line = lots.choice(LINES)
        text = "".join(line.format(name) for name in lots.choices(NAMES, k=lots.randint(1, 30)))
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_long_file_is_cut_between_letters(encoding):
    text = "Neri, Ada\n" * 27_000 + "Cantù, Niccolò;Forlì;€\n" * 30_000
    assert "".join(map(decode, pieces(io.BytesIO(text.encode(encoding)).read))) == text


def test_any_bytes_are_some_text():
    lots = random.Random(1)
    for size in range(200):
        assert decode(lots.randbytes(size)) != "None"
