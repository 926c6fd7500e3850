// The cloth: the seats and their cards, the trick, and what is known of the hand.

const nearestOf = (data) => data.seat ?? 0;

// Seats go clockwise from the near edge: up the left side, across the far edge, down the right.
function seating(data) {
  const count = data.names.length;
  const others = data.names.map((_, place) => (nearestOf(data) + place) % count).slice(1);
  const far = count % 2 ? (count > 3 ? 2 : 0) : count > 4 ? 3 : 1;
  const side = (others.length - far) / 2;
  return {
    far: others.slice(side, side + far),
    left: others.slice(0, side).reverse(),
    right: others.slice(side + far),
    near: [nearestOf(data)],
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
  return flag(cloth, { long: data.handSize > 7, crowded: data.names.length > 6 });
}

// Sides differ in shape as well as in colour.
function sideMark(data, seat) {
  const side = data.sides.findIndex((seats) => seats.includes(seat));
  if (side < 0) return null;
  const others = data.sides[side].filter((other) => other !== seat).map((other) => data.names[other]);
  const label = others.length ? `with ${others.join(" and ")}` : "without a partner";
  return labelled(make(`span.side.side-${side % 3}`), label);
}

function drawSeat(data, seat, drawCard) {
  const { role, remark, counts, out, shown } = data.seats[seat];
  const isTurn = data.waiting.includes(seat);
  const dealer = seat === data.dealer && labelled(make("span.dealer", "D"), "dealer");
  const numbers = [`score ${plain(data.scores[seat])}`, ...counts];
  const plate = make(
    "div.plate",
    make("p.who", sideMark(data, seat), nameTag(data.names[seat]), dealer),
    make("p.counts", role && make("span.role", role), numbers.map((text) => make("span", plain(text)))),
  );
  const label = make("div.label", plate, remark.length > 0 && make("p.said", sentence(data, remark)));
  const element = make("div.seat", label, drawHand(data, seat, drawCard));
  const state = [seat === data.seat && "you", isTurn && "to act", shown && "cards face up"];
  attributes(element, { role: "group", "aria-label": [data.names[seat], ...state].filter(Boolean).join(", ") });
  element.dataset.seat = seat;
  return flag(element, { turn: isTurn, due: data.playedFor === seat, out, winner: data.winners.includes(seat) });
}

// Cards keep the size that a full hand needs, so that the table holds still as they go.
function drawHand(data, seat, drawCard) {
  const cards = data.seats[seat].hand;
  const hand = make("div.hand", cards.map((card, place) => drawCard(card, seat, place)));
  if (cards.length && !cards.some(Boolean)) {
    labelled(flag(hand, { closed: true }), `${cards.length} face down`);
  }
  const room = Math.max(data.handSize, cards.length);
  for (const rows of [1, 2, 3, 4]) styled(hand, { [`--in-${rows}`]: Math.ceil(room / rows) });
  return make("div.holding", hand);
}

function drawMiddle(data) {
  const label = data.trick ? `Trick ${data.trick}` : "Middle of the table";
  const middle = attributes(make("div.middle"), { role: "group", "aria-label": label });
  if (!data.trick) {
    const faces = data.turned.map((card) => cardFace(data, card));
    return fill(middle, data.turnedLies && make("div.turned", faces));
  }
  const count = data.names.length;
  const spots = trickSpots(data);
  const extent = (axis) => 2 * Math.max(...spots.map((spot) => Math.abs(spot[axis])));
  styled(middle, { "--wide": extent(0) + 1.2, "--high": extent(1) + 1.6 });
  for (let place = 0; place < count; place++) {
    const seat = (data.leader + place) % count;
    const { card } = data.seats[seat];
    if (!card) continue;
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
  const turned = data.turned.map((card) => (card ? chip(data, "card", card) : "a card"));
  const facts = make(
    "p.facts",
    data.trumpText.length > 0 && make("b.trumps", pip, " ", sentence(data, data.trumpText)),
    data.contract.length > 0 && make("span.contract", sentence(data, data.contract)),
    turned.length > 0 && make("span.up", "Turned up ", turned),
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

function drawRules(data) {
  const entry = (term, meaning) => [make("dt", term), make("dd", meaning)];
  const special = data.titles.map(([card, title]) => make("li", chip(data, "card", card), ` ${title}`));
  return [
    special.length > 0 && [make("h2", "Marked \u2605 on the table"), make("ul", special)],
    make("h2", `${data.game}: house rules`),
    make("dl", data.options.map(([name, value, meaning]) => entry([`${name}: `, make("b", value)], meaning))),
  ];
}
