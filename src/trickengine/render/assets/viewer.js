// The replay: which game, which line and which step, and the controls that change them.
// A path is a list of frames in which each stands at the index of its step.

function patched(old, change) {
  const result = Array.isArray(old) ? [...old] : { ...old };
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
  const setting = { ...game.setting, faces: game.faces };
  return { ...game, setting, main, first: Math.min(1, main.length - 1), lines: main.flatMap((frame) => frame.offers) };
}

// The data of a long game comes as a string: its JSON, compressed, in base 64.
function unpacked(data) {
  if (typeof data !== "string") return data;
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const games = await unpacked(JSON.parse(byId("games").textContent));
let game, gameIndex, path, step;
let line = null;
// What the panels were last drawn for. They are left alone if they can be, to keep the focus.
let drawn = {};

function openGame(index) {
  gameIndex = byId("game").selectedIndex = index;
  game = unfoldGame(games[index]);
  document.title = game.title;
  fill(byId("title"), game.title);
  fill(byId("point-of-view"), sentence(game.setting, game.pointOfView));
  byId("commentary").hidden = !game.main.some(hasNotes);
  byId("review").hidden = !game.reviewed;
  byId("ahead").hidden = game.pointOfView.length > 0;
  follow(null);
}

// Follow an alternative line, or with null the game as it was played.
function follow(chosen) {
  line = chosen;
  path = line ? [...game.main.slice(0, line[0].step), ...line] : game.main;
  Object.assign(byId("position"), { min: game.first, max: path.length - 1 });
  flag(document.body, { alternative: line });
  byId("leave-line").hidden = !line;
}

function enter(chosen) {
  follow(chosen);
  go(line[0].step);
  byId("leave-line").focus({ preventScroll: true });
}

function leave() {
  if (!line) return;
  const back = line[0].step;
  follow(null);
  go(back);
  byId("next-action").focus({ preventScroll: true });
}

function go(wanted) {
  if (line && wanted < line[0].step) follow(null);
  step = Math.max(game.first, Math.min(wanted, path.length - 1));
  const frame = path[step];
  const alerts = callsOf(path.filter((other) => other.deal === frame.deal)).map((call) => call.notes.join("\n"));
  byId("table").data = { ...game.setting, ...frame, alerts, place: placeOf(frame) + (line ? ", alternative" : "") };
  drawControls(frame);
  drawPanels(frame);
  remember();
}

function drawPanels(frame) {
  const horizon = game.pointOfView.length || byId("hide-ahead").checked ? step : Infinity;
  const known = path.slice(0, horizon + 1);
  if (drawn.path !== path || drawn.horizon !== horizon || drawn.deal !== frame.deal) {
    drawLog(game.setting, known.filter((other) => other.deal === frame.deal), go);
    drawSheet(game.setting, known, go);
    drawMistakes(game.setting, game.main.filter(isMistake), horizon, goToMistake);
  }
  drawn = { path, horizon, deal: frame.deal };
  fill(byId("log-title"), frame.deal ? `Hand ${frame.deal}` : "No cards dealt");
  drawComments(game.setting, frame, enter);
  markPanels(frame, !line);
}

function goToMistake(wanted) {
  follow(null);
  go(wanted);
}

function drawControls(frame) {
  const link = (id, words) => [" ", button("", () => byId(id).scrollIntoView({ block: "nearest" }), words)];
  const links = [hasNotes(frame) && link("commentary", "Note"), isMistake(frame) && link("review", "Mistake")];
  fill(byId("says"), make("span", sentence(game.setting, passage(frame.says)), links));
  byId("position").value = step;
  byId("position").setAttribute("aria-valuetext", `Hand ${frame.deal}, step ${step}`);
  // A button that is disabled outright would drop the keyboard's focus.
  for (const [id, target] of Object.entries(MOVES)) {
    byId(id).setAttribute("aria-disabled", target() === step);
  }
}

// The address holds the game, the line and the step, so that it can be reloaded or sent.
function address() {
  const place = { game: gameIndex + 1, line: game.lines.indexOf(line) + 1, step, hide: Number(byId("hide-ahead").checked) };
  return `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
}

function openAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  const number = (name) => Number.parseInt(place.get(name), 10) || 0;
  openGame(games[number("game") - 1] ? number("game") - 1 : 0);
  follow(game.lines[number("line") - 1] ?? null);
  byId("hide-ahead").checked = number("hide") === 1;
  go(number("step"));
}

// Browsers refuse to change the address many times a second, so a held key writes it less often.
let resting = null;
function remember() {
  if (resting || location.hash === address()) return;
  history.replaceState(null, "", address());
  resting = setTimeout(() => {
    resting = null;
    remember();
  }, 350);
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

// The next of these frames that is wanted, and after the last the first again.
function nextOf(frames, isWanted) {
  const wanted = frames.filter(isWanted);
  return (wanted.find((frame) => frame.step > step) ?? wanted[0])?.step ?? step;
}

const MOVES = {
  "previous-hand": () => seek(-1, isDeal),
  "previous-trick": () => seek(-1, isTrickStop),
  "previous-action": () => seek(-1, () => true),
  "next-action": () => seek(1, () => true),
  "next-trick": () => seek(1, isTrickStop),
  "next-hand": () => seek(1, isDeal),
  "next-note": () => nextOf(path.slice(line?.[0].step ?? game.first), hasNotes),
  "next-mistake": () => nextOf(game.main, isMistake),
};
const KEYS = new Map([
  ["Home", () => go(0)],
  ["End", () => go(Infinity)],
  ["Escape", leave],
]);

for (const [id, target] of Object.entries(MOVES)) {
  const move = () => (id === "next-mistake" && target() !== step ? goToMistake : go)(target());
  byId(id).addEventListener("click", move);
  const key = byId(id).getAttribute("aria-keyshortcuts");
  KEYS.set(key, move).set(key.toLowerCase(), move);
}
document.addEventListener("keydown", (event) => {
  const isInDialog = event.composedPath().some((element) => element.localName === "dialog");
  const isTaken = event.altKey || event.ctrlKey || event.metaKey || isInDialog;
  if (isTaken || !KEYS.has(event.key)) return;
  event.preventDefault();
  KEYS.get(event.key)();
});
byId("leave-line").addEventListener("click", leave);
byId("position").addEventListener("input", (event) => go(Number(event.target.value)));
byId("hide-ahead").addEventListener("change", () => go(step));
byId("game").addEventListener("change", (event) => {
  history.replaceState(null, "", address());
  openGame(event.target.selectedIndex);
  history.pushState(null, "", `#game=${gameIndex + 1}`);
  go(game.first);
});
addEventListener("popstate", openAddress);
fill(byId("game"), games.map(({ title }, index) => make("option", `Game ${index + 1}: ${title}`)));
byId("game").hidden = games.length === 1;
openAddress();
