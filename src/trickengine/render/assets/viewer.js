// The replay: which game, which line and which step, and the controls that change them.
// A path is a list of frames in which each stands at the index of its step.

function patched(old, change) {
  const result = { ...old };
  for (const [key, value] of Object.entries(change)) {
    const isNested = value?.constructor === Object;
    result[key] = isNested ? patched(old?.[key], value) : value;
  }
  return result;
}

function unfold(frame, changes) {
  return changes.map((change) => {
    const own = { step: frame.step + 1, notes: [], remarks: [], lines: [], offers: [] };
    frame = patched({ ...frame, ...own }, change);
    return frame;
  });
}

function unfoldGame(game) {
  const main = unfold({ step: -1 }, game.frames);
  // A line is offered beside the action that it replaces.
  for (const frame of main) {
    const lines = frame.lines.map((changes) => unfold(frame, changes));
    (main[frame.step + 1] ?? frame).offers.push(...lines);
  }
  // The replay opens at the first deal, so that is where notes on the whole game are shown.
  if (main.length > 1) main[1].notes = [...main[0].notes, ...main[1].notes];
  const sizes = (frame) => Object.values(frame.seats).map((seat) => cardsIn(seat.hand).length);
  const longestHand = main.reduce((most, frame) => Math.max(most, ...sizes(frame)), 1);
  return { ...game, main, longestHand, first: Math.min(1, main.length - 1) };
}

const games = JSON.parse(byId("games").textContent);
let game, path, hands, step, loggedHand;
let fork = null;

function openGame(index) {
  game = unfoldGame(games[index]);
  document.title = game.title;
  fill(byId("title"), game.title);
  const subtitle = [game.rules, game.pointOfView].filter(Boolean);
  fill(byId("rules"), subtitle.map((part) => make("span", sentence(part, game.names))));
  byId("commentary").hidden = !game.main.some(hasComments);
  follow(null);
  go(game.first);
}

// Follow an alternative line, or with null the game as it was played.
function follow(line) {
  fork = line && line[0].step;
  path = line ? [...game.main.slice(0, fork), ...line] : game.main;
  hands = handsOf(path);
  Object.assign(byId("position"), { min: game.first, max: path.length - 1 });
  flag(document.body, { alternative: line });
  byId("leave-line").hidden = !line;
  drawSheet(game, path, go);
}

function enter(line) {
  follow(line);
  go(fork);
  byId("leave-line").focus({ preventScroll: true });
}

function leave() {
  if (fork === null) return;
  const back = fork;
  follow(null);
  go(back);
  byId("next-action").focus({ preventScroll: true });
}

function go(wanted) {
  if (fork !== null && wanted < fork) follow(null);
  step = Math.max(game.first, Math.min(wanted, path.length - 1));
  const frame = path[step];
  const hand = hands[frame.deal];
  if (hand !== loggedHand) drawLog(game, hand, go);
  loggedHand = hand;
  fill(byId("log-title"), frame.deal ? `Hand ${frame.deal}` : "No cards have been dealt");
  drawTable(game, hand, frame);
  drawComments(game, frame, enter);
  markPanels(frame);
  drawControls(frame);
}

function drawControls(frame) {
  const says = [...frame.says];
  if (frame.played && frame.taken) says.splice(1, 0, `{${frame.winner}} wins the trick.`);
  const link = hasComments(frame) && Object.assign(make("a", "Note"), { href: "#commentary" });
  fill(byId("says"), make("span", sentence(says.join(" "), game.names), " ", link));
  byId("position").value = step;
  byId("position").setAttribute("aria-valuetext", `Hand ${frame.deal}, step ${step}`);
  // A button that is disabled outright would drop the keyboard's focus.
  for (const [id, target] of Object.entries(MOVES)) {
    byId(id).setAttribute("aria-disabled", target() === step);
  }
}

// The nearest step in one direction at which to stop, or else the end in that direction.
function seek(direction, isStop) {
  let next = step;
  while (next + direction >= game.first && next + direction < path.length) {
    next += direction;
    if (isStop(path[next])) break;
  }
  return next;
}

const isDeal = (frame) => frame.deal !== path[frame.step - 1]?.deal;
const endsBidding = (frame) => !frame.trick && (frame.result || path[frame.step + 1]?.played);
const isTrickStop = (frame) => isDeal(frame) || endsBidding(frame) || (frame.played && frame.taken);

function nextNote() {
  const noted = path.slice(fork ?? game.first).filter(hasComments);
  return (noted.find((frame) => frame.step > step) ?? noted[0])?.step ?? step;
}

const MOVES = {
  "previous-hand": () => seek(-1, isDeal),
  "previous-trick": () => seek(-1, isTrickStop),
  "previous-action": () => seek(-1, () => true),
  "next-action": () => seek(1, () => true),
  "next-trick": () => seek(1, isTrickStop),
  "next-hand": () => seek(1, isDeal),
  "next-note": nextNote,
};
const KEYS = new Map([
  ["Home", () => go(0)],
  ["End", () => go(Infinity)],
  ["Escape", leave],
]);

for (const [id, target] of Object.entries(MOVES)) {
  const move = () => go(target());
  byId(id).addEventListener("click", move);
  const key = byId(id).getAttribute("aria-keyshortcuts");
  KEYS.set(key, move).set(key.toLowerCase(), move);
}
document.addEventListener("keydown", (event) => {
  const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target === byId("game");
  if (isTaken || !KEYS.has(event.key)) return;
  event.preventDefault();
  KEYS.get(event.key)();
});
byId("leave-line").addEventListener("click", leave);
byId("position").addEventListener("input", (event) => go(Number(event.target.value)));
byId("game").addEventListener("change", (event) => openGame(event.target.selectedIndex));
fill(byId("game"), games.map(({ title }, index) => make("option", `Game ${index + 1}: ${title}`)));
byId("game").hidden = games.length === 1;
openGame(0);
