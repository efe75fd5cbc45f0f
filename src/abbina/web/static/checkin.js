// The registration desk: every tick is saved at once, and Enter checks in the marked player.

import { element, refuse, saveInTurn } from "./send.js";

const table = document.getElementById("filtered");
const box = document.getElementById("filter");
const said = document.getElementById("said");
let marked;

function mark(row) {
  marked?.classList.remove("chosen");
  marked = row;
  marked?.classList.add("chosen");
  marked?.scrollIntoView({ block: "nearest" });
}

// Nobody is marked while two fit equally well, or if "rossi" has found only Derossi.
function markBest(found) {
  const [best, second] = found;
  const certain = best && best.fit < names.Fit.PARTS && best.fit !== second?.fit;
  mark(certain ? best.row : undefined);
  // An earlier confirmation would seem to be about the name that is being typed.
  if (box.value) said.replaceChildren(best && !certain ? element("mark", said.dataset.doubt) : "");
}

async function save(tick, wanted) {
  const row = tick.closest("tr");
  const url = `${row.querySelector("a").href}/${tick.name}`;
  tick.indeterminate = true; // until the desk has answered
  const reply = await saveInTurn(tick, url, { value: wanted ? "yes" : "no" });
  tick.indeterminate = false;
  tick.checked = reply.error ? tick.defaultChecked : wanted;
  if (reply.error) return refuse(reply.error);
  tick.defaultChecked = wanted;
  row.classList.toggle("quiet", reply.out);
  row.querySelector(".status").textContent = reply.status;
  if (marked || !box.value) said.textContent = reply.said;
  document.getElementById("done")?.remove();
  if ("elsewhere" in row.dataset) return;
  for (const [name, count] of Object.entries(reply.counts)) {
    document.querySelector(`[data-count="${name}"]`).textContent = count;
  }
}

if (table) {
  box.focus({ preventScroll: true });
  table.addEventListener("change", ({ target }) => save(target, target.checked));
  // After a click on a tick or a link, a typed name would be lost, and its space would undo the tick.
  document.addEventListener("keydown", (event) => {
    const plain = /^[\p{L}\d]$/u.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
    if (plain && !event.target.closest("dialog, select, textarea, input:not([type=checkbox])")) box.focus();
  });
  box.addEventListener("filtered", ({ detail }) => markBest(detail));
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const rows = [...table.tBodies[0].rows].filter((row) => !row.hidden);
      mark(rows[rows.indexOf(marked) + step] ?? marked);
    } else if (event.key === "Enter" && marked && !event.ctrlKey) {
      save(marked.querySelector("[name=present]"), true);
      box.value = "";
      box.dispatchEvent(new Event("input"));
    }
  });
}
