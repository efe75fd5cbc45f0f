"""Small rating lists of invented people."""

import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

from openpyxl import Workbook

FIDE_HEADER = (
    "ID Number      Name                          Fed Sex Tit  WTit SRtng SK RRtng Rk BRtng BK"
    " B-day Flag"
)
PEOPLE = [
    ("7700001", "D'Ambrogetti, Nicolo", "ITA", "M", "FM", "", 2301, 20, 2250, 20, 0, 0, 2003, ""),
    ("7700002", "Malagambi, Elio", "ITA", "M", "", "", 1941, 20, 0, 0, 1900, 20, 1974, "i"),
    ("7700003", "Malagambi, Elio", "ITA", "M", "", "", 1711, 40, 0, 0, 0, 0, 2011, ""),
    ("7700004", "De Carolesi Neri, Ada", "ITA", "F", "", "WCM", 0, 0, 1600, 20, 0, 0, 1986, "w"),
    ("7700005", "Eberlinger, Jurgen", "AUT", "M", "CM", "", 2096, 20, 0, 0, 0, 0, 1970, ""),
]
FSI = """\
Nominativo;Elo;Categoria;K Italia;Anno Nascita;ID FSI;FIN;Elo FIDE Std;Data Nascita;\
Provincia Residenza;Anno Ultimo Tesseramento;
D'AMBROGETTI NICOLÒ;2280;M;0;2003;880001;7700001;2280;11-11-2003;PU;2026;
MALAGAMBI Elio;1941;1N;0;1974;880002;7700002;1941;21-07-1974;AR;2023;
DE CAROLESI NERI ADA;1399;NC;0;1986;880004;7700004;0;;AN;2026;
WU ZIHAN;1399;NC;0;2017;880006;;0;16-03-2017;PG;2026;
NOBODY Here;0;;0;0;0;;0;;;0;
"""


def fide_text(people=PEOPLE):
    widths = (15, 30, 4, 4, 5, 5, 6, 3, 6, 3, 6, 3, 6, 4)
    rows = ["".join(map(str.ljust, map(str, person), widths)) for person in people]
    return "\r\n".join([FIDE_HEADER, *rows, ""])


def fide_xml(people=PEOPLE):
    tags = "fideid name country sex title w_title rating k rapid_rating rapid_k blitz_rating"
    player = "".join(f"<{t}>{{}}</{t}>" for t in f"{tags} blitz_k birthday flag".split())
    body = "".join(f"<player>{player.format(*person)}</player>\n" for person in people)
    return f"<playerslist>\n{body}</playerslist>".replace("'", "&apos;")


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def workbook(sheets):
    book, output = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


def ods(sheets):
    def cell(value):
        if isinstance(value, str):
            text = escape(value).replace("  ", " <text:s/>")
            kind = f'"string"><text:p>{text}</text:p>'
        elif isinstance(value, date):
            kind = f'"date" office:date-value="{value}">'
        else:
            kind = f'"float" office:value="{value}">'
        return f"<table:table-cell office:value-type={kind}</table:table-cell>"

    def table(name, rows):
        lines = (f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{"".join(lines)}</table:table>'

    body = "".join(table(name, rows) for name, rows in sheets.items())
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{body}</office:spreadsheet>",
        }
    )


def altered(archive, part, old, new):
    with zipfile.ZipFile(io.BytesIO(archive)) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new, 1)})


def codes(entrant):
    return [doubt.message.code.removeprefix("lists.") for doubt in entrant.doubts]
