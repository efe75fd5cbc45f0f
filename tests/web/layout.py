"""What is cut, overflows or is too small to read, on a screen or in a PDF."""

import subprocess
from collections import Counter
from itertools import combinations
from typing import NamedTuple
from xml.etree import ElementTree

PORTRAIT, LANDSCAPE = (595, 842), (842, 595)  # A4, in points
_MARGIN = 28  # points: a printer may not reach the outer 10 mm
_SMALLEST = 7  # points: the height of a line of 6.5 pt type

# Each printout of the awkward events, with its paper and the most sheets that it may take.
PRINTOUTS = {
    "open/1/print/boards": (PORTRAIT, 1),
    "open/1/print/names": (PORTRAIT, 2),
    "open/1/print/slips": (PORTRAIT, 5),
    "open/1/print/standings": (PORTRAIT, 2),
    "open/1/print/crosstable": (LANDSCAPE, 2),
    "open/1/print/players": (LANDSCAPE, 2),
    "open/1/print/cards": (PORTRAIT, 15),
    "open/1/print/prizes": (PORTRAIT, 1),
    "open/1/print/receipts": (LANDSCAPE, 1),
    "open/1/print/poster": (PORTRAIT, 1),
    "double/1/print/standings": (PORTRAIT, 1),
    "double/1/print/crosstable": (LANDSCAPE, 1),
    "double/1/print/schedule": (PORTRAIT, 7),
    "cup/1/print/boards": (PORTRAIT, 1),
    "cup/1/print/bracket": (PORTRAIT, 2),
}

_SCREEN_FAULTS = """({ smallest, scrolls }) => {
  const faults = new Set();
  const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.add("the page scrolls sideways");
  const lines = (node, start, end) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((line) => line.width);
  };
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    const holder = node.parentElement, text = node.data.trim();
    if (!text || holder.closest(".unseen, .skip")) continue;
    if (!holder.checkVisibility({ visibilityProperty: true })) continue;
    const frames = [{ left: 0, right: clientWidth, bottom: scrolls ? Infinity : clientHeight }];
    for (let one = holder; one !== document.body; one = one.parentElement) {
      const clips = getComputedStyle(one).overflowX !== "visible";
      if (clips || one.matches("td, th")) frames.push(one.getBoundingClientRect());
    }
    const leaves = (line) => (frame) =>
      line.left < frame.left - 1 || line.right > frame.right + 1 || line.bottom > frame.bottom + 2;
    if (lines(node, 0, node.length).some((line) => frames.some(leaves(line)))) {
      faults.add(`cut: ${text}`);
    }
    const size = parseFloat(getComputedStyle(holder).fontSize); // 0 is for screen readers only
    if (size && size < smallest) faults.add(`tiny: ${text}`);
    for (const { 0: word, index } of node.data.matchAll(/[\\p{L}\\p{N}]+/gu)) {
      const broken = lines(node, index, index + word.length).length > 1;
      if (broken && word.length <= 12) faults.add(`broken: ${word}`);
    }
  }
  return [...faults].slice(0, 5);
}"""


def screen_faults(page, *, smallest, scrolls=True):
    """Text that leaves its cell or the screen, short words broken in two, and type too small."""
    return page.evaluate(_SCREEN_FAULTS, {"smallest": smallest, "scrolls": scrolls})


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float

    def covers(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > 1 and min(self.bottom, other.bottom) - max(self.top, other.top) > 4


def paper_faults(pdf, shown, paper, most_sheets):
    """What is wrong with a PDF of a page that showed this text. It needs poppler's `pdftotext`."""
    read = subprocess.run(["pdftotext", "-bbox", "-", "-"], input=pdf, capture_output=True)
    sheets = ElementTree.fromstring(read.stdout).findall(".//{*}page")
    faults = [f"{len(sheets)} sheets"] if len(sheets) > most_sheets else []
    printed = Counter()
    for sheet in sheets:
        width, height = (float(sheet.get(side)) for side in ("width", "height"))
        if abs(width - paper[0]) + abs(height - paper[1]) > 3:
            faults.append(f"paper of {width:.0f} by {height:.0f}")
        words = [Word(word.text, *map(float, word.attrib.values())) for word in sheet]
        # Above and below the margins the browser writes its own lines, which must cover nothing.
        for word in (w for w in words if w.top > _MARGIN and w.bottom < height - 2 * _MARGIN):
            printed.update(word.text)
            if min(word.left, width - word.right) < _MARGIN:
                faults.append(f"in the margin: {word.text}")
            if word.bottom - word.top < _SMALLEST:
                faults.append(f"tiny: {word.text}")
        faults += [f"{a.text} over {b.text}" for a, b in combinations(words, 2) if a.covers(b)]
    if lost := Counter(filter(str.isalnum, shown)) - printed:
        faults.append(f"lost letters: {dict(lost)}")
    return faults[:5]
