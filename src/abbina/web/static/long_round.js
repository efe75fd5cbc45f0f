// A round that takes long: moves the progress bar, and loads the outcome when it comes.

import { request } from "./send.js";

const bar = document.querySelector("progress");
let cancelling = false; // then the answer to that leads on

async function follow() {
  const { running, share, seconds, round, restarted, error } = await request(location.href);
  if (!running && !error && !cancelling) return location.reload();
  if (running) {
    if (share) bar.value = share;
    else bar.removeAttribute("value");
    document.getElementById("seconds").textContent = seconds;
    document.getElementById("round").hidden = !round;
    document.querySelector("#round b").textContent = round;
    document.getElementById("restarted").hidden = !restarted;
  }
  setTimeout(follow, 500);
}

document.addEventListener("submit", () => (cancelling = true));
setTimeout(follow, 500);
