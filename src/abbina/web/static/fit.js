// Paper and a projector can't be scrolled, so what is too large for them gets smaller type.

const SMALLEST = 5; // pixels

const tooWide = (element) => element.offsetWidth > element.parentElement.clientWidth;

// Gives an element the largest type, up to its style sheet's, at which it is no longer too large.
export function shrink(element, tooLarge = tooWide) {
  element.style.fontSize = "";
  let size = parseFloat(getComputedStyle(element).fontSize);
  while (size > SMALLEST && tooLarge(element)) element.style.fontSize = `${(size *= 0.96)}px`;
}
