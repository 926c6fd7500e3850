// Elements, cards and sentences. Text only ever reaches the page as text nodes.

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

// `kind` is "card" or "suit". All that the page knows of either is its entry in the data's `faces`.
function faceOf({ faces }, kind, key) {
  const [before, symbol, after, name, red] = faces[kind][key];
  // The selector asks for the plain symbol, where a phone would draw an emoji.
  const pip = `${symbol}\ufe0e`;
  return { before, pip, name, red, text: before + pip + after };
}

// A card that is null lies face down. One with a title, such as a bower, is marked.
function cardFace(data, card, tag = "span") {
  const element = make(`${tag}.card`);
  const face = card && faceOf(data, "card", card);
  const title = data.titles.find(([named]) => named === card)?.[1];
  element.title = (face?.name ?? "face-down card") + (title ? `, ${title}` : "");
  attributes(element, { "aria-label": element.title, role: tag === "span" ? "img" : null });
  if (!face) return flag(element, { back: true });
  element.dataset.card = card;
  fill(element, make("b", face.before), make("i", face.pip), make("u", face.pip), title && make("s", "\u2605"));
  return flag(element, { red: face.red, trump: data.trumps.includes(card) });
}

// A card, a suit or a bid as a small picture among words.
function chip(data, kind, key) {
  const { text, name, red } = faceOf(data, kind, key);
  return flag(labelled(make("span.chip", text), name), { red });
}

// A name that may be cut short to fit.
function nameTag(name) {
  return Object.assign(make("bdi.name", name), { title: name });
}

// A sentence is a list of words, the numbers of seats, and a kind and a key for each picture.
function sentence(data, parts) {
  return parts.map((part) => {
    if (Array.isArray(part)) return chip(data, ...part);
    return typeof part === "number" ? make("bdi", data.names[part]) : part;
  });
}

// Several sentences as one.
const passage = (sentences) => sentences.filter((parts) => parts.length).flatMap((parts, index) => (index ? [" ", ...parts] : parts));

function button(selector, onClick, ...children) {
  const element = Object.assign(make(`button${selector}`, ...children), { type: "button" });
  element.addEventListener("click", onClick);
  return element;
}

function heading(scope, ...children) {
  return Object.assign(make("th", ...children), { scope });
}

// A row has the hand's number, trump, outcome, points and scores. `lead` may wrap its heading.
function scoreSheet(data, rows, lead = (_row, words) => make("span.outcome", words)) {
  const { names, teams } = data;
  const heads = teams.map((team) => heading("col", team.map((seat) => nameTag(names[seat]))));
  const body = rows.map((row) => {
    const words = [make("b", row.deal || ""), row.trump && chip(data, "suit", row.trump), make("span", row.outcome)];
    const cells = teams.map(([seat]) => {
      const gain = Boolean(row.points?.[seat]) && make("small", signed(row.points[seat]));
      return make("td", gain, " ", row.scores && make("b", plain(row.scores[seat])));
    });
    return make("tr", heading("row", lead(row, words)), cells);
  });
  const head = make("thead", make("tr", heading("col", "Hand"), heads));
  return flag(make("table.sheet", head, make("tbody", body)), { crowded: teams.length > 3 });
}
