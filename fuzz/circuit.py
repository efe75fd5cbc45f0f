"""Fuzzes the reader of a circuit's rules. Anything but an `AbbinaError` is a fault."""

from pathlib import Path
from tempfile import TemporaryDirectory

from abbina.circuit import tables
from abbina.circuit.season import open_circuit
from abbina.errors import AbbinaError
from abbina.reports.render import as_text
from fuzz.driver import SAMPLES


def samples():
    return [(SAMPLES / "circuit.toml").read_bytes()]


def read(data):
    with TemporaryDirectory() as folder:
        (rules := Path(folder, "rules.toml")).write_bytes(data)
        try:
            circuit = open_circuit(rules, [SAMPLES / "open.trf"])
        except AbbinaError as error:
            error.message.text("it")
            return
    for table in tables.list_tables(circuit, circuit.lists):
        as_text(table, "it").encode()
