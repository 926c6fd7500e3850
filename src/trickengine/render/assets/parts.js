// Elements, cards and sentences. Text only ever reaches the page as text nodes.

const plain = (number) => `${number}`.replace("-", "\u2212");
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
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

// Make a node look like another. A control that still means the same is kept, as a press on one
// that is replaced before its release is no click.
function morph(old, wanted) {
  const meaning = (node) => `${node.nodeName} ${node.dataset?.key} ${node.dataset?.card} ${node.nodeValue}`;
  if (meaning(old) !== meaning(wanted)) return old.replaceWith(wanted);
  if (!old.dataset) return;
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    if (old.getAttribute(name) === wanted.getAttribute(name)) continue;
    // A page's security policy may forbid the attribute, but never the property.
    if (name === "style") old.style.cssText = wanted.style.cssText;
    else attributes(old, { [name]: wanted.getAttribute(name) });
  }
  const [{ onclick, onchange, value }, had, wants] = [wanted, [...old.childNodes], [...wanted.childNodes]];
  had.slice(wants.length).forEach((child) => child.remove());
  wants.forEach((child, index) => (had[index] ? morph(had[index], child) : old.append(child)));
  Object.assign(old, { onclick, onchange }, old.localName === "select" && old.value !== value && { value });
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
  const [before, symbol, after, name, ink] = faces[kind][key];
  // The selector asks for the plain symbol, where a phone would draw an emoji.
  const pip = symbol.length > 1 ? symbol : `${symbol}\ufe0e`;
  return { before, pip, name, ink, text: before + pip + after };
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
  // An emoji is a little wider than a letter.
  const signs = [...face.pip.replace(/[\ufe0e\ufe0f]/g, "")].length * (face.pip.codePointAt(0) > 0xffff ? 1.15 : 1);
  styled(element, { color: face.ink, "--letters": face.before.length, "--signs": signs });
  return flag(element, { trump: data.trumps.includes(card), worded: face.before.length > 2 });
}

// A card, a suit or a bid as a small picture among words.
function chip(data, kind, key) {
  const { text, name, ink } = faceOf(data, kind, key);
  return styled(labelled(make("span.chip", text), name), { color: ink });
}

const cardChip = (data, card) => (card ? chip(data, "card", card) : labelled(make("span.chip.back"), "face-down card"));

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
  return Object.assign(make(`button${selector}`, ...children), { type: "button", onclick: () => void onClick() });
}

function heading(scope, ...children) {
  return Object.assign(make("th", ...children), { scope });
}

// The calls in a column for each seat. `drawCall(words, number)` makes each, counted from 0.
function auctionGrid(data, { callers, auction }, drawCall) {
  const head = (seat) => (data.places.length ? placeMark(data, seat) : nameTag(data.names[seat]));
  let count = 0;
  const cell = (call) => make("td", call.length > 0 && drawCall(sentence(data, call), count++));
  const heads = make("thead", make("tr", callers.map((seat) => heading("col", head(seat)))));
  return attributes(make("table.calls", heads, make("tbody", auction.map((row) => make("tr", row.map(cell))))), { "aria-label": "The auction" });
}

const callsIn = ({ auction }) => auction.flat().filter((call) => call.length).length;

// The game's own name for a seat, by its first letter where that tells it from the others.
function placeMark({ places }, seat) {
  const initials = places.map(([first]) => first);
  return labelled(make("span.point", new Set(initials).size === places.length ? initials[seat] : places[seat]), places[seat]);
}

// A row has the hand's number, outcome, points and scores. `lead` may wrap its heading.
function scoreSheet(data, rows, lead = (_row, words) => make("span.outcome", words)) {
  const { names, teams } = data;
  const heads = teams.map((team) => heading("col", team.map((seat) => nameTag(names[seat]))));
  const body = rows.map((row) => {
    const words = [make("b", row.deal || ""), make("span", sentence(data, row.outcome))];
    const cells = teams.map(([seat]) => {
      const gain = Boolean(row.points?.[seat]) && make("small", signed(row.points[seat]));
      return make("td", gain, " ", row.scores && make("b", plain(row.scores[seat])));
    });
    return make("tr", heading("row", lead(row, words)), cells);
  });
  const head = make("thead", make("tr", heading("col", "Hand"), heads));
  return flag(make("table.sheet", head, make("tbody", body)), { crowded: teams.length > 3 });
}
