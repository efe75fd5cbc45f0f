// One key for each board. A row shows a result only once the desk has said that it is saved.
// A row stands for a game, not for a board's number, so the cursor and each key follow the game.

import { element, PATIENCE, request, saveInTurn, saving } from "./send.js";

const KEYS = {
  1: "1-0", 0: "0-1", 5: "½-½", "=": "½-½", x: "½-½", a: "ADJ",
  "+": "1F-0F", "-": "0F-1F", "*": "0F-0F", delete: "*", backspace: "*",
};
const LOOK_EVERY = 3000;
const GLANCE = 700; // the arbiter hasn't seen what happened on the page in so many milliseconds

const byId = (id) => document.getElementById(id);
const table = byId("results");
const jump = byId("jump").querySelector("input");
const boards = () => [...table.querySelectorAll("[data-game]")];
const isOpen = (row) => row.dataset.result === "*" && !row.ariaBusy;

const games = new Map(); // by row: the `known` result, and those that are `sent` but unanswered
const failures = new Map(); // by row
let revision = Number(table.dataset.revision);
let current;
let moves = 0; // how often the cursor has been sent somewhere, other than on to the next board
let lastInput = 0;
let startledAt = 0;

// The cursor

function focus(row) {
  row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "nearest" });
}

function moveTo(row) {
  moves += 1;
  focus(row);
}

function jumpTo(row) {
  startledAt = 0;
  if (row) moveTo(row);
  else chooseNone();
}

// With no board chosen, a stray key changes nothing.
function chooseNone() {
  byId("summary").focus({ preventScroll: true });
}

// Once the page has moved the cursor or the rows by itself, keys that were already on their way
// were meant for something else. They are dropped until the arbiter pauses.
function tooSoon() {
  lastInput = Date.now();
  const soon = lastInput - startledAt < GLANCE;
  if (soon) startledAt = lastInput;
  if (soon || !byId("ignored").hidden) byId("ignored").hidden = !soon;
  return soon;
}

// Saving

async function enter(row, result, byMouse = false) {
  const game = games.get(row);
  const refused = failures.get(row);
  // Another window's result gives way only to the same key, pressed again after the refusal.
  const replaces = [game.known, ...game.sent, refused?.result === result ? refused.there : ""];
  const values = { game: row.dataset.game, result, replaces: replaces.join(" ") };
  if (row.querySelector(".score")) values.match = "yes";
  const movesThen = moves;
  game.sent.push(result);
  row.ariaBusy = "true";
  if (result !== "*") advance(row, byMouse);

  const reply = await saveInTurn(row, `${table.dataset.url}key`, values);
  game.sent.shift();
  if (!game.sent.length) row.ariaBusy = null;
  if (reply.cell) showCell(row, reply.result, reply.cell);
  if ("score" in reply && row.dataset.match) byId(row.dataset.match).querySelector(".result").textContent = reply.score;
  if (reply.next) showNext(reply.next);
  if (reply.said) {
    game.known = reply.result;
    if (reply.revision === revision + 1 && reply.changed) revision += 1;
    byId("said").textContent = `✓ ${reply.said.join(" · ")}`;
    byId("done")?.querySelector("form")?.remove(); // its "undo" is no longer about the last step
  }
  if (reply.error) failures.set(row, { result, error: reply.error, there: reply.result });
  else failures.delete(row);
  summarise();
  if (reply.declined || (reply.error && moves === movesThen)) {
    startledAt = Date.now();
    if (row.isConnected) moveTo(row);
    else chooseNone();
  }
}

function advance(row, byMouse) {
  const rows = boards();
  const next = rows.slice(rows.indexOf(row) + 1).find(isOpen) ?? rows.find(isOpen);
  if (!next) return chooseNone();
  if (!byMouse) return focus(next);
  // Scrolling would bring another board under the pointer.
  const { top, bottom } = next.getBoundingClientRect();
  if (top >= 0 && bottom <= innerHeight) next.focus({ preventScroll: true });
  else chooseNone();
}

function dismiss() {
  failures.clear();
  byId("moved").hidden = byId("ignored").hidden = true;
  summarise();
}

// Showing

function showCell(row, result, html) {
  row.dataset.result = result;
  row.querySelector(".result").innerHTML = html;
}

function showNext({ advice, button, url }) {
  byId("next-advice").textContent = advice;
  const hidden = url === location.pathname;
  for (const link of [byId("next-button"), byId("all-in").querySelector("a")]) {
    Object.assign(link, { textContent: `${button} →`, href: url, hidden });
  }
}

function showChips(id, rows) {
  const chip = (row) => Object.assign(element("button", row.dataset.board), { tabIndex: -1, onclick: () => jumpTo(row) });
  byId(id).replaceChildren(...rows.map(chip));
}

function summarise() {
  const rows = boards();
  const open = rows.filter((row) => ["*", "ADJ"].includes(row.dataset.result));
  const replaced = rows.filter((row) => row.querySelector(".back"));
  byId("open-count").textContent = `${open.length} / ${rows.length}`;
  byId("all-in").hidden = open.length > 0 || !rows.length;
  byId("replaced").hidden = !replaced.length;
  showChips("open-boards", open);
  showChips("replaced-boards", replaced);

  for (const row of rows) row.classList.toggle("unsaved", failures.has(row));
  const causes = new Map();
  for (const [row, { result, error }] of failures) {
    const players = [...row.querySelectorAll(".name")].map((cell) => cell.textContent).join(" – ");
    causes.set(error, [...(causes.get(error) ?? []), `${row.isConnected ? row.dataset.board : players} (${result})`]);
  }
  const lines = [...causes].map(([error, which]) => element("li", `${which.join(", ")}: ${error}`));
  byId("failure").querySelector("ul").replaceChildren(...lines);
  byId("failure").hidden = !failures.size;
}

