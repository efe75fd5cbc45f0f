// The advisor's page: it moves the progress bar, and brings in the simulation's word when it comes.

const bar = document.querySelector("progress");
const live = (page) => [...page.querySelectorAll("[data-live]")];

async function follow() {
  const response = await fetch(location.href).catch(() => null);
  if (!response) return setTimeout(follow, 3000);
  if (!response.ok) return location.reload(); // the page that comes says what is wrong
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const progress = fresh.querySelector("progress");
  if (progress) {
    bar.value = progress.value;
    setTimeout(follow, 700);
  } else {
    const old = live(document);
    live(fresh).forEach((part, index) => old[index].replaceWith(part));
  }
}

if (bar) setTimeout(follow, 700);
