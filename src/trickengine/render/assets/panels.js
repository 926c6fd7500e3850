// The panels beside the table. Each takes the frames that may be shown, and marks the present one.

const byId = (id) => document.getElementById(id);
const hasNotes = (frame) => frame.notes.length + frame.offers.length > 0;
const isMistake = (frame) => frame.remarks.length > 0;

// Those frames of a hand that add a call to its auction.
const callsOf = (hand) => hand.filter((frame, index) => index && callsIn(frame) > callsIn(hand[index - 1]));

function marksFor(frames) {
  return [
    frames.some(hasNotes) && labelled(make("span.mark"), "has a note"),
    frames.some(isMistake) && labelled(make("span.mark.mistake"), "has a mistake"),
  ];
}

function stepButton(frame, go, ...children) {
  const element = button(".step", () => go(frame.step), ...children);
  element.dataset.step = frame.step;
  return element;
}

function drawLog(setting, hand, go) {
  const { names } = setting;
  const link = (frame, ...children) => stepButton(frame, go, ...children, marksFor([frame]));
  const said = (frame, from) => sentence(setting, passage([...frame.says.slice(from), frame.ending]));
  const head = make("tr", make("td"), names.map((name) => heading("col", nameTag(name))));
  const wide = (child) => make("tr", Object.assign(make("td.aside", child), { colSpan: names.length + 1 }));
  const [bidding, rows] = [[], []];
  let cells = null;
  const calls = callsOf(hand);
  for (const frame of hand) {
    if (calls.includes(frame)) {
      if (frame === calls[0]) bidding.push(auctionGrid(setting, calls.at(-1), (words, number) => link(calls[number], words)));
      if (said(frame, 1).length) bidding.push(link(frame, said(frame, 1)), " ");
      continue;
    }
    if (!frame.played) {
      if (!said(frame, 0).length) continue;
      const words = link(frame, said(frame, 0));
      if (rows.length) rows.push(wide(words));
      else bidding.push(words, " ");
      continue;
    }
    if (!cells) {
      cells = names.map(() => make("td"));
      rows.push(make("tr", heading("row", frame.trick), cells));
    }
    const lead = frame.owner === frame.leader && labelled(make("span.lead", "\u25b8"), "led");
    cells[frame.owner].append(link(frame, lead, cardChip(setting, frame.seats[frame.owner].played[0])));
    if (said(frame, 1).length) rows.push(wide(link(frame, said(frame, 1))));
    if (frame.taken) {
      flag(cells[frame.winner], { took: true }).append(make("span.unseen", " wins"));
      cells = null;
    }
  }
  const tricks = rows.length > 0 && make("table.tricks", make("thead", head), make("tbody", rows));
  fill(byId("log"), make("div.bidding", bidding), tricks);
}

// A row has the step at which it begins.
function drawSheet(setting, path, go) {
  const rows = [{ outcome: ["start"], scores: path[0].scores, first: 0, hand: [] }];
  for (const hand of handsOf(path)) {
    const [last, lines] = [hand.at(-1), hand.filter((frame) => frame.result)];
    if (last.deal) {
      const scored = lines.shift();
      const [outcome, points] = scored?.result ?? [["unfinished"], null];
      rows.push({ deal: last.deal, outcome, points, scores: scored?.scores, first: hand[0].step, hand });
    }
    for (const { result, scores, step } of lines) rows.push({ outcome: result[0], points: result[1], scores, first: step, hand: [] });
  }
  const sheet = scoreSheet(setting, rows, (row, words) => button(".outcome", () => go(row.first), words, marksFor(row.hand)));
  rows.forEach(({ first }, index) => (sheet.tBodies[0].rows[index].dataset.step = first));
  fill(byId("sheet"), sheet);
}

// What was wrong with a mistake that lies beyond `horizon` is not told yet.
function drawMistakes(setting, frames, horizon, go) {
  const items = frames.flatMap((frame) =>
    frame.remarks.map((remark) => {
      const words = frame.step > horizon ? ["Further on"] : [make("b", `${placeOf(frame)}: `), ...sentence(setting, remark)];
      return stepButton(frame, go, words);
    }),
  );
  fill(byId("review-title"), items.length ? `Review: ${items.length} mistake${items.length > 1 ? "s" : ""}` : "Review");
  fill(byId("mistakes"), items.length ? items : make("p", "The review found no mistakes."));
  byId("next-mistake").hidden = !items.length;
}

function markPanels(frame, isOnMainLine) {
  const standing = [...byId("sheet").querySelectorAll("[data-step]")].findLast((row) => row.dataset.step <= frame.step);
  for (const element of byId("panels").querySelectorAll("[data-step]")) {
    const step = Number(element.dataset.step);
    const isHere = step === frame.step && (isOnMainLine || !element.closest("#mistakes"));
    const isCurrent = element.matches("tr") ? element === standing : isHere;
    flag(element, { ahead: step > frame.step }).setAttribute("aria-current", isCurrent);
  }
  byId("panels").querySelectorAll("[aria-current=true]").forEach(reveal);
}

// Unlike scrollIntoView, this never moves the page, and with it the table, on a phone.
function reveal(element) {
  const panel = element.closest("section > div");
  const [inner, outer] = [element.getBoundingClientRect(), panel.getBoundingClientRect()];
  const margin = panel.id === "mistakes" ? 0 : 40;
  const down = Math.max(0, inner.bottom + margin - outer.bottom);
  panel.scrollTop += Math.min(down, inner.top - margin - outer.top);
}

function drawComments(setting, frame, enter) {
  // Lines are numbered, and each is told up to where it parts from the others.
  const words = (line, length) => passage(line.slice(0, length).map((each) => each.says[0] ?? each.ending));
  const offers = frame.offers.map((line, index, all) => {
    let length = 1;
    const isAlike = (other) => other !== line && JSON.stringify(words(other, length)) === JSON.stringify(words(line, length));
    while (length < Math.min(line.length, 4) && all.some(isAlike)) length++;
    const label = all.length > 1 ? `Alternative ${index + 1}: ` : "Alternative: ";
    return button(".offer", () => enter(line), label, sentence(setting, words(line, length)));
  });
  fill(byId("comments"), frame.notes.map((note) => make("p", note)), offers);
}

function placeOf({ deal, trick }) {
  return deal ? `Hand ${deal}${trick ? `, trick ${trick}` : ""}` : "Before the first deal";
}

function handsOf(path) {
  const hands = [];
  for (const frame of path) {
    if (frame.deal !== hands.at(-1)?.[0].deal) hands.push([]);
    hands.at(-1).push(frame);
  }
  return hands;
}
