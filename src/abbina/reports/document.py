"""Tables as one web page that needs no other file: to read, to copy from and to print."""

from collections.abc import Iterable, Iterator
from html import escape

from abbina.language import say, sentence
from abbina.messages import Message
from abbina.reports.table import Table

_STYLE = """
@page { size: A4; margin: 15mm; }
body { max-width: 60em; margin: 1em auto; font: 10pt/1.3 system-ui, sans-serif; }
h1 { margin: 0; font-size: 16pt; }
h2 { margin: 1.3em 0 0.4em; font-size: 12pt; break-after: avoid; }
table { width: calc(100% - 2px); border-collapse: collapse; }
th, td { padding: 0.25em 0.4em; border: 1px solid #888; text-align: left; vertical-align: top; }
th { background: #eee; font-size: 9pt; }
td { white-space: pre-line; overflow-wrap: break-word; }
td:first-child:nth-last-child(2) { width: 40%; }
table:has(th:nth-child(7)) { font-size: 8.5pt; }
tr { break-inside: avoid; }
p { margin: 0.3em 0; }
"""


def as_html(title: Message | str, preface: Message, tables: Iterable[Table], language: str) -> str:
    """Each table has its title above it and its notes below. One without rows has only those."""

    def tag(name: str, content: object) -> str:
        text = (sentence if name in ("h2", "p") else say)(content, language)
        return f"<{name}>{escape(text)}</{name}>"

    def lines(table: Table) -> Iterator[str]:
        shown = [at for at, column in enumerate(table.columns) if not column.for_programs]
        yield tag("h2", table.title)
        if table.rows:
            headings = "".join(tag("th", table.columns[at].heading) for at in shown)
            yield f"<table><thead><tr>{headings}</tr></thead><tbody>"
            for row in table.rows:
                yield f"<tr>{''.join(tag('td', row[at]) for at in shown)}</tr>"
            yield "</tbody></table>"
        yield from (tag("p", note) for note in table.notes)

    head = f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">'
    start = head, tag("title", title), f"<style>{_STYLE}</style>", tag("h1", title)
    body = (line for table in tables for line in lines(table))
    return "\n".join([*start, tag("p", preface), *body, "</html>\n"])
