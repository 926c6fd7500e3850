// Elements, cards and sentences. Text only ever reaches the page as text nodes.

const SUITS = {
  C: ["\u2663\ufe0e", "clubs"],
  D: ["\u2666\ufe0e", "diamonds"],
  H: ["\u2665\ufe0e", "hearts"],
  S: ["\u2660\ufe0e", "spades"],
};
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const FACE_DOWN = "??";

const cardsIn = (text) => (text ? text.split(" ") : []);
const isCard = (text) => /^([2-9TJQKA][CDHS]|JK)$/.test(text);
const isJoker = (card) => card.startsWith("JK");
const isRed = (suit) => suit === "D" || suit === "H";
const plain = (number) => `${number}`.replace("-", "\u2212");
const signed = (number) => (number > 0 ? "+" : "") + plain(number);

// make("p.note", ...) is a paragraph of that class. Children that are false or null are left out.
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, ...children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(3).filter((child) => child || child === 0));
  return element;
}

// Make an element look like another, keeping what is already right. Buttons are always replaced,
// as their listeners may differ. Gives the element that is then in the page.
function morph(old, wanted) {
  const isAlike = old.cloneNode().isEqualNode(wanted.cloneNode()) && old.childNodes.length === wanted.childNodes.length;
  if (!isAlike || old.localName === "button") {
    old.replaceWith(wanted);
    return wanted;
  }
  [...wanted.childNodes].forEach((child, index) => morph(old.childNodes[index], child));
  return old;
}

function flag(element, classes) {
  for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, Boolean(isOn));
  return element;
}

// An attribute whose value is null is removed.
function attributes(element, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  return element;
}

function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
  return element;
}

function labelled(element, label) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  element.title = label;
  return element;
}

function cardName(card) {
  if (card === FACE_DOWN) return "face-down card";
  return isJoker(card) ? "joker" : `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]][1]}`;
}

function rankAndPip(card) {
  return isJoker(card) ? ["Jk", "\u2605"] : [card[0].replace("T", "10"), SUITS[card[1]][0]];
}

// A trump comes with a star, as in JD*. A card with a title, such as a bower, is marked.
function cardFace(card, title = "", tag = "span") {
  const element = make(`${tag}.card`);
  element.title = cardName(card) + (title && `, ${title}`);
  attributes(element, { "aria-label": element.title, role: tag === "span" ? "img" : null });
  if (card === FACE_DOWN) return flag(element, { back: true });
  const [rank, pip] = rankAndPip(card);
  element.dataset.card = card.slice(0, 2);
  fill(element, make("b", rank), make("i", pip), make("u", pip), title && make("s", "\u2605"));
  return flag(element, { red: isRed(card[1]), trump: card.endsWith("*") });
}

function cardWord(card) {
  const element = labelled(make("span.chip", rankAndPip(card).join("")), cardName(card));
  return flag(element, { red: isRed(card[1]) });
}

function suitWord(suit) {
  return flag(labelled(make("span.chip", SUITS[suit][0]), SUITS[suit][1]), { red: isRed(suit) });
}

// A name that may be cut short to fit.
function nameTag(name) {
  return Object.assign(make("bdi.name", name), { title: name });
}

// Cards and bids such as 4HX become small pictures, and a mark such as {2} becomes that seat's name.
function sentence(text, names = []) {
  return text.split(/(\{\d+\}|\b(?:(?:\d+|[TJQKA])[CDHS]X*|JK)\b)/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part[0] === "{") return make("bdi", names[part.slice(1, -1)] ?? part);
    return isCard(part) ? cardWord(part) : bidWord(...part.split(/([CDHS])/));
  });
}

function bidWord(number, suit, doubles) {
  const element = make("span.chip", number, SUITS[suit][0], doubles);
  return flag(labelled(element, `${number} ${SUITS[suit][1]} ${doubles}`.trim()), { red: isRed(suit) });
}

function button(selector, onClick, ...children) {
  const element = Object.assign(make(`button${selector}`, ...children), { type: "button" });
  element.addEventListener("click", onClick);
  return element;
}

function heading(scope, ...children) {
  return Object.assign(make("th", ...children), { scope });
}

// A row has the hand's number, trump, outcome, points and scores. `lead` may wrap its heading.
function scoreSheet({ names, teams }, rows, lead = (_row, words) => make("span.outcome", words)) {
  const heads = teams.map((team) => heading("col", team.map((seat) => nameTag(names[seat]))));
  const body = rows.map((row) => {
    const words = [make("b", row.deal || ""), row.trump && suitWord(row.trump), make("span", row.outcome)];
    const cells = teams.map(([seat]) => {
      const gain = Boolean(row.points?.[seat]) && make("small", signed(row.points[seat]));
      return make("td", gain, " ", row.scores && make("b", plain(row.scores[seat])));
    });
    return make("tr", heading("row", lead(row, words)), cells);
  });
  const head = make("thead", make("tr", heading("col", "Hand"), heads));
  return flag(make("table.sheet", head, make("tbody", body)), { crowded: teams.length > 3 });
}
