// Talks to the desk. A reply has `error` unless the request is known to have been carried out.

const page = document.body.dataset;

export const PATIENCE = 40000; // longer than the desk waits for a file that another program holds

export async function post(url, form, patience) {
  let reply = await signed(url, form, patience);
  while (reply.confirm) {
    if (!(await agreed(reply))) return { declined: true };
    form.set("confirmed", reply.answer);
    reply = await signed(url, form, patience);
  }
  return reply;
}

// A restart of abbina changes the token. The stamp then shows that it is still the same file.
async function signed(url, form, patience) {
  form.set("token", page.token);
  form.set("stamp", page.stamp);
  const reply = await request(url, { method: "POST", body: form }, patience);
  if (!reply.forbidden) return reply;
  const { token } = await request("/token", {}, patience);
  if (!token || token === form.get("token")) return reply;
  page.token = token;
  return signed(url, form, patience);
}

let queue = Promise.resolve();

// Runs a task once the earlier ones have ended.
export function inTurn(task) {
  const turn = queue.then(task);
  queue = turn.catch(reportError);
  return turn;
}

const unanswered = new Map(); // the latest of what is on its way about each subject

export const saving = () => unanswered.size > 0;

// Saves one fact, such as a game's result, after those before it. Leaving the page doesn't drop it.
export async function saveInTurn(subject, url, values) {
  const errand = { url, values };
  unanswered.set(subject, errand);
  const reply = await inTurn(() => post(url, formOf(values), PATIENCE));
  if (unanswered.get(subject) === errand) unanswered.delete(subject);
  return reply;
}

// Resolves once the page has shown the answer to all that was sent.
export async function settled() {
  while (saving()) await queue.then(() => new Promise((resume) => setTimeout(resume)));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !saving() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  settled().then(() => link.click());
});

addEventListener("beforeunload", (event) => saving() && event.preventDefault());

// The arbiter has left all the same, so the rest goes in requests that outlive the page.
addEventListener("pagehide", () => {
  for (const { url, values } of unanswered.values()) {
    navigator.sendBeacon(url, new URLSearchParams({ ...values, token: page.token, stamp: page.stamp }));
  }
});

export async function request(url, options = {}, patience = 0) {
  try {
    const signal = patience ? AbortSignal.timeout(patience) : undefined;
    const response = await fetch(url, { ...options, signal, headers: { Accept: "application/json" } });
    const name = response.headers.get("Content-Disposition")?.split("filename=")[1];
    if (name) return { name, file: await response.blob() };
    const reply = await response.json();
    if (!response.ok && !reply.confirm) reply.error ||= page.unreachable;
    if (reply.stamp) page.stamp = reply.stamp;
    return { ...reply, forbidden: response.status === 403 };
  } catch {
    return { error: page.unreachable };
  }
}

function formOf(values) {
  const form = new FormData();
  for (const [name, value] of Object.entries(values)) form.set(name, value);
  return form;
}

export function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function refuse(error) {
  const dialog = document.getElementById("refusal");
  dialog.querySelector("p").textContent = error;
  if (!dialog.open) dialog.showModal();
}

function agreed({ title, confirm, warnings, button, harmless }) {
  const dialog = document.getElementById("question");
  dialog.querySelector("h2").textContent = title;
  const yes = dialog.querySelector("[value=yes]");
  Object.assign(yes, { textContent: button, className: harmless ? "primary" : "danger" });
  yes.onclick = (click) => click.detail < 2; // a double click mustn't answer the second question too
  dialog.querySelector("b").textContent = confirm;
  dialog.querySelector("ul").replaceChildren(...warnings.map((text) => element("li", text)));
  dialog.returnValue = "";
  dialog.showModal();
  if (harmless) yes.focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
