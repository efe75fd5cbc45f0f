// Narrows a table to the rows with the typed name or number, the best fit first.
// Not a module, since browsers refuse those in a site that is opened from the disk.
{
  const box = document.getElementById("filter");
  const lines = new WeakMap(); // by row, since a page may get new rows while it is open
  let count = 0;

  function nameIn(cell) {
    const copy = cell.cloneNode(true);
    for (const extra of copy.querySelectorAll("small")) extra.remove(); // a title, or points
    return copy.textContent;
  }

  function lineOf(row) {
    if (!lines.has(row)) {
      const forms = [...row.querySelectorAll(".name")].flatMap((cell) => names.forms(nameIn(cell)));
      lines.set(row, { row, forms, place: count++, number: row.cells[0].textContent.trim() });
    }
    return lines.get(row);
  }

  // Shows the rows of one table that fit, and returns their lines.
  function narrow(body) {
    const typed = names.words(box.value);
    const all = [...body.rows].map(lineOf);
    for (const line of all) {
      line.fit = typed.length && line.number === box.value.trim() ? names.Fit.WHOLE : names.fit(typed, line.forms);
      line.row.hidden = typed.length ? line.fit < 0 : "elsewhere" in line.row.dataset;
    }
    const standing = all.filter(({ row }) => !row.hidden);
    const shown = [...standing].sort((one, other) => one.fit - other.fit || one.place - other.place);
    if (shown.some((line, at) => line !== standing[at])) body.prepend(...shown.map(({ row }) => row));
    return shown;
  }

  box.addEventListener("input", () => {
    const shown = [...document.querySelectorAll("#filtered tbody")].flatMap(narrow);
    document.getElementById("no-name").hidden = shown.length > 0 || !box.value.trim();
    box.dispatchEvent(new CustomEvent("filtered", { detail: shown.filter(({ fit }) => fit >= 0) }));
  });
}
