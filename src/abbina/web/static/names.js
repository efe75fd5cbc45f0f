// How well typed text fits a name. It mirrors `fit` in model/names.py, and a test compares the two.
// Not a module, since browsers refuse those in a site that is opened from the disk.

globalThis.names = (() => {
  const UNACCENTED = { ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ß: "ss", ς: "σ" };
  const SPELT_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj" };
  const Fit = { WHOLE: 0, SURNAME: 1, WORDS: 2, STARTS: 3, PARTS: 4 };

  const respelt = (text, table) => text.replace(/[^ -~]/g, (letter) => table[letter] ?? letter);

  function words(text) {
    const plain = text.replace(/['’‘`´ʼ′]/g, "").normalize("NFKD").replace(/\p{M}/gu, "");
    return respelt(plain.toLowerCase(), UNACCENTED).match(/[\p{L}\p{N}]+/gu) ?? [];
  }

  // The ways in which a name may be typed. A page works them out once for all its searches.
  function forms(name) {
    return [...new Set([name, respelt(name.toLowerCase(), SPELT_OUT)])].map((form) => {
      const parts = words(form);
      const first = parts.slice(0, 12);
      const turns = first.map((_, start) => [...first.slice(start), ...first.slice(0, start)].join(""));
      return { parts, turns, letters: parts.join(""), surname: words(form.split(",")[0]).join("") };
    });
  }

  // The best `Fit` of the typed words to any of the forms, or -1 if they fit none.
  function fit(typed, forms) {
    const letters = typed.join("");
    const tests = [
      (form) => form.turns.includes(letters),
      (form) => form.surname === letters,
      (form) => typed.every((word) => form.parts.includes(word)),
      (form) => typed.every((word) => form.turns.some((turn) => turn.startsWith(word))),
      (form) => typed.every((word) => form.letters.includes(word)),
    ];
    return letters ? tests.findIndex((test) => forms.some(test)) : -1;
  }

  return { Fit, words, forms, fit };
})();
