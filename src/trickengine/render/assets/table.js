// The card table.

// Seats go clockwise from the near edge: up the left side, across the far edge, down the right.
function seating(game) {
  const count = game.names.length;
  const others = game.names.map((_, place) => (game.nearest + place) % count).slice(1);
  const far = count % 2 ? (count > 3 ? 2 : 0) : count > 4 ? 3 : 1;
  const side = (others.length - far) / 2;
  return {
    far: others.slice(side, side + far),
    left: others.slice(0, side).reverse(),
    right: others.slice(side + far),
    near: [game.nearest],
  };
}

function drawTable(game, hand, frame) {
  const edges = Object.entries(seating(game)).map(([edge, seats]) =>
    make(`div.edge.${edge}`, seats.map((seat) => drawSeat(game, hand, frame, seat))),
  );
  fill(byId("seats"), edges, drawMiddle(game, frame));
  flag(byId("seats"), { crowded: game.names.length > 4, long: game.longestHand > 7 });
  byId("seats").style.setProperty("--spread", Math.max(1, game.names.length / 5.5 - 0.1));
  const place = frame.deal ? `Hand ${frame.deal}` : "Before the first deal";
  fill(
    byId("status"),
    make("span.place", place, frame.trick > 0 && `, trick ${frame.trick}`),
    frame.trump && drawTrump(frame.trump),
    frame.facts && make("span", sentence(frame.facts, game.names)),
  );
}

function drawTrump(suit) {
  const symbol = suitWord(suit);
  symbol.setAttribute("aria-hidden", "true");
  return make("span.trump-suit", symbol, ` ${SUITS[suit][1]} are trump`);
}

function drawSeat(game, hand, frame, seat) {
  const { won, tally } = frame.seats[seat];
  const isOut = frame.out.includes(seat);
  const plate = make(
    "div.plate",
    nameTag(game.names[seat]),
    seat === frame.dealer && labelled(make("span.dealer", "D"), "dealer"),
    frame.trick > 0 && !isOut && labelled(make("span.won", won), `tricks: ${won}`),
  );
  const standing = make(
    "span",
    make("span.score", `score ${plain(frame.scores[seat])}`),
    frame.trick > 0 && tally && make("span.tally", tally),
  );
  const said = isOut ? "sits out" : (!frame.trick && lastWords(game, hand, frame, seat)) || standing;
  const element = make("div.seat", plate, make("p.said", said), drawHand(hand, frame, seat));
  element.setAttribute("role", "group");
  element.setAttribute("aria-label", game.names[seat] + (frame.turn === seat ? ", to act" : ""));
  element.dataset.seat = seat;
  const hasPartners = frame.sides?.length === 2;
  return flag(element, {
    turn: frame.turn === seat,
    out: isOut,
    first: hasPartners && frame.sides[0].includes(seat),
    second: hasPartners && frame.sides[1].includes(seat),
    winner: frame.winners.includes(seat),
  });
}

function lastWords(game, hand, frame, seat) {
  const spoken = hand.findLast((other) => other.step <= frame.step && other.actor === seat);
  const words = spoken?.says[0]?.replace(`{${seat}} `, "").replace(/\.$/, "");
  return words && make("span.bubble", sentence(words, game.names));
}

// An unseen full hand keeps the room, so that the table holds still as the cards go.
function drawHand(hand, frame, seat) {
  const cards = cardsIn(frame.seats[seat].hand).map(cardFace);
  const length = Math.max(1, ...hand.map((other) => cardsIn(other.seats[seat].hand).length));
  const room = Array.from({ length }, () => make("span.card"));
  return make("div.holding", make("div.room", room), make("div.hand", cards));
}

function drawMiddle(game, frame) {
  const middle = make("div.middle");
  middle.setAttribute("role", "group");
  middle.setAttribute("aria-label", frame.trick ? `Trick ${frame.trick}` : "Middle of the table");
  if (!frame.trick) {
    const turned = cardsIn(frame.turned).map(cardFace);
    return fill(middle, turned.length > 0 && make("div.turned", make("span.unseen", "Turned up: "), turned));
  }
  const count = game.names.length;
  for (let place = 0; place < count; place++) {
    const seat = (frame.leader + place) % count;
    const { card } = frame.seats[seat];
    if (!card) continue;
    const face = labelled(cardFace(card), `${game.names[seat]}: ${cardName(card)}`);
    const angle = (2 * Math.PI * (seat - game.nearest)) / count;
    face.style.setProperty("--x", -Math.sin(angle).toFixed(3));
    face.style.setProperty("--y", Math.cos(angle).toFixed(3));
    const wins = frame.taken && seat === frame.winner;
    middle.append(flag(face, { played: true, wins, fresh: frame.played && seat === frame.owner }));
  }
  return middle;
}