// Following other windows and commands

function register(row) {
  if (!games.has(row)) games.set(row, { known: row.dataset.result, sent: [] });
}

// The rows of games that are still there stay the same elements.
function showRows(html) {
  const body = table.tBodies[0];
  const fresh = Object.assign(document.createElement("tbody"), { innerHTML: html });
  const old = new Map(boards().map((row) => [row.dataset.game, row]));
  const rows = [...fresh.rows].map((row) => {
    const kept = old.get(row.dataset.game);
    if (!kept || kept.innerHTML === row.innerHTML) return kept ?? row;
    kept.id = row.id;
    Object.assign(kept.dataset, row.dataset);
    kept.replaceChildren(...row.childNodes);
    return kept;
  });
  const played = rows.filter((row) => row.dataset.game);
  if (played.map((row) => row.dataset.game).join() === [...old.keys()].join()) {
    // Byes and the headings of matches go back between the games, which keep the focus.
    for (const other of body.querySelectorAll("tr:not([data-game])")) other.remove();
    rows.reduceRight((next, row) => (row.dataset.game ? row : body.insertBefore(row, next)), null);
    return;
  }
  const chosen = table.contains(document.activeElement) ? current : undefined;
  body.replaceChildren(...rows);
  played.forEach(register);
  if (chosen?.isConnected) focus(chosen);
  else if (chosen) chooseNone();
  startledAt = Date.now();
  byId("moved").hidden = false;
  byId("moved").querySelector("span").textContent = byId("moved").dataset[played.length ? "changed" : "gone"];
}

async function lookAtOtherWindows() {
  const started = Date.now();
  const known = new URLSearchParams({ since: revision, stamp: document.body.dataset.stamp });
  const idle = !saving();
  const reply = await request(`${table.dataset.url}state?${known}`, {}, PATIENCE);
  const trouble = byId("offline");
  trouble.hidden = !reply.error || failures.size > 0;
  trouble.textContent = reply.error === document.body.dataset.unreachable ? trouble.dataset.text : reply.error;
  // In the middle of a run of keys, a board that filled up would be skipped unseen.
  if ("rows" in reply && idle && lastInput < started - GLANCE && !document.activeElement.matches(".score")) {
    revision = reply.revision;
    showRows(reply.rows);
    for (const [row, { result }] of failures) {
      if (row.dataset.result !== result) continue;
      games.get(row).known = result; // only the answer had been lost
      failures.delete(row);
    }
    showNext(reply.next);
    summarise();
  }
  setTimeout(lookAtOtherWindows, LOOK_EVERY);
}

// Keys and clicks

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, dialog")) return;
  const key = event.key.toLowerCase();
  const row = event.target.closest("[data-game]");
  const step = { arrowdown: 1, arrowup: -1 }[key];
  const result = key === "u" ? row?.querySelector(".back")?.value : Object.hasOwn(KEYS, key) && KEYS[key];
  if (key === "/" || key === "g") moveTo(jump);
  else if (key === "escape") dismiss();
  else if (step) {
    const rows = boards();
    if (!tooSoon()) moveTo(row ? rows[rows.indexOf(row) + step] : current?.isConnected ? current : rows[0]);
  } else if (!row) return;
  else if (/^[0-9½]$/.test(key) && row.querySelector(".score")) {
    if (!tooSoon()) return row.querySelector(".score").focus(); // and the digit goes into it
  } else if (key === "enter") tooSoon() || row.querySelector(".more").click();
  else if (key === "?") row.querySelector(".why").click();
  else if (!result) return;
  else if (!event.repeat && !tooSoon()) enter(row, result);
  event.preventDefault();
});

// The row takes the focus, since its buttons are drawn afresh with each result.
table.addEventListener("focusin", ({ target }) => {
  const row = target.closest("[data-game]");
  if (!row) return;
  if (target !== row && !target.matches(".score")) return row.focus({ preventScroll: true });
  if (current) current.tabIndex = -1;
  current = row;
  current.tabIndex = 0; // Tab leaves the table, and comes back to the same board
});

// A match without boards has a field for its score.
table.addEventListener("keydown", ({ target, key }) => {
  if (!target.matches(".score") || !["Enter", "Escape"].includes(key)) return;
  const [row, score] = [target.closest("tr"), target.value.replaceAll(" ", "")];
  focus(row);
  if (key === "Enter" && score) enter(row, score);
});
table.addEventListener("focusout", ({ target }) => target.matches(".score") && (target.value = ""));

table.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button || tooSoon()) return;
  moves += 1;
  enter(button.closest("tr"), button.value, true);
});

byId("jump").addEventListener("submit", (event) => {
  event.preventDefault();
  const wanted = jump.value.trim().replace(",", ".").replace(/^0+/, "");
  const row = boards().find(({ dataset }) => `${dataset.board}.`.startsWith(`${wanted}.`));
  if (!row) return jump.select();
  jumpTo(row);
  jump.value = "";
});

jump.addEventListener("keydown", ({ key }) => key === "Escape" && jumpTo(current?.isConnected && current));

for (const button of byId("trouble").querySelectorAll("button")) button.addEventListener("click", dismiss);

addEventListener("beforeunload", (event) => failures.size && event.preventDefault());

boards().forEach(register);
summarise();
// In a finished round no board is chosen. Nor may the address choose one again at a later reload.
focus(boards().find((row) => location.hash === `#${row.id}`) ?? boards().find(isOpen));
history.replaceState(null, "", location.pathname);
setTimeout(lookAtOtherWindows, LOOK_EVERY);
