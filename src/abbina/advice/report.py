"""The advice as one page that needs no other file, to hand to an organiser."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape

from abbina.advice.advisor import Advice
from abbina.advice.metrics import METRICS
from abbina.advice.opening import opening
from abbina.advice.plots import RECOMMENDED, plot
from abbina.advice.tables import advice_tables
from abbina.advice.wording import Passage, passages
from abbina.language import say
from abbina.messages import Message
from abbina.reports.table import Table

_STYLE = f"""
body {{ font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff;
  max-width: 62rem; margin: 2rem auto; padding: 0 1rem }}
h1 {{ font-size: 1.7rem; margin: 0 0 1rem }}
h2 {{ font-size: 1.25rem; margin: 2rem 0 .5rem; break-after: avoid }}
li {{ margin-bottom: .5rem }}
summary {{ margin-top: 2rem; font-weight: 600; cursor: pointer }}
body > .answer {{ border-left: 5px solid {RECOMMENDED}; background: #fbf3ef;
  padding: .8rem 1.2rem }}
body > .answer h2 {{ margin-top: 0; font-size: 1.45rem }}
.plots {{ display: grid; grid-template-columns: repeat(auto-fill, minmax(19rem, 1fr)); gap: 1rem }}
@media (min-width: 42rem) {{ .plots {{ grid-template-columns: 1fr 1fr }} }}
figure {{ margin: 0; break-inside: avoid }}
img {{ width: 100%; max-width: 34rem }}
figcaption, footer {{ font-size: .85rem; color: #555 }}
footer {{ margin-top: 2rem }}
.table {{ overflow-x: auto; margin-top: 1rem; break-inside: avoid }}
table {{ border-collapse: collapse; width: 100%; font-size: .85rem }}
th, td {{ padding: .2rem .5rem; border-bottom: 1px solid #ddd; text-align: right }}
td {{ white-space: nowrap; font-variant-numeric: tabular-nums }}
tr > :first-child {{ text-align: left }}
tbody tr:first-child {{ font-weight: 600; background: #fbf3ef }}
@media print {{ body {{ font-size: 10.5pt; margin: 0 }} table {{ font-size: 8pt }} }}
"""


def report(advice: Advice, language: str, name: str = "") -> str:
    """The HTML. `name` is the event's, if it has one."""
    return "\n".join(_Page(advice, language).lines(name)) + "\n"


class _Page:
    def __init__(self, advice: Advice, language: str) -> None:
        self.advice, self.language = advice, language

    def text(self, value: object) -> str:
        return escape(say(value, self.language))

    def tag(self, name: str, value: object) -> str:
        return f"<{name}>{self.text(value)}</{name}>"

    def lines(self, name: str) -> Iterator[str]:
        title = Message("advice.page.title")
        if name:
            title = Message("advice.about", subject=name, text=title)
        yield f'<!doctype html>\n<html lang="{self.language}">\n<head>\n<meta charset="utf-8">'
        yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
        yield f"{self.tag('title', title)}\n<style>{_STYLE}</style>\n</head>\n<body>"
        yield self.tag("h1", title)
        for passage in opening(self.advice.request, self.advice).passages:
            yield from self.passage(passage, listed=True)
        yield f"<details>{self.tag('summary', Message('advice.plain.details'))}"
        for passage in passages(self.advice):
            yield from self.passage(passage, listed=passage.is_list)
        yield self.tag("p", Message("advice.page.legend"))
        for table in advice_tables(self.advice):
            yield self.tag("h2", table.title)
            yield '<div class="plots">'
            yield from (self.figure(c.key) for c in table.columns if c.key in METRICS)
            yield "</div>"
            yield from self.table(table)
        yield "</details>"
        yield self.tag("footer", Message("advice.page.footer"))
        yield "</body>\n</html>"

    def passage(self, passage: Passage, *, listed: bool) -> Iterator[str]:
        yield f'<section class="{passage.key}">{self.tag("h2", passage.heading)}'
        if listed:
            yield f"<ul>{''.join(self.tag('li', item) for item in passage.sentences)}</ul>"
        else:
            yield f"<p>{' '.join(map(self.text, passage.sentences))}</p>"
        yield "</section>"

    def figure(self, metric: str) -> str:
        picture = b64encode(plot(self.advice, metric, self.language)).decode()
        title = self.text(METRICS[metric].title)
        caption = self.tag("figcaption", Message(f"advice.meaning.{metric}"))
        image = f'<img alt="{title}" src="data:image/svg+xml;base64,{picture}">'
        return f"<figure>{image}{caption}</figure>"

    def table(self, table: Table) -> Iterator[str]:
        headings = "".join(self.tag("th", column.heading) for column in table.columns)
        yield f'<div class="table"><table><thead><tr>{headings}</tr></thead><tbody>'
        for row in table.rows:
            yield f"<tr>{''.join(self.tag('td', cell) for cell in row)}</tr>"
        yield "</tbody></table></div>"
