// <card-table>: set its `data`, and listen for "choose". docs/card-table.md describes it.

// Two taps so close in time and place are one.
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 20;

class CardTable extends HTMLElement {
  static observedAttributes = ["disabled"];
  #data = null;
  #chooser = null;
  #hint = [];
  #hasChosen = false;
  #tap = { x: 0, y: 0 };
  #choosingTap = null;
  #lastTap = {};
  #page = null;
  #focused = null;
  #parts = {
    menu: make("div.menu"),
    known: make("div.known"),
    cloth: make("div"),
    news: attributes(make("div.news"), { "aria-live": "polite", "aria-atomic": true }),
    controls: attributes(make("div.controls"), { role: "group", "aria-label": "Your choices" }),
    page: make("div.page"),
  };
  #dialog = make("dialog", button(".action.close", () => this.#dialog.close(), "Close"), this.#parts.page);

  constructor() {
    super();
    const { menu, known, cloth, news, controls } = this.#parts;
    const styles = new CSSStyleSheet();
    styles.replaceSync(STYLES);
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = [styles];
    const dock = make("div.dock", news, controls, make("slot"));
    this.shadowRoot.append(make("div.table", make("div.bar", menu, known), cloth, dock), this.#dialog);
    this.#dialog.addEventListener("close", () => (this.#page = null));
    this.shadowRoot.addEventListener("keydown", (event) => this.#moveAlong(event));
    this.shadowRoot.addEventListener("click", ({ x, y }) => (this.#tap = { x, y }), true);
    new ResizeObserver(() => fitHands(this.shadowRoot)).observe(this);
  }

  connectedCallback() {
    // A page may have set these before this script had run.
    for (const name of Object.keys(this).filter((key) => ["data", "disabled", "hint"].includes(key))) {
      const value = this[name];
      delete this[name];
      this[name] = value;
    }
  }

  get data() {
    return this.#data;
  }

  set data(data) {
    // A selection outlives what other seats do meanwhile.
    const choiceIn = (some) => JSON.stringify([some?.choices, some?.seats[some.seat]?.hand]);
    if (this.#hasChosen || choiceIn(data) !== choiceIn(this.#data)) {
      this.#chooser = data?.choices && new Chooser(data, this.#host);
      this.#hint = [];
    }
    this.#data = data;
    this.#hasChosen = false;
    this.#draw();
  }

  get hint() {
    return this.#hint;
  }

  set hint(actions) {
    this.#hint = [...(actions ?? [])];
    this.#draw();
  }

  get disabled() {
    return this.hasAttribute("disabled");
  }

  set disabled(isDisabled) {
    this.toggleAttribute("disabled", Boolean(isDisabled));
  }

  attributeChangedCallback() {
    this.#draw();
  }

  #host = {
    redraw: () => this.#draw(),
    hint: () => this.#hint,
    choose: (actions) => {
      if (this.#isSecondTap()) return;
      this.#choosingTap = { ...this.#tap, at: performance.now() };
      this.#hasChosen = true;
      this.#draw();
      this.#tell("choose", { actions });
    },
    blocked: (action) => this.#isSecondTap() || this.#tell("blocked", { action }),
    isRepeat: (key) => {
      const { key: before, at } = this.#lastTap;
      this.#lastTap = { key, at: performance.now() };
      return this.#isSecondTap() || (key === before && performance.now() - at < DOUBLE_TAP_MS);
    },
  };

  #isSecondTap() {
    const [first, { x, y }] = [this.#choosingTap, this.#tap];
    return first !== null && performance.now() - first.at < DOUBLE_TAP_MS && Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PX;
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #draw() {
    const [data, parts] = [this.#data, this.#parts];
    this.shadowRoot.firstChild.hidden = !data;
    if (!data) return;
    const active = this.shadowRoot.activeElement;
    if (active) this.#focused = active.dataset.key;
    const chooser = !this.disabled && !this.#hasChosen && this.#chooser;
    const drawCard = (card, seat, place) => (chooser && chooser.card(data, card, seat, place)) || cardFace(data, card);
    const refill = (part, children) => morph(part, fill(part.cloneNode(), children));
    morph(parts.cloth, drawCloth(data, drawCard));
    refill(parts.menu, this.#menu(data));
    refill(parts.known, drawFacts(data));
    refill(parts.controls, chooser && chooser.controls());
    this.#drawNews(data);
    if (this.#page) refill(parts.page, this.#page());
    fitHands(this.shadowRoot);
    this.#restoreFocus();
  }

  // It is left alone while it says the same, or a screen reader would repeat it.
  #drawNews(data) {
    const line = (kind, parts) => make(`p.${kind}`, sentence(data, parts));
    const next = data.waiting.includes(data.seat) && data.choices ? make("p.prompt", data.choices.prompt) : line("waiting", turnInWords(data));
    const news = make("div", line("why", data.why), data.ending.length ? line("ending", data.ending) : next);
    if (!news.isEqualNode(this.#parts.news.firstChild)) fill(this.#parts.news, news);
  }

  #menu(data) {
    const link = (key, page, ...words) => {
      const open = () => {
        this.#page = page;
        fill(this.#parts.page, page());
        this.#dialog.ariaLabel = key;
        this.#dialog.showModal();
      };
      return attributes(button(`.${key.toLowerCase()}`, open, ...words), { "data-key": key, "aria-haspopup": "dialog" });
    };
    const auction = () => this.#data.auction.length > 0 && auctionGrid(this.#data, this.#data, (words) => words);
    const story = () => [make("h2", "This hand"), auction(), make("ol", this.#data.story.map((parts) => make("li", sentence(this.#data, parts))))];
    const sheet = () => [make("h2", "Score sheet"), scoreSheet(this.#data, this.#data.sheet)];
    const links = [
      link("Rules", () => drawRules(this.#data), make("b", data.game), " ", data.houseRules || "rules"),
      data.place && make("span.place", data.place),
      data.lastTrick && link("Trick", () => this.#data.lastTrick && drawLastTrick(this.#data), "Last trick"),
      data.story?.length > 0 && link("Story", story, "This hand"),
      data.sheet?.length > 0 && link("Scores", sheet, "Scores"),
    ];
    // Each keeps its place among the children, so that one which comes or goes replaces no other.
    return links.map((each) => each || new Text());
  }

  // A player at the keyboard keeps the place, or is taken to the next choice when it comes.
  #restoreFocus() {
    if (!this.#focused || this.#dialog.open) return;
    if (document.activeElement !== document.body && document.activeElement !== this) return;
    const keyed = [...this.shadowRoot.querySelectorAll("[data-key]")];
    const isChoice = (element) => element.ariaDisabled !== "true" && !this.#parts.menu.contains(element);
    const target = keyed.find((element) => element.dataset.key === this.#focused) ?? keyed.find(isChoice);
    target?.focus({ preventScroll: true });
  }

  // Left and Right go along a hand or a row of buttons.
  #moveAlong(event) {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const row = event.target.matches("button") && event.target.closest(".hand, .row");
    if (!way || !row) return;
    const buttons = [...row.querySelectorAll("button")];
    buttons.at((buttons.indexOf(event.target) + way) % buttons.length).focus();
    this.#choosingTap = null;
    event.preventDefault();
  }
}

if (!customElements.get("card-table")) customElements.define("card-table", CardTable);
