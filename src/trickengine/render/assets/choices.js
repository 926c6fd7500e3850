// A choice in the making: the cards that are selected, and the parts of a bid that are picked.

const MOST_IN_A_ROW = 14;

class Chooser {
  #data;
  #offers;
  #count;
  #selected = new Map();
  #picked = [];

  // `host` has choose(actions), blocked(action), redraw(), isRepeat(key) and hint().
  constructor(data, host) {
    this.#data = data;
    this.#offers = data.choices.offers;
    this.#count = data.choices.count;
    this.host = host;
  }

  get #byCards() {
    return this.#offers.filter((offer) => offer.cards);
  }

  // A card is a button if it lies in the hand that the choice is made from.
  card(data, card, seat, place) {
    if (!this.#byCards.length || seat !== (data.playedFor ?? data.seat) || !card) return null;
    const key = `card-${place}`;
    const offers = this.#byCards.filter((offer) => offer.cards.includes(card));
    const isAtOnce = offers.length > 0 && offers.every((offer) => offer.at_once);
    const face = cardFace(data, card, "button");
    face.onclick = () => {
      if (isAtOnce) this.host.choose([offers[0].action]);
      else if (offers.length) this.#toggle(key, card);
      else if (this.#byCards[0].at_once) this.host.blocked(`${this.#byCards[0].verb} ${card}`);
    };
    const pressed = isAtOnce || !offers.length ? null : this.#selected.has(key);
    return attributes(this.#hinted(face, offers), { "data-key": key, "aria-disabled": !offers.length, "aria-pressed": pressed });
  }

  #hinted(element, offers) {
    return flag(element, { hinted: offers.some((offer) => this.host.hint().includes(offer.action)) });
  }

  #toggle(key, card) {
    if (this.host.isRepeat(key)) return;
    if (!this.#selected.delete(key)) this.#selected.set(key, card);
    const most = Math.max(this.#count, ...this.#byCards.map((offer) => offer.cards.length));
    if (this.#selected.size > most) this.#selected.delete(this.#selected.keys().next().value);
    this.host.redraw();
  }

  controls() {
    const { rows, last } = this.#picker();
    const plain = this.#offers.filter((offer) => !offer.cards && !offer.parts);
    const buttons = plain.map((offer) => this.#button("", offer.label, [offer], offer.action));
    return [rows, make("div.row", buttons, this.#confirmCards(), last)];
  }

  // With no offers, the button waits for the rest of the choice.
  #button(style, label, offers, key) {
    const choose = () => offers.length && this.host.choose(offers.map((offer) => offer.action));
    const words = offers.length === 1 && offers[0].words ? sentence(this.#data, offers[0].words) : label.replace(/[\u2660-\u2667](?!\ufe0e)/g, "$&\ufe0e");
    const element = this.#hinted(button(`.action${style}`, choose, words), offers);
    return attributes(element, { "data-key": key, "aria-disabled": !offers.length });
  }

  #confirmCards() {
    const offers = this.#byCards.filter((offer) => !offer.at_once);
    if (!offers.length) return [];
    const cards = [...this.#selected.values()];
    const matching = (some) => this.#byCards.filter((offer) => `${offer.cards.toSorted()}` === `${some.toSorted()}`);
    const wanted = Math.max(this.#count, offers[0].cards.length);
    if (this.#count > 1 && cards.length === this.#count) {
      const label = `Confirm ${cards.map((card) => faceOf(this.#data, "card", card).text).join(" ")}`;
      return [this.#button(".confirm", label, cards.map((card) => matching([card])[0]), "confirm")];
    }
    const ready = this.#count === 1 ? matching(cards) : [];
    if (ready.length) return ready.map((offer) => this.#button(".confirm", offer.label, [offer], offer.action));
    if (this.#byCards.some((offer) => offer.verb === "play")) return [];
    return [this.#button(".confirm", `${cards.length} of ${wanted} selected`, [], "confirm")];
  }

  // A row for the verb if there are several, and one for each part that leaves a choice.
  // Nothing is picked for the player, so a later row shows all that an earlier one could lead to.
  #picker() {
    let offers = this.#offers.filter((offer) => offer.parts);
    if (!offers.length) return {};
    const rows = [];
    let isWhole = true;
    for (const level of [0, 1, 2]) {
      const partOf = (offer) => (level ? offer.parts[level - 1] : offer.verb);
      // The last offers are the least restricted, so they have the parts in their full order.
      const parts = [...new Set(offers.map(partOf).reverse())].reverse();
      const fallback = parts.includes("") ? "" : parts.length > 1 ? null : parts[0];
      const picked = parts.includes(this.#picked[level]) ? this.#picked[level] : fallback;
      const isChoice = parts.length > 1 || (level && parts[0]);
      if (isChoice && (isWhole || parts.length <= MOST_IN_A_ROW)) rows.push(this.#row(level, parts, picked));
      if (picked === null) isWhole = false;
      else offers = offers.filter((offer) => partOf(offer) === picked);
    }
    const verbs = new Set(offers.map((offer) => offer.verb));
    const label = isWhole ? offers[0].label : `${verbs.size > 1 ? "Choose" : capitalized(offers[0].verb)}\u2026`;
    return { rows, last: this.#button(".confirm", label, isWhole ? offers.slice(0, 1) : [], "pick") };
  }

  #row(level, parts, picked) {
    const pick = (part) => {
      this.#picked[level] = part;
      this.host.redraw();
    };
    if (parts.length > MOST_IN_A_ROW) {
      const options = [picked === null && new Option("Choose\u2026", ""), parts.map((part) => new Option(part, part, false, part === picked))];
      const list = attributes(make("select", options), { "aria-label": "Amount", "data-key": `list-${level}` });
      list.onchange = ({ target }) => pick(target.value);
      // The first few are the usual ones.
      const row = this.#row(level, parts.slice(0, 5), picked);
      row.append(list);
      return row;
    }
    const buttons = parts.filter(Boolean).map((part) => {
      const key = `part-${level}-${part}`;
      // A part that may be left out, such as "alone", is a switch.
      const press = () => this.host.isRepeat(key) || pick(part === picked && parts.includes("") ? "" : part);
      const picture = level && this.#offers.find((offer) => offer.parts?.[level - 1] === part).pictures[level - 1];
      const words = picture ? chip(this.#data, ...picture) : capitalized(part.replaceAll("_", " "));
      const offers = this.#offers.filter((offer) => offer.parts && [offer.verb, ...offer.parts][level] === part);
      return attributes(this.#hinted(button(".part", press, words), offers), { "data-key": key, "aria-pressed": part === picked });
    });
    return attributes(make("div.row.parts", buttons), { role: "group" });
  }
}
