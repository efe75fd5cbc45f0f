// A player's phone: while the page is in view, and as soon as it is again, it fetches the news.
// Not a module, since browsers refuse those in a site that is opened from the disk.
{
  const SECONDS = 20; // long enough for an idle phone to give its connection back to the server
  const news = (page) => [...page.querySelectorAll("[data-news]")];
  const edition = (page) => news(page).map((part) => part.innerHTML).join("");
  const { follow } = document.body.dataset;
  let shown = edition(document);
  let timer;

  async function fetched() {
    try {
      const response = await fetch(follow, { cache: "no-cache", signal: AbortSignal.timeout?.(10000) });
      return response.ok && new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      return false;
    }
  }

  async function refresh() {
    if (document.hidden) return;
    const fresh = await fetched();
    document.getElementById("stale").hidden = Boolean(fresh);
    if (fresh && edition(fresh) !== shown) show(fresh);
    clearTimeout(timer);
    timer = setTimeout(refresh, SECONDS * 1000);
  }

  function show(fresh) {
    shown = edition(fresh);
    const old = news(document);
    news(fresh).forEach((part, index) => old[index].replaceWith(part));
    document.title = fresh.title;
    history.replaceState(null, "", follow); // or a reload would bring back the last round
    document.getElementById("filter")?.dispatchEvent(new Event("input"));
  }

  if (follow && location.protocol !== "file:") {
    document.addEventListener("visibilitychange", refresh);
    addEventListener("pageshow", (event) => event.persisted && refresh());
    timer = setTimeout(refresh, SECONDS * 1000);
  }
}
