"use strict";
const byId = (id) => document.getElementById(id);
// `faces`, `marks`, `hub` and `tiles` are SVG that holds nothing of the user's. Words go in as text.
const { views, numbers, hands, faces, marks, hidden } = JSON.parse(byId("data").textContent);
const rows = [...document.querySelectorAll(".row")];
const LEAST_MARK_SCALE = 0.9; // of an end's mark on the screen, at which its number is over 10 pixels
const LIST_MARGIN = 30; // pixels of the list kept in sight round the current step
let viewAt = 0;
let handAt = null;
let stepAt = 0;

const split = (tiles) => (tiles ? tiles.split(" ") : []);
const lastStep = (hand) => hands[hand].steps.length - 1;
const viewer = () => views[viewAt].seat;
const sees = (seat) => viewer() === null || viewer() === seat;
const wordsOf = (step) => step.wordsBySeat?.[viewer()] ?? step.words;
const fivesOf = (step) => (step.fives ? `+${step.fives}` : "");

// A seat knows nothing of the steps to come.
const knownSteps = () => hands[handAt].steps.slice(0, viewer() === null ? undefined : stepAt + 1);

// Words that stay are not laid out again.
function write(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

// Gives the children of `parent`, once it has `count` of them. New ones are copies of a template.
function childrenOf(parent, count, template) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(byId(template).content.cloneNode(true));
  return [...parent.children];
}

function showTable(hand, step) {
  const scored = hand.steps.filter((each) => each.fives).map((each) => each.laid - 1);
  byId("hint").hidden = step.laid > 0 || hand.tiles.length === 0;
  byId("hub").innerHTML = step.laid ? hand.hub : "";
  byId("marks").innerHTML = step.marks.map((mark) => marks[mark]).join("");
  const table = byId("tiles");
  while (table.children.length > step.laid) table.lastChild.remove();
  for (const [name, svg] of hand.tiles.slice(table.children.length, step.laid)) {
    table.insertAdjacentHTML("beforeend", `<g data-tile="${name}">${svg}</g>`);
  }
  [...table.children].forEach((tile, place) => {
    tile.classList.toggle("latest", place === step.laid - 1);
    tile.classList.toggle("scored", scored.includes(place));
  });
}

function clearTable(hand) {
  byId("table").setAttribute("viewBox", hand.box);
  byId("tiles").replaceChildren();
  sizeMarks();
}

// Tiles shrink to fit the table on the screen, and the marks of the ends stay legible.
function sizeMarks() {
  const scale = byId("table").getScreenCTM()?.a || 1;
  byId("marks").style.setProperty("--mark-scale", Math.max(1, LEAST_MARK_SCALE / scale));
}

function showRow(row, seat, step) {
  const tiles = split(step.rows[seat]).map((tile) => (sees(seat) ? tile : hidden));
  row.classList.toggle("to-play", step.turn === seat);
  row.classList.toggle("has-won", step.winners.includes(seat));
  row.querySelector(".fives").textContent = step.scorers?.includes(seat) ? fivesOf(step) : "";
  row.querySelector(".score").textContent = step.scores[seat] ?? "";
  if (seat === step.scores.length) row.querySelector(".name").textContent = `Boneyard: ${tiles.length}`;
  // A row keeps room for the most tiles that it is known to have, so that nothing below it moves.
  const most = Math.max(...knownSteps().map((each) => split(each.rows[seat]).length));
  childrenOf(row.querySelector(".held"), most, "tile").forEach((slot, place) => showSlot(slot, tiles[place]));
}

function showSlot(slot, tile) {
  const label = tile === hidden ? "hidden tile" : (tile ?? "");
  if (slot.getAttribute("aria-label") === label) return;
  slot.setAttribute("aria-label", label);
  slot.innerHTML = faces[tile] ?? "";
  slot.style.visibility = tile ? "" : "hidden";
}

function showEvent(button, step, place) {
  const [words, fives] = button.children;
  write(words, wordsOf(step).split("\n")[0]);
  write(fives, fivesOf(step));
  button.onclick = () => go(handAt, place);
  button.setAttribute("aria-current", place === stepAt ? "step" : "false");
  button.classList.toggle("to-come", place > stepAt);
}

function showEvents() {
  const list = byId("events");
  const steps = knownSteps();
  const items = childrenOf(list, steps.length, "event");
  steps.forEach((step, place) => showEvent(items[place].firstChild, step, place));
  // Not scrollIntoView, which would also move the page.
  const { offsetTop, offsetHeight } = items[stepAt];
  const lowest = offsetTop + offsetHeight + LIST_MARGIN - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), offsetTop - LIST_MARGIN);
}

function showControls() {
  if (byId("hand")) byId("hand").selectedIndex = handAt;
  if (byId("view")) byId("view").selectedIndex = viewAt;
  byId("slider").max = lastStep(handAt);
  byId("slider").value = stepAt;
  const [atStart, atEnd] = [stepAt === 0, stepAt === lastStep(handAt)];
  const idle = { first: atStart, last: atEnd, back: atStart && !handAt, next: atEnd && !hands[handAt + 1] };
  for (const [id, isIdle] of Object.entries(idle)) byId(id).setAttribute("aria-disabled", isIdle);
}

function go(hand, step, view = viewAt) {
  if (hand !== handAt) clearTable(hands[hand]);
  [handAt, stepAt, viewAt] = [hand, step, view];
  const now = hands[hand].steps[step];
  byId("facts").textContent = views[view].facts;
  byId("count").textContent = `${step} of ${lastStep(hand)}`;
  byId("words").textContent = wordsOf(now);
  showControls();
  showTable(hands[hand], now);
  rows.forEach((row, seat) => showRow(row, seat, now));
  showEvents();
}

// The address ends as in "#seat=2&hand=1&step=14". What the page does not have is passed over.
function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const number = (name) => parseInt(asked.get(name), 10);
  const view = Math.max(views.findIndex(({ seat }) => seat === number("seat")), 0);
  const hand = Math.max(numbers.indexOf(number("hand")), 0);
  const step = Math.min(Math.max(number("step") || 0, 0), lastStep(hand));
  go(hand, step, view);
}

function writeAddress() {
  const place = new URLSearchParams();
  if (viewer() !== null) place.set("seat", viewer());
  if (hands.length > 1) place.set("hand", numbers[handAt]);
  place.set("step", stepAt);
  try {
    if (location.hash !== `#${place}`) history.replaceState(null, "", `#${place}`);
  } catch {
    // A notebook's frame has no address of its own.
  }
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
byId("view")?.addEventListener("change", (event) => go(handAt, stepAt, event.target.selectedIndex));
document.addEventListener("keydown", (event) => {
  if (event.key in keys && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    keys[event.key]();
  }
});
// Not at each step of a drag or a held key: browsers limit how often an address may change.
for (const type of ["click", "change", "keyup"]) document.addEventListener(type, writeAddress);
addEventListener("hashchange", followAddress);
new ResizeObserver(sizeMarks).observe(byId("felt"));
followAddress();
