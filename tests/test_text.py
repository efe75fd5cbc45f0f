"""A file reads the same in every encoding that our users' programs save."""

import io
import random

import pytest

from abbina.formats.text import decode, pieces

NAMES = ["Cantù, Niccolò", "D’Amico, Ugo", "Müller, Jörg", "Šarin, Žan", "Peña, José", "Neri, Ada"]
LINES = ["{};1500\r\n", '[White "{}"]\n', "001    1      {:33} 2000 ITA\n", 'name = "{}"\n']
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"]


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


def test_a_few_bytes_at_the_end_are_not_read_alone():
    text = "Neri, Ada;1-0;\r\n" * 16_384 + "+:-\n"
    assert "".join(map(decode, pieces(io.BytesIO(text.encode()).read))) == text


def test_a_windows_letter_among_much_plain_text():
    lots = random.Random(2)
    for _ in range(60):
        moves = (
            f"{n}. Nf3 {{[%clk 1:{lots.randrange(60)}]}} e5" for n in range(lots.randrange(99))
        )
        text = f'[Event "Open"]\n[White "Šimic, Henk"]\n\n{" ".join(moves)}\n'
        assert decode(text.encode("cp1252")) == text


def test_any_bytes_are_some_text():
    lots = random.Random(1)
    for size in range(200):
        assert decode(lots.randbytes(size)) != "None"
