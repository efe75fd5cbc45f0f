// Looks a name up in the rating lists as it is typed, and fills in the form from the one chosen.

import { element, request } from "./send.js";

const box = document.querySelector("[data-lookup]");
const list = document.getElementById("suggestions");
let people = [];
let marked = -1;
let filled = new Map();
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

// The fields that tell one person from another, each with the part of it that every list has.
const MARKS = { fide_id: (id) => id, national_id: (id) => id, birth: (date) => date.match(/\d{4}/)?.[0] };

function choose({ fields }) {
  const { form } = box;
  const details = [...form.querySelectorAll("[data-identity]"), form.querySelector("[type=checkbox][name=member]")];
  const read = (field) => (field.type === "checkbox" ? field.checked : field.value);
  const write = (field, value) => (field.type === "checkbox" ? (field.checked = !!value) : (field.value = value));

  // What an earlier choice wrote goes, and what was there before it comes back.
  for (const [field, { before, after }] of filled) if (read(field) === after) write(field, before);
  const differs = ([name, part]) => fields[name] && form[name].value && part(fields[name]) !== part(form[name].value);
  const sameId = ["fide_id", "national_id"].some((name) => fields[name] && fields[name] === form[name].value);
  const another = !sameId && Object.entries(MARKS).some(differs);

  // The lists know less than the form: they may have no club, and only the year of birth.
  filled = new Map();
  for (const field of details) {
    const before = read(field);
    const listed = fields[field.name] ?? "";
    const keeps = !another && (!listed || (field.name === "birth" && before.includes(listed)));
    if (!keeps) write(field, listed);
    filled.set(field, { before, after: read(field) });
  }
  box.value = fields.name;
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
