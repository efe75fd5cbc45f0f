// The sheet on the screen is as wide as the paper, so what fits here fits in print.

import { shrink } from "./fit.js";

for (const table of document.querySelectorAll("table")) shrink(table);
for (const tree of document.querySelectorAll(".tree")) shrink(tree, (it) => it.scrollHeight > it.clientHeight);
document.getElementById("print").addEventListener("click", () => window.print());
