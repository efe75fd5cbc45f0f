// Puts the pieces on a board, and replays the games of a page.
// Not a module, since browsers refuse those in a site that is opened from the disk.

// `position` is the first part of a FEN, and `squares` the last move's, as "g1f3".
function drawBoard(board, position, squares = "") {
  const pieces = position.replaceAll("/", "").replace(/\d/g, (count) => " ".repeat(count));
  const cells = [...pieces].map((piece, index) => {
    const cell = document.createElement("span");
    const square = "abcdefgh"[index % 8] + (8 - Math.floor(index / 8));
    Object.assign(cell.dataset, { square, piece: piece.trim() });
    cell.classList.toggle("last", squares.includes(square));
    return cell;
  });
  const grid = document.createElement("div");
  grid.append(...(board.matches(".turned") ? cells.reverse() : cells));
  board.replaceChildren(grid);
}

// Scrolls the list of moves, and never the page.
function showCurrentMove(within) {
  const move = within.querySelector(".moves [aria-current]");
  const list = move?.closest(".moves");
  if (list) list.scrollTop = move.offsetTop - list.clientHeight / 2;
}

for (const game of document.querySelectorAll("[data-replay]")) {
  const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last", v: "turn" };
  const board = game.querySelector(".chessboard");
  const moves = [...game.querySelectorAll('[data-position]:not([data-position=""])')];
  let at = moves.findIndex((move) => move.hasAttribute("aria-current")) + 1;

  const show = (wanted) => {
    moves[at - 1]?.removeAttribute("aria-current");
    at = Math.max(0, Math.min(wanted, moves.length));
    moves[at - 1]?.setAttribute("aria-current", "step");
    const { position = game.dataset.replay, squares } = moves[at - 1]?.dataset ?? {};
    drawBoard(board, position, squares);
    showCurrentMove(game);
  };

  const step = (name) => {
    if (name === "turn") board.classList.toggle("turned");
    show({ first: 0, back: at - 1, on: at + 1, last: moves.length }[name] ?? at);
  };

  game.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.step) step(dataset.step);
    else if (dataset.at) show(Number(dataset.at));
  });
  game.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(KEYS[event.key]);
  });
  show(at);
  // "autofocus" would scroll a phone past the names of the players.
  if ("focus" in game.dataset) game.focus({ preventScroll: true });
}
