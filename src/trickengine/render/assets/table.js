// The cloth: the seats and their cards, the trick, and what is known of the hand.

// In pixels, what a card must show of its top corner for a rank and a suit to be read.
const CORNER = { width: 12, height: 22 };
const MOST_ROWS = 6;

// Seats go clockwise from the near edge: up the left side, across the far edge, down the right.
function seating(data) {
  const count = data.names.length;
  const others = data.names.map((_, place) => (data.nearest + place) % count).slice(1);
  if (data.anticlockwise) others.reverse();
  const far = count % 2 ? (count > 3 ? 2 : 0) : count > 4 ? 3 : 1;
  const side = (others.length - far) / 2;
  return {
    far: others.slice(side, side + far),
    left: others.slice(0, side).reverse(),
    right: others.slice(side + far),
    near: [data.nearest],
  };
}

// `drawCard(card, seat, place)` makes each card of a hand.
function drawCloth(data, drawCard) {
  const edges = Object.entries(seating(data)).map(([edge, seats]) => {
    const element = make(`div.edge.${edge}`, seats.map((seat) => drawSeat(data, seat, drawCard)));
    const showsCards = seats.some((seat) => data.seats[seat].hand.some(Boolean) || data.seats[seat].shown);
    return flag(element, { single: seats.length === 1, empty: !seats.length, open: showsCards });
  });
  const cloth = make("div.cloth", edges, drawMiddle(data));
  const far = ["single", "empty", "open"].filter((kind) => edges[0].classList.contains(kind));
  cloth.classList.add(...far.map((kind) => `far-${kind}`));
  return flag(cloth, { long: data.handSize > 7, crowded: data.names.length > 6, bidding: !data.trick && data.auction.length });
}

// Sides differ in shape as well as in colour.
function sideMark(data, seat) {
  const side = data.sides.findIndex((seats) => seats.includes(seat));
  if (side < 0) return null;
  const others = data.sides[side].filter((other) => other !== seat).map((other) => data.names[other]);
  const isWhole = data.sides.flat().length === data.names.length;
  const label = others.length ? `with ${others.join(" and ")}` : isWhole ? "without a partner" : "with no partner known";
  return labelled(make(`span.side.side-${side % 3}`), label);
}

function drawSeat(data, seat, drawCard) {
  const { role, badge, remark, counts, out, shown, hand, fresh } = data.seats[seat];
  const isTurn = data.waiting.includes(seat);
  const dealer = seat === data.dealer && labelled(make("span.dealer", "D"), "dealer");
  const numbers = [`score ${plain(data.scores[seat])}`, ...counts];
  const isNamed = data.places.length > 0 && data.places[seat] !== data.names[seat];
  const plate = make(
    "div.plate",
    make("p.who", sideMark(data, seat), isNamed && placeMark(data, seat), nameTag(data.names[seat]), dealer),
    make("p.counts", badge && make("span.badge", badge), role && make("span.role", role), numbers.map((text) => make("span", plain(text)))),
  );
  const label = make("div.label", plate, remark.length > 0 && make("p.said", sentence(data, remark)));
  const faces = hand.map((card, place) => flag(drawCard(card, seat, place), { fresh: fresh.includes(place) }));
  for (const place of fresh) faces[place].ariaLabel = faces[place].title += ", new";
  const element = make("div.seat", label, drawHand(faces, data.handSize));
  const state = [seat === data.seat && "you", isTurn && "to act", shown && "cards face up"];
  attributes(element, { role: "group", "aria-label": [data.names[seat], ...state].filter(Boolean).join(", ") });
  element.dataset.seat = seat;
  return flag(element, { turn: isTurn, due: data.playedFor === seat, out, winner: data.winners.includes(seat) });
}

// Cards keep the size that a `full` hand needs, so that the table holds still as they go.
function drawHand(faces, full) {
  const hand = attributes(make("div.hand", faces), { "data-full": Math.max(full, faces.length) });
  if (faces.length && faces.every((face) => face.matches(".back"))) {
    labelled(flag(hand, { closed: true }), `${faces.length} face down`);
  }
  return make("div.holding", hand);
}

// Give each hand the largest cards that fit its box, in rows of equal length.
function fitHands(root) {
  const fits = [...root.querySelectorAll(".hand")].map((hand) => [hand, fitOf(hand)]);
  for (const [hand, fit] of fits) styled(hand, fit);
}

function fitOf(hand) {
  const style = getComputedStyle(hand);
  const [most, wrapped, show, spread, lift] = ["most", "wrapped", "show", "spread", "lift"].map((name) => Number.parseFloat(style.getPropertyValue(`--${name}`)));
  const [across, down] = [hand.parentNode.clientWidth - 3, hand.parentNode.clientHeight - lift];
  const corner = hand.matches(".closed") ? { width: 0, height: 0 } : CORNER;
  let [card, inRow] = [0, 1];
  for (let rows = 1; rows <= MOST_ROWS; rows++) {
    const [beside, below] = [Math.ceil(hand.dataset.full / rows) - 1, rows - 1];
    const wide = Math.min(across / (1 + beside * show), across - beside * corner.width);
    const high = Math.min(down / (1.4 + below * 0.95), (down - below * corner.height) / 1.4);
    const size = Math.min(most, below ? wrapped : most, wide, high);
    if (size > card) [card, inRow] = [size, beside + 1];
  }
  const count = hand.children.length || 1;
  const even = Math.ceil(count / Math.ceil(count / inRow));
  // A hand that has the room spreads out.
  const step = Math.max(Math.min((across - card) / Math.max(1, inRow - 1), card * spread), card * show, corner.width);
  return {
    "--table-card": `${card}px`,
    "--step": `${step}px`,
    "--row": `${Math.max(card * 0.95, corner.height)}px`,
    "--in-row": even,
    // The last card but one keeps the last company, if that would have a row of its own.
    "--last-but-one": even > 2 && count % even === 1 ? 1 : "auto",
  };
}

