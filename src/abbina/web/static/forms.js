// Every desk page. Forms are sent in the background, so a refusal loses nothing that was typed.

import { inTurn, post, refuse, request, settled } from "./send.js";

let busy = false;

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const download = "download" in form.dataset && !(submitter && "page" in submitter.dataset);
  if (form.getAttribute("method") !== "post" && !download) return;
  event.preventDefault();
  if (busy) return; // a double click acts once
  const values = new FormData(form, submitter);
  const files = values.getAll("file");
  const { uploadLimit, tooLarge } = document.body.dataset;
  if (files.reduce((size, file) => size + file.size, 0) > uploadLimit) return refuse(tooLarge);
  for (const file of files) values.append("modified", Math.round(file.lastModified / 1000));
  busy = true;
  const toast = document.getElementById("busy");
  const slow = setTimeout(() => (toast.hidden = document.querySelector("dialog[open]") !== null), 500);
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const send = () => (download ? request(`${url}?${new URLSearchParams(values)}`) : post(url, values));
  const reply = await inTurn(send); // or a player whose tick is on its way would count as missing
  if (reply.go) return location.assign(reply.go);
  clearTimeout(slow);
  toast.hidden = true;
  busy = false;
  if (reply.file) keep(reply);
  if (reply.error) refuse(reply.error);
  for (const field of form.querySelectorAll("[type=file]")) field.value = "";
});

// A browser takes Enter in any field for a press on the form's first button.
function mayPressFirstButton(field) {
  if (field.matches("select, [type=checkbox], [type=radio]")) return false;
  const [first, second] = [...field.form.elements].filter(({ type }) => type === "submit");
  return !first?.matches(".danger") && (!second || first.matches(".primary"));
}

async function takeNextStep() {
  await settled(); // the last result may change what comes next
  const step = document.querySelector("[data-next]") ?? document.querySelector("#next-button:not([hidden])");
  step?.click();
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  const { target } = event;
  const isField = target.matches("input:not([type=file]), select") && target.form;
  const next = event.ctrlKey || event.metaKey;
  if (next || event.repeat || (isField && !mayPressFirstButton(target))) event.preventDefault();
  // Going on from inside a form would lose what was typed there.
  if (next && !event.repeat && (!target.form || "next" in target.dataset)) takeNextStep();
});

function keep({ name, file }) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

document.addEventListener("change", ({ target }) => {
  const { appends, hides } = target.dataset;
  if (appends) {
    const field = target.form.elements[appends];
    const order = (field.value || field.placeholder).split(/[, ]+/);
    field.value = [...new Set([...order, target.value])].filter(Boolean).join(",");
    target.value = "";
  } else if (hides) {
    document.getElementById(hides).hidden = target.value !== "";
  } else if (target.closest("[data-group]")) {
    const [all, ...ticks] = target.closest("[data-group]").querySelectorAll("input");
    if (target === all) for (const tick of ticks) tick.checked = all.checked;
    all.checked = ticks.every((tick) => tick.checked);
    all.indeterminate = !all.checked && ticks.some((tick) => tick.checked);
  } else if (target.type === "file" ? target.files.length : target.form?.matches("[data-eager]")) {
    if (target.form.reportValidity()) target.form.requestSubmit();
    else target.value = "";
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-another]")) {
    const last = [...target.form.querySelectorAll("[data-repeat]")].at(-1);
    last.after(emptied(last.cloneNode(true)));
    last.nextElementSibling.querySelector("input, select").focus();
  } else if (target.matches("[data-remove]")) {
    const part = emptied(target.closest("[data-repeat]"));
    if (target.form.querySelectorAll("[data-repeat]").length > 1) part.remove();
  } else if (!target.closest("a, button, .result") && getSelection().isCollapsed) {
    target.closest(".boards tr")?.querySelector(".why")?.click();
  }
});

function emptied(part) {
  for (const field of part.querySelectorAll("input, select")) field.value = "";
  return part;
}

// A page that comes back from the browser's memory may show what is no longer so.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const address = new URL(location);
if (address.searchParams.has("done")) {
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}
