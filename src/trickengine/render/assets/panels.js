// The panels beside the table. Each is drawn once for a hand or a line, and only marked as the
// replay moves, so that the keyboard's focus stays where it is.

const hasComments = (frame) => frame.notes.length + frame.remarks.length + frame.offers.length > 0;

function stepButton(frame, go, ...children) {
  const mark = hasComments(frame) && labelled(make("span.mark"), "has a note");
  const element = button(".step", () => go(frame.step), ...children, mark);
  element.dataset.step = frame.step;
  return element;
}

function drawLog(game, hand, go) {
  const said = (frame, from) => sentence(frame.says.slice(from).join(" "), game.names);
  const head = make("tr", make("td"), game.names.map((name) => heading("col", nameTag(name))));
  const wide = (...children) => {
    const cell = Object.assign(make("td.aside", ...children), { colSpan: game.names.length + 1 });
    return make("tr", cell);
  };
  const [bidding, rows] = [[], []];
  let cells = null;
  for (const frame of hand) {
    if (!frame.played) {
      const words = stepButton(frame, go, said(frame, 0));
      if (rows.length) rows.push(wide(words));
      else bidding.push(words, " ");
      continue;
    }
    if (!cells) {
      cells = game.names.map(() => make("td"));
      rows.push(make("tr", heading("row", frame.trick), cells));
    }
    const lead = frame.owner === frame.leader && labelled(make("span.lead", "\u25b8"), "led");
    const card = cardWord(frame.seats[frame.owner].card);
    cells[frame.owner].append(stepButton(frame, go, lead, card));
    if (frame.says.length > 1) rows.push(wide(stepButton(frame, go, said(frame, 1))));
    if (frame.taken) {
      flag(cells[frame.winner], { took: true }).append(make("span.unseen", " wins"));
      cells = null;
    }
  }
  const tricks = rows.length > 0 && make("table.tricks", make("thead", head), make("tbody", rows));
  fill(byId("log"), make("p.bidding", bidding), tricks);
}

function drawSheet(game, path, go) {
  const sideName = (side) => side.map((seat) => nameTag(game.names[seat]));
  const head = make(
    "tr",
    heading("col", "Hand"),
    game.sides.map((side) => heading("col", sideName(side))),
  );
  const rows = [];
  if (path[0].scores.some(Boolean)) {
    const scores = game.sides.map(([seat]) => make("td", make("b", plain(path[0].scores[seat]))));
    rows.push(make("tr", heading("row", "Start"), scores));
  }
  for (const hand of handsOf(path).filter(([first]) => first.deal)) {
    rows.push(sheetRow(game, hand, go));
  }
  fill(byId("sheet"), make("thead", head), make("tbody", rows));
  flag(byId("sheet"), { crowded: game.sides.length > 4 });
}

function sheetRow(game, hand, go) {
  const last = hand.at(-1);
  const [outcome, points] = hand.findLast((frame) => frame.result)?.result ?? ["unfinished", null];
  const link = button(
    "",
    () => go(hand[0].step),
    make("b", last.deal),
    last.trump && suitWord(last.trump),
    make("span", outcome),
    hand.some(hasComments) && labelled(make("span.mark"), "has notes"),
  );
  const scores = game.sides.map(([seat]) => {
    const gain = points?.[seat] !== 0 && points && make("small", signed(points[seat]));
    return make("td", gain, " ", points && make("b", plain(last.scores[seat])));
  });
  const row = make("tr", heading("row", link), scores);
  Object.assign(row.dataset, { deal: last.deal, step: last.step });
  return row;
}

function markPanels(frame) {
  for (const element of byId("panels").querySelectorAll("[data-step]")) {
    const { step, deal } = element.dataset;
    const isCurrent = deal ? Number(deal) === frame.deal : Number(step) === frame.step;
    flag(element, { ahead: Number(step) > frame.step });
    element.setAttribute("aria-current", isCurrent);
    if (isCurrent) reveal(element);
  }
}

// Unlike scrollIntoView, this never moves the page, and with it the table, on a phone.
function reveal(element) {
  const panel = element.closest("section");
  const [inner, outer] = [element.getBoundingClientRect(), panel.getBoundingClientRect()];
  const margin = 44;
  panel.scrollTop += Math.max(0, inner.bottom + margin - outer.bottom);
  panel.scrollTop -= Math.max(0, outer.top + margin - inner.top);
}

function drawComments(game, frame, enter) {
  // A remark opens with a name, which must not be read as cards.
  const drawRemark = (remark) => {
    const name = game.names.find((candidate) => remark.startsWith(`${candidate} `));
    return name ? [make("bdi", name), sentence(remark.slice(name.length))] : remark;
  };
  const offers = frame.offers.map((line) =>
    button(".offer", () => enter(line), "Alternative: ", sentence(line[0].says[0] ?? "", game.names)),
  );
  fill(
    byId("comments"),
    frame.notes.map((note) => make("p.note", note)),
    frame.remarks.map((remark) => make("p.remark", make("b", "Review: "), drawRemark(remark))),
    offers,
  );
}

function handsOf(path) {
  const hands = [];
  for (const frame of path) {
    if (frame.deal !== hands.at(-1)?.[0].deal) hands.push([]);
    hands.at(-1).push(frame);
  }
  return hands;
}
