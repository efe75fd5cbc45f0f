// The projector: cuts each table into pages that fit, turns them, and fetches the news.

import { shrink } from "./fit.js";

const SECONDS = Math.max(Number(new URLSearchParams(location.search).get("seconds")) || 12, 1);
const slides = document.getElementById("slides");
let source;
let pages = [];
let shown = 0;
let timer;

function paginate() {
  pages = [];
  for (const section of slides.children) {
    const rows = [...section.querySelectorAll("tbody tr")];
    display({ section, rows });
    for (const table of section.querySelectorAll("table")) shrink(table);
    const boxes = rows.map((row) => row.getBoundingClientRect());
    const room = slides.getBoundingClientRect().bottom - (boxes[0]?.top ?? 0);
    // Pages are about equally full, so that the last one doesn't hold a single row.
    const heights = boxes.map((box) => box.height);
    const share = heights.reduce((sum, height) => sum + height, 0) / starts(boxes, room, rows).length;
    const firsts = starts(boxes, Math.min(room, share + Math.max(0, ...heights) * longest(rows)), rows);
    pages.push(...firsts.map((first, page) => ({ section, rows: rows.slice(first, firsts[page + 1]) })));
  }
  show(shown);
}

// The most rows that belong together, as a match and its boards do.
function longest(rows) {
  const heads = rows.flatMap((row, index) => (row.matches(".teams") ? [index] : []));
  return Math.max(1, ...heads.map((head, at) => (heads[at + 1] ?? rows.length) - head));
}

// The index of each page's first row. A match that fits on one page isn't cut.
function starts(boxes, room, rows) {
  const firsts = [0];
  boxes.forEach((box, index) => {
    if (index === firsts.at(-1) || box.bottom - boxes[firsts.at(-1)].top <= room) return;
    const head = rows.findLastIndex((row, at) => at <= index && row.matches(".teams"));
    firsts.push(head > firsts.at(-1) ? head : index);
  });
  return firsts;
}

function display({ section, rows }) {
  const wanted = new Set(rows);
  for (const other of slides.children) other.hidden = other !== section;
  for (const row of section.querySelectorAll("tbody tr")) row.classList.toggle("away", !wanted.has(row));
}

function show(index) {
  shown = (index + pages.length) % pages.length;
  display(pages[shown]);
  document.getElementById("counter").textContent = `${shown + 1} / ${pages.length}`;
}

function turn(step) {
  show(shown + step);
  clearTimeout(timer);
  timer = setTimeout(turn, SECONDS * 1000, 1);
}

async function refresh() {
  let fresh;
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(20000) });
    fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("slides");
  } catch {
    fresh = null;
  }
  document.getElementById("offline").hidden = fresh !== null;
  if (fresh && fresh.innerHTML !== source) {
    source = fresh.innerHTML;
    slides.replaceChildren(...fresh.children);
    paginate();
  }
  setTimeout(refresh, Math.min(SECONDS, 5) * 1000);
}

addEventListener("resize", paginate);
addEventListener("dblclick", () => document.documentElement.requestFullscreen());
addEventListener("keydown", ({ key }) => {
  const step = { ArrowRight: 1, " ": 1, ArrowLeft: -1 }[key];
  if (step) turn(step);
});
paginate();
turn(0);
refresh();
