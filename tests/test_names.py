"""One way to find a person by name, whatever the accents, apostrophes, spaces and order."""

import pytest

from abbina.model.names import best_fits

FIELD = [
    "Derossi, Luca",
    "Rossi, Anna",
    "De Rossi, Pia",
    "Rossini, Anna",
    "D’Amico, Ugo",
    "D'Alberti, Ida",
    "De Luca, Sara",
    "Sørensen, Åse",
    "Żak, Łukasz",
    "Müller, Jörg",
    "Weiß, Eva",
]
SEARCHES = {
    "rossi": ["Rossi, Anna"],
    "anna rossi": ["Rossi, Anna"],
    "ROSSI,ANNA": ["Rossi, Anna"],
    "anna": ["Rossi, Anna", "Rossini, Anna"],
    "ross a": ["Rossi, Anna", "Rossini, Anna"],
    "de rossi": ["Derossi, Luca", "De Rossi, Pia"],
    "damico": ["D’Amico, Ugo"],
    "d'amico": ["D’Amico, Ugo"],
    "d’amico": ["D’Amico, Ugo"],
    "amico": ["D’Amico, Ugo"],
    "dalberti": ["D'Alberti, Ida"],
    "deluca": ["De Luca, Sara"],
    "sorensen": ["Sørensen, Åse"],
    "soerensen": ["Sørensen, Åse"],
    "lukasz": ["Żak, Łukasz"],
    "łukasz": ["Żak, Łukasz"],
    "muller": ["Müller, Jörg"],
    "mueller": ["Müller, Jörg"],
    "weiss": ["Weiß, Eva"],
    "verdi": [],
    "'": [],
}


@pytest.mark.parametrize("typed", SEARCHES)
def test_the_best_fits_are_found(typed):
    assert best_fits(typed, FIELD, str) == SEARCHES[typed]


def test_a_command_finds_a_name_typed_without_its_apostrophe(abbina, tmp_path):
    event = tmp_path / "open.abbina"
    abbina("new", event, "--rounds", 3)
    for name in FIELD:
        abbina("players", "add", event, "--name", name)
    abbina("pair", event)
    ran = abbina("explain", event, "--player", "dalberti")
    assert ran.code == 0 and "D'Alberti" in ran.out
    assert "Rossini" in abbina("explain", event, "--player", "anna").err
