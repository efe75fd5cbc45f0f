// Looks a name up in the rating lists as it is typed, and fills in the form from the one chosen.

import { element, request } from "./send.js";

const box = document.querySelector("[data-lookup]");
const list = document.getElementById("suggestions");
let people = [];
let marked = -1;
let timer;

function show(found) {
  people = found;
  list.replaceChildren(
    ...people.map((person, index) => {
      const item = Object.assign(element("li", person.name), { id: `suggestion-${index}`, role: "option" });
      item.append(element("small", person.about));
      item.addEventListener("mousedown", () => choose(person));
      return item;
    }),
  );
  list.hidden = !people.length;
  box.ariaExpanded = String(!list.hidden);
  mark(-1);
}

function mark(index) {
  marked = index;
  [...list.children].forEach((item, at) => (item.ariaSelected = String(at === index)));
  box.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}

function choose({ fields }) {
  for (const field of [box, ...box.form.querySelectorAll("[data-identity]")]) {
    field.value = fields[field.name] ?? "";
  }
  box.form.querySelector("[type=checkbox][name=member]").checked = "member" in fields;
  show([]);
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  const text = box.value;
  if (text.trim().length < 2) return show([]);
  timer = setTimeout(async () => {
    const reply = await request(`${box.dataset.lookup}?q=${encodeURIComponent(text)}`);
    if (box.value === text && document.activeElement === box) show(reply.people ?? []);
  }, 120);
});

box.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && people.length) mark(Math.max(0, Math.min(marked + step, people.length - 1)));
  else if (event.key === "Enter" && marked >= 0) choose(people[marked]);
  else if (event.key === "Escape" || (event.key === "Enter" && people.length)) show([]); // and nobody is entered yet
  else return;
  event.preventDefault();
});

box.addEventListener("blur", () => show([]));
