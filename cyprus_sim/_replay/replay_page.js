"use strict";
const byId = (id) => document.getElementById(id);
// `faces`, `marks`, `hub` and `tiles` are SVG that holds nothing of the user's. Words go in as text.
const { hands, faces, marks, hidden } = JSON.parse(byId("data").textContent);
const rows = [...document.querySelectorAll(".row")];
let handAt = 0;
let stepAt = 0;

const split = (tiles) => (tiles ? tiles.split(" ") : []);
const lastStep = (hand) => hands[hand].steps.length - 1;

function sees(seat) {
  const choice = byId("view")?.selectedIndex ?? 0;
  return choice === 0 || choice - 1 === seat;
}

const wordsOf = (step) => ("drawer" in step && !sees(step.drawer) ? step.publicWords : step.words);

function layOut() {
  const hand = hands[handAt];
  byId("table").setAttribute("viewBox", hand.box);
  byId("tiles").innerHTML = hand.tiles.map(([name, svg]) => `<g data-tile="${name}">${svg}</g>`).join("");
  byId("slider").max = lastStep(handAt);
  if (byId("hand")) byId("hand").selectedIndex = handAt;
  // Each row keeps room for the most tiles that it ever has, so that nothing below it moves.
  rows.forEach((row, seat) => {
    const most = Math.max(...hand.steps.map((step) => split(step.rows[seat]).length));
    const slots = Array.from({ length: most }, () => byId("tile").content.cloneNode(true));
    row.querySelector(".held").replaceChildren(...slots);
  });
  byId("events").replaceChildren(
    ...hand.steps.map((step, place) => {
      const item = document.createElement("li");
      const button = item.appendChild(document.createElement("button"));
      button.textContent = wordsOf(step);
      button.tabIndex = -1;
      button.onclick = () => go(handAt, place);
      return item;
    }),
  );
}

function showTable(hand, step) {
  byId("hint").hidden = step.laid > 0 || hand.tiles.length === 0;
  byId("hub").innerHTML = step.laid ? hand.hub : "";
  byId("marks").innerHTML = step.marks.map((mark) => marks[mark]).join("");
  [...byId("tiles").children].forEach((tile, place) => {
    tile.style.display = place < step.laid ? "" : "none";
    tile.classList.toggle("latest", place === step.laid - 1);
  });
}

function showRow(row, seat, step) {
  const tiles = split(step.rows[seat]).map((tile) => (sees(seat) ? tile : hidden));
  row.classList.toggle("to-play", step.turn === seat);
  row.classList.toggle("has-won", step.winners.includes(seat));
  row.querySelector(".score").textContent = step.scores[seat] ?? "";
  if (seat === step.scores.length) row.querySelector(".name").textContent = `Boneyard: ${tiles.length}`;
  [...row.querySelector(".held").children].forEach((slot, place) => {
    const tile = tiles[place];
    slot.innerHTML = faces[tile] ?? "";
    slot.style.visibility = tile ? "" : "hidden";
    slot.setAttribute("aria-label", tile === hidden ? "hidden tile" : (tile ?? ""));
  });
}

function showEvents() {
  const list = byId("events");
  [...list.querySelectorAll("button")].forEach((button, place) => {
    button.setAttribute("aria-current", place === stepAt ? "step" : "false");
    button.classList.toggle("to-come", place > stepAt);
  });
  // Not scrollIntoView, which would also move the page.
  const { offsetTop, offsetHeight } = list.children[stepAt];
  const lowest = offsetTop + 2 * offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), offsetTop - offsetHeight);
}

function show() {
  const hand = hands[handAt];
  const step = hand.steps[stepAt];
  showTable(hand, step);
  rows.forEach((row, seat) => showRow(row, seat, step));
  showEvents();
  byId("slider").value = stepAt;
  byId("count").textContent = `${stepAt} of ${lastStep(handAt)}`;
  byId("words").textContent = wordsOf(step);
  const [atStart, atEnd] = [stepAt === 0, stepAt === lastStep(handAt)];
  const idle = { first: atStart, last: atEnd, back: atStart && !handAt, next: atEnd && !hands[handAt + 1] };
  for (const [id, isIdle] of Object.entries(idle)) byId(id).setAttribute("aria-disabled", isIdle);
}

function go(hand, step) {
  const isNewHand = hand !== handAt;
  [handAt, stepAt] = [hand, step];
  if (isNewHand) layOut();
  show();
}

// A step beyond either end of a hand leads into its neighbour in the match.
const moves = {
  first: () => go(handAt, 0),
  last: () => go(handAt, lastStep(handAt)),
  back: () => (stepAt > 0 ? go(handAt, stepAt - 1) : handAt > 0 && go(handAt - 1, lastStep(handAt - 1))),
  next: () => (stepAt < lastStep(handAt) ? go(handAt, stepAt + 1) : hands[handAt + 1] && go(handAt + 1, 0)),
};
const keys = { Home: moves.first, End: moves.last, ArrowLeft: moves.back, ArrowRight: moves.next };

for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
byId("slider").addEventListener("input", (event) => go(handAt, event.target.valueAsNumber));
byId("hand")?.addEventListener("change", (event) => go(event.target.selectedIndex, 0));
byId("view")?.addEventListener("change", () => {
  layOut();
  show();
});
document.addEventListener("keydown", (event) => {
  if (event.key in keys && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    keys[event.key]();
  }
});
layOut();
show();