// Before the first lead: what is turned up, the game's piles, and the auction.
function drawBeforePlay(data) {
  const pile = (name, cards) => make("div.pile", drawHand(cards.map((card) => cardFace(data, card)), 1), name && make("p", name));
  const drawCall = (words, number) => {
    const call = flag(make("span.call", words), { latest: number === callsIn(data) - 1, alert: data.alerts?.[number] });
    return attributes(call, { title: data.alerts?.[number] || null });
  };
  return [
    data.turnedLies && flag(pile("", data.turned), { turned: true }),
    data.piles.map(([name, cards]) => pile(capitalized(name), cards)),
    data.auction.length > 0 && make("div.auction", auctionGrid(data, data, drawCall)),
  ];
}

function drawMiddle(data) {
  const label = data.trick ? `Trick ${data.trick}` : "Middle of the table";
  const middle = attributes(make("div.middle"), { role: "group", "aria-label": label });
  if (!data.trick) return fill(flag(middle, { opening: true }), drawBeforePlay(data));
  const count = data.names.length;
  const spots = trickSpots(data);
  const extent = (axis) => 2 * Math.max(...spots.map((spot) => Math.abs(spot[axis])));
  styled(middle, { "--wide": extent(0) + 1.2, "--high": extent(1) + 1.6 });
  for (let place = 0; place < count; place++) {
    const seat = (data.leader + place) % count;
    const [card] = data.seats[seat].played;
    if (card === undefined) continue;
    const [led, wins] = [seat === data.leader, seat === data.winner];
    const face = cardFace(data, card);
    const remarks = [led && "led", wins && (data.taken ? "wins" : "winning")].filter(Boolean);
    labelled(face, [`${data.names[seat]}: ${face.title}`, ...remarks].join(", "));
    if (led) face.append(make("small", "led"));
    styled(face, { "--x": spots[seat][0], "--y": spots[seat][1] });
    middle.append(flag(face, { played: true, wins, taken: data.taken }));
  }
  return middle;
}

// Where each seat's card lies, in cards' widths from the centre: before its seat, and clear of all.
function trickSpots(data) {
  const { far, left, right, near } = seating(data);
  const spots = [];
  const spread = (seats, place) => seats.forEach((seat, index) => (spots[seat] = place(index - (seats.length - 1) / 2)));
  const height = far.length > 1 ? 0.76 * (left.length + 1) : 0.78;
  const isTight = far.length === 2 && left.length === 1;
  spread(far, (offset) => [offset * 1.14, isTight ? -1.14 : -height]);
  spread(left, (offset) => [-1.14, isTight ? 0.38 : offset * 1.52]);
  spread(right, (offset) => [1.14, isTight ? 0.38 : offset * 1.52]);
  spread(near, () => [0, isTight ? 1.14 : height]);
  return spots;
}

function drawFacts(data) {
  const pip = data.trump && attributes(chip(data, "suit", data.trump), { "aria-hidden": true });
  const chips = (cards) => cards.map((card) => [" ", cardChip(data, card)]);
  const facts = make(
    "p.facts",
    data.trumpText.length > 0 && make("b.trumps", pip, " ", sentence(data, data.trumpText)),
    data.contract.length > 0 && make("span.contract", sentence(data, data.contract)),
    data.turned.length > 0 && !data.turnedDown && make("span.up", "Turned up", chips(data.turned)),
    data.trick > 0 && data.piles.map(([name, cards]) => make("span.lying", capitalized(name), chips(cards))),
  );
  // The tallies of the same seats share a badge.
  const badges = new Map();
  for (const { seats, text } of data.tallies) {
    const who = () => flag(make("span.whose", seats.map((seat) => nameTag(data.names[seat]))), { several: seats.length > 1 });
    if (!badges.has(`${seats}`)) badges.set(`${seats}`, make("p.tally", sideMark(data, seats[0]), who()));
    badges.get(`${seats}`).append(make("b", text));
  }
  return [facts, make("div.tallies", [...badges.values()])];
}

function turnInWords({ waiting, playedFor, winners, dealer, ending }) {
  if (winners.length || ending.length) return [];
  if (!waiting.length) return [dealer, " is about to deal."];
  const whose = playedFor === null ? [] : [", to play for ", playedFor];
  return ["Waiting for ", ...waiting.flatMap((seat) => [", ", seat]).slice(1), ...whose, "."];
}

function drawLastTrick(data) {
  const { plays, winner, why } = data.lastTrick;
  const play = ([seat, card]) => make("li", flag(cardFace(data, card), { wins: seat === winner }), nameTag(data.names[seat]));
  return [make("h2", "Last trick"), make("ol.plays", plays.map(play)), make("p", sentence(data, why))];
}

function drawRules(data) {
  const entry = (term, meaning) => [make("dt", term), make("dd", meaning)];
  const special = data.titles.map(([card, title]) => make("li", chip(data, "card", card), ` ${title}`));
  return [
    special.length > 0 && [make("h2", "Marked \u2605 on the table"), make("ul", special)],
    make("h2", `${data.game}: house rules`),
    make("dl", data.options.map(([name, value, meaning]) => entry([`${name}: `, make("b", value)], meaning))),
  ];
}
