// The page of the offline app. It only draws and keeps time: the game is app.py, in the worker.
import "./card-table.js";
import { $, DOUBLE_TAP_MS, inWords, lobby, make, recall, remember } from "./lobby.js";

const PAUSE_MS = 700;
const worker = new Worker("worker.js", { type: "module" });
const table = $("table");
let news;
let epoch = 0;  // Whatever was thought out in an earlier one is dropped.
let tappedAt = -Infinity;

// Calls a method of App.
function ask(...request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      if ("progress" in data) return ($("reviewed").value = data.progress);
      port1.close();
      return data.error ? reject(data.error) : resolve(data.result);
    };
  });
}

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const complain = (error) => ($(table.hidden ? "failed" : "alert").textContent = error.message);

function show(screen) {
  for (const id of ["lobby", "table", "review"]) $(id).hidden = id !== screen;
  if (history.state !== screen) history.replaceState(screen, "");  // A reload comes back to it.
}

// Changes the game, saves it, draws it, and lets the bots answer.
async function act(...request) {
  const mine = ++epoch;
  try {
    news = await ask(...request);
    const isSaved = remember("game", { log: news.log, game: news.game, progress: news.progress, isOver: news.isOver });
    $("alert").textContent = isSaved ? "" : "This browser does not let the game be kept. Save it from the menu.";
  } catch (error) {
    if (table.hidden) throw error;
    complain(error);
  }
  table.data = news.table;
  $("hints").replaceChildren();
  $("progress").textContent = news.progress;
  $("next").textContent = news.isOver ? "Rematch" : "Next hand";
  $("next").hidden = $("open-review").hidden = !news.isResult;
  $("hint").hidden = news.isResult;
  $("hint").disabled = !news.canHint;
  $("undo").disabled = !news.canUndo;
  if (mine !== epoch) return;
  show("table");
  // A bot thinks while the person takes in the last move.
  Promise.all([ask("think"), sleep(PAUSE_MS * news.pauses)])
    .then(([move]) => move && mine === epoch && act("play", [move[1]], move[0]))
    .catch(complain);
}

function openLobby() {
  const saved = recall("game");
  epoch++;
  $("failed").textContent = "";
  $("resume").hidden = !saved;
  $("resume").textContent = saved && `Back to ${inWords(saved.game)}: ${saved.progress.toLowerCase()}`;
  show("lobby");
}

// The second half of a double tap must neither sweep a result away nor act in the next hand.
function isSecondTap() {
  const isSecond = performance.now() - tappedAt < DOUBLE_TAP_MS;
  if (!isSecond) tappedAt = performance.now();
  return isSecond;
}

table.addEventListener("choose", ({ detail }) => ((tappedAt = performance.now()), act("play", detail.actions)));
// The engine refuses a card that may not be played, and names the rule.
table.addEventListener("blocked", ({ detail }) => act("play", [detail.action]));
$("next").onclick = () => {
  if (isSecondTap()) return;
  table.disabled = true;
  Promise.all([act(news.isOver ? "rematch" : "deal"), sleep(DOUBLE_TAP_MS)]).then(() => (table.disabled = false));
};
$("undo").onclick = () => isSecondTap() || act("undo");
$("resume").onclick = () => act("resume", recall("game").log).catch(complain);
$("leave").onclick = openLobby;

$("hint").onclick = async () => {
  const mine = epoch;
  $("hint").disabled = true;
  $("hints").replaceChildren(make("p", {}, "Thinking…"));
  const hints = await ask("hint").catch((error) => (complain(error), []));
  if (mine !== epoch) return;
  $("hints").replaceChildren(...hints.map(({ what, why }, at) => make("p", {}, make("b", {}, `${at ? "" : "Hint: "}${what}. `), why)));
  table.hint = hints.map(({ action }) => action);
};

$("open-menu").onclick = async () => {
  $("menu").showModal();
  $("how-to-play").textContent = await ask("how_to_play");
};

$("save").onclick = () => make("a", { href: URL.createObjectURL(new Blob([news.log])), download: `${news.game}.jsonl` }).click();

$("open-review").onclick = async () => {
  if (isSecondTap()) return;
  [$("reviewed").hidden, $("reviewed").value, $("replay").hidden] = [false, 0, true];
  $("verdict").textContent = "Looking over your choices…";
  show("review");
  try {
    const { page, mistakes, judged, skipped } = await ask("review");
    $("verdict").textContent = `Choices judged: ${judged} of ${judged + skipped}. Mistakes: ${mistakes || "none"}.`;
    URL.revokeObjectURL($("replay").src);
    $("replay").src = URL.createObjectURL(new Blob([page], { type: "text/html" }));
    $("replay").hidden = false;
  } catch (error) {
    $("verdict").textContent = error.message;
  }
  $("reviewed").hidden = true;
};
// Only a new worker stops a review that is under way. The game is saved, so nothing is lost.
$("back").onclick = () => (show("table"), $("reviewed").hidden || location.reload());

// Another tab has taken up the game, so this one leaves it.
onstorage = ({ key }) => key === "game" && openLobby();
worker.onerror = () => (($("loading").hidden = true), complain(new Error("The app could not be loaded. Reload it, with a network.")));

async function open() {
  const wasPlaying = ["table", "review"].includes(history.state) && recall("game");
  const games = await ask("games");
  await lobby($("form"), {
    games,
    settings: (game, texts) => ask("settings", game, texts),
    mostPeople: 1,
    startLabel: "Deal a new game",
    async start(wanted) {
      const saved = recall("game");
      if (!saved || saved.isOver || confirm(`Give up your game of ${inWords(saved.game)}?`)) await act("start", wanted);
    },
  });
  openLobby();
  if (wasPlaying) await $("resume").onclick();
}

await open().catch(complain);
$("loading").hidden = true;
try {
  await navigator.serviceWorker.register("service-worker.js");
  await navigator.serviceWorker.ready;
  $("offline").textContent = "This app now opens with no network.";
} catch {
  $("offline").textContent = "Here this app needs a network to open, as browsers keep only what comes by HTTPS.";
}
