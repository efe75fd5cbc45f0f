// Typing a game. The desk reads the keystrokes and saves them; this page shows what it has saved.

import { PATIENCE, element, post } from "./send.js";

const RETRY = 2000;
// No move has these letters, but "matto" and "vince" do, so each stands alone and waits for Enter.
const COMMANDS = { i: "incomplete", z: "time", m: "mend", v: "turn" };
const LONE_LETTER = /(?<![\p{L}'’])\p{L}$/u;
const SEPARATOR = /[\s,;]/;
const MOST_LEFT_OUT = 12;
const WITH_CONTROL = { z: "undo", y: "redo" };
const BETWEEN_MOVES = { Backspace: "back", Delete: "delete" };
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

const [game, board, field, choices, failure] = ["game", "board", "move", "choices", "failure"].map((id) =>
  document.getElementById(id),
);
let view = JSON.parse(game.dataset.view);
const waiting = []; // the acts that come before what is in the field
let answered = ""; // the field's text, as far as the desk has seen it
let sending = false;
let refusal = "";
const leftOut = []; // what was typed and is no move
let refusedWord = false; // the field has the start of a move that was refused
let held = ""; // the square that a piece was picked up from

function show() {
  document.getElementById("sheet").innerHTML = view.sheet;
  document.getElementById("number").textContent = view.number;
  choices.replaceChildren(...(view.choices ?? []).map((move) => element("button", move)));
  for (const button of choices.children) button.tabIndex = -1;
  for (const [name, on] of Object.entries(view.pressed)) buttonFor(name).setAttribute("aria-pressed", on);
  for (const [name, on] of Object.entries(view.possible)) buttonFor(name).disabled = !on;
  document.getElementById("left-out").hidden = !leftOut.length;
  document.querySelector("#left-out b").textContent = leftOut.slice(-MOST_LEFT_OUT).join(" ");
  drawBoard(board, view.position, view.squares);
  showCurrentMove(game);
}

const buttonFor = (name) => game.querySelector(`[data-act=${name}]`);
const unsaved = () => waiting.length > 0 || field.value !== answered;

// Ends the move that is being typed, and then does something else.
function act(name, more = {}) {
  dropRefusedWord();
  if (name === "turn") {
    board.classList.toggle("turned");
    show();
    return send();
  }
  if (field.value || answered || sending) waiting.push({ act: "type", text: `${field.value} ` });
  waiting.push({ act: name, ...more });
  field.value = answered = "";
  send();
}

async function send() {
  if (sending) return;
  sending = true;
  game.ariaBusy = "true";
  while (unsaved()) {
    const errand = waiting[0] ?? { act: "type", text: field.value };
    if (errand.act === "mend") return leave(`${location.pathname}/mend`);
    const reply = await delivered(formFor(errand));
    if (reply.go) return leave(reply.go);
    // A typist looks at the paper, so a refusal stays on the screen while they type on.
    if (reply.error || errand.act !== "type") refusal = reply.error ?? "";
    alarm(refusal);
    settle(errand, reply);
  }
  sending = false;
  game.removeAttribute("aria-busy");
}

// The very same form is sent again: the desk may have saved it, and then knows it for a repeat.
async function delivered(form) {
  for (;;) {
    const reply = await post(location.pathname, form, PATIENCE);
    if (reply.go || reply.sheet !== undefined) return reply;
    alarm(reply.error);
    await new Promise((resume) => setTimeout(resume, RETRY));
  }
}

function alarm(text) {
  failure.hidden = !text;
  failure.textContent = text;
}

function formFor({ act, text = "", step = 0, at = view.at }) {
  const form = new FormData();
  const moved = Math.max(0, Math.min(at + step, view.length));
  const values = { act, text, at: moved, game: game.dataset.game, version: view.version };
  for (const [name, value] of Object.entries(values)) form.set(name, value);
  if (view.begun) form.set("begun", "yes");
  return form;
}

// More may have been typed meanwhile, so only what the desk has read is taken from the text.
function settle(errand, reply) {
  view = reply;
  leftOut.push(...(reply.left_out ?? []).slice(-MOST_LEFT_OUT));
  if (reply.error) {
    waiting.length = 0; // it was meant for a game that is no longer so
    field.value = answered = field.value.split(SEPARATOR).at(-1);
    refusedWord = Boolean(answered);
  } else if (errand === waiting[0]) {
    waiting.shift();
  } else if (waiting.length) {
    waiting[0].text = waiting[0].text.slice(reply.read);
  } else {
    if (reply.read) field.value = field.value.slice(reply.read);
    answered = errand.text.slice(reply.read);
  }
  show();
}

function leave(url) {
  waiting.length = 0;
  field.value = answered = "";
  setTimeout(() => (document.getElementById("busy").hidden = false), 500); // mending takes a moment
  location.assign(url);
}

function enter() {
  const command = COMMANDS[field.value.match(LONE_LETTER)?.[0].toLowerCase()];
  if (command) field.value = field.value.slice(0, -1);
  act(command ?? "look");
}

// All of a refused move goes, or the end of "Axc6" would be saved as "c6".
function dropRefusedWord() {
  if (!refusedWord) return;
  leftOut.push(...field.value.split(SEPARATOR).filter(Boolean));
  field.value = answered = "";
  refusedWord = false;
  show();
}

field.addEventListener("input", () => {
  if (!refusedWord) send();
  else if (!field.value || SEPARATOR.test(field.value)) dropRefusedWord();
});

field.addEventListener("keydown", (event) => {
  const { key, altKey } = event;
  const control = event.ctrlKey || event.metaKey;
  const between = !field.value || field.value.endsWith(" ");
  const name = control && WITH_CONTROL[key.toLowerCase()];
  if (altKey) return;
  if (name) act(name === "undo" && event.shiftKey ? "redo" : name);
  else if (key === "Enter" && !control) enter();
  else if (between && key in BETWEEN_MOVES) act(BETWEEN_MOVES[key]);
  else if (between && key in STEPS) act("look", { step: STEPS[key] });
  else return;
  event.preventDefault();
});

field.addEventListener("paste", (event) => {
  event.preventDefault();
  act("paste", { text: event.clipboardData.getData("text") });
});

function play(move, ended = true) {
  dropRefusedWord();
  field.value = ended ? `${move} ` : move;
  send();
}

game.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.act) act(button.dataset.act);
  else if (button?.dataset.at) act("look", { at: Number(button.dataset.at) });
  else if (button) play(button.textContent);
  if (button || board.contains(target)) field.focus({ preventScroll: true });
});

// A piece is dragged, or clicked and then put down with a second click.
function touch(event) {
  const cell = document.elementFromPoint(event.clientX, event.clientY);
  const square = cell?.dataset.square;
  if (!square || square === held) return;
  const moves = held ? view.legal.filter((move) => move.startsWith(held + square)) : [];
  board.querySelector(".held")?.classList.remove("held");
  if (moves.length) {
    if (field.value) act("look");
    play(held + square, moves.length === 1); // a promotion waits for its piece
  }
  const lifts = !moves.length && event.type === "pointerdown" && view.legal.some((move) => move.startsWith(square));
  held = lifts ? square : "";
  cell.classList.toggle("held", lifts);
}

board.addEventListener("pointerdown", touch);
board.addEventListener("pointerup", (event) => held && touch(event));
board.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the keys
addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

show();
if (field.value) send(); // typed while the page was loading
