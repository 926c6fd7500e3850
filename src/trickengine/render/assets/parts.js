// Elements, cards and sentences. Text only ever reaches the page as text nodes.

const SUITS = {
  C: ["\u2663\ufe0e", "clubs"],
  D: ["\u2666\ufe0e", "diamonds"],
  H: ["\u2665\ufe0e", "hearts"],
  S: ["\u2660\ufe0e", "spades"],
};
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const FACE_DOWN = "??";

const byId = (id) => document.getElementById(id);
const cardsIn = (text) => (text ? text.split(" ") : []);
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
  element.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

function flag(element, classes) {
  for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, Boolean(isOn));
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

// A trump comes with a star, as in JD*.
function cardFace(card) {
  const element = labelled(make("span.card"), cardName(card));
  if (card === FACE_DOWN) return flag(element, { back: true });
  const [rank, pip] = rankAndPip(card);
  fill(element, make("b", rank), make("i", pip), make("u", pip));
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

// Cards become small pictures, and a mark such as {2} becomes that seat's name.
function sentence(text, names = []) {
  return text.split(/(\{\d+\}|\b(?:[2-9TJQKA][CDHS]|JK)\b)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part[0] === "{" ? make("bdi", names[part.slice(1, -1)] ?? part) : cardWord(part);
  });
}

function button(selector, onClick, ...children) {
  const element = make(`button${selector}`, ...children);
  element.addEventListener("click", onClick);
  return element;
}

function heading(scope, ...children) {
  return Object.assign(make("th", ...children), { scope });
}
