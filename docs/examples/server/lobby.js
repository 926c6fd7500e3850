// The lobby that the server's page and the offline app share: a game, its rules, and who plays.

export const DOUBLE_TAP_MS = 500;
// These options say how long a game lasts, and so are not folded away with the house rules.
const LENGTH = ["target", "hands", "deals"];

export const $ = (id) => document.getElementById(id);
export const inWords = (name) => `${name}`.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

// Strings go in through append, so a name is always text and never markup.
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A browser may refuse to store anything.
export function recall(key) {
  try { return JSON.parse(localStorage.getItem(key)); } catch { return null; }
}

export function remember(key, value) {
  try { return localStorage.setItem(key, JSON.stringify(value)), true; } catch { return false; }
}

function tiles(name, values, chosen) {
  const tile = (value) => make("label", {}, make("input", { type: "radio", name, value, checked: value === chosen }), inWords(value));
  return make("div", { className: "tiles" }, ...values.map(tile));
}

function field({ name, description, default: usual, choices, minimum, maximum, optional }, text = `${usual ?? ""}`) {
  let input = make("input", { type: "number", value: text, min: minimum ?? "", max: maximum ?? "", required: !optional });
  if (typeof usual === "boolean") input = make("input", { type: "checkbox", checked: text === "true" });
  else if (choices.length) {
    const values = optional && !choices.includes(null) ? [null, ...choices] : choices;
    input = make("select", {}, ...values.map((v) => new Option(inWords(v ?? "none"), v ?? "", false, `${v ?? ""}` === text)));
  }
  input.name = name;
  return make("label", {}, make("span", {}, inWords(name), make("small", {}, description)), input);
}

// The engine's message is for programmers, but it names the options at fault.
function inPlayersWords(error, inputs) {
  const shown = (input) => input.selectedOptions?.[0].text ?? (input.type === "checkbox" ? (input.checked ? "On" : "Off") : input.value);
  if (inputs.length > 1) return `${inputs.map((input) => `“${inWords(input.name)}: ${shown(input)}”`).join(" and ")} do not go together.`;
  if (inputs[0]?.type !== "number") return error.message;
  const { min, max, value } = inputs[0];
  if (!max && Math.abs(value) >= 1e9) return "That number is too large.";
  return inputs[0].validity.valid ? error.message : `Enter a whole number${min && ` from ${min}`}${max && ` to ${max}`}.`;
}

function lengthInWords({ hands, target }) {
  const ends = [target && `at ${target} points`, hands && `after ${hands} hand${hands > 1 ? "s" : ""}`].filter(Boolean);
  return ends.length ? `The game ends ${ends.join(", or ")}.` : "The game lasts as long as its rules say.";
}

function sidesInWords(sides, names) {
  if (!sides) return "Each hand settles who plays with whom.";
  return sides.length === names.length ? "All play for themselves." : `${sides.map((side) => side.map((seat) => names[seat]).join(" and ")).join(" against ")}.`;
}

// Fills a form. `settings(game, texts)` gives what host.settings does, and `start` takes the table that is asked for.
export async function lobby(form, { games, settings, start, startLabel, mostPeople = Infinity }) {
  const kept = { game: "euchre", texts: {}, people: ["Player"], level: "medium", ...recall("lobby") };
  if (!games.includes(kept.game)) kept.game = games[0];
  const [length, house, people, howToPlay] = [make("div", {}), make("div", {}), make("div", { id: "people" }), make("p", { className: "prose" })];
  const [lasts, sides] = [make("p", { id: "lasts", className: "note" }), make("p", { id: "sides", className: "note" })];
  const failure = make("p", { id: "failure", className: "alert", role: "alert" });
  const submit = make("button", { className: "main" }, startLabel);
  const group = (title, ...children) => make("fieldset", {}, make("legend", {}, title), ...children);
  const folded = (title, content) => make("details", {}, make("summary", {}, title), content);
  const [gameTiles, levelTiles] = [tiles("_game", games, kept.game), tiles("_level", ["easy", "medium", "hard"], kept.level)];
  form.noValidate = true;
  form.replaceChildren(
    group("Game", gameTiles, folded("How to play", howToPlay), folded("House rules", house)),
    group("Length", length, lasts),
    group(mostPeople > 1 ? "Players. Bots take the empty seats." : "Players", people, sides),
    group("Bots", levelTiles),
    submit,
  );
  const inputs = () => [length, house].flatMap((part) => [...part.querySelectorAll("[name]")]);
  let rules, fieldsOf, readings = 0;

  function tell(error) {
    const atFault = inputs().filter((input) => error?.options?.includes(input.name));
    for (const input of inputs()) input.ariaInvalid = atFault.includes(input);
    failure.textContent = error ? inPlayersWords(error, atFault) : "";
    if (!atFault.length) return submit.before(failure);
    const input = atFault.find((each) => each === document.activeElement) ?? atFault[0];
    input.closest("label").after(failure);
    input.closest("details")?.toggleAttribute("open", true);
    failure.scrollIntoView({ block: "nearest" });
  }

  function drawSeats() {
    const count = Math.min(rules.players, mostPeople);
    while (people.children.length > count) people.lastChild.remove();
    for (let seat = people.children.length; seat < count; seat++) {
      const input = make("input", { maxLength: 40, placeholder: seat || count > 1 ? `Bot ${seat}` : "Player", value: kept.people[seat] ?? "" });
      input.oninput = () => ((kept.people[seat] = input.value.trim()), remember("lobby", kept), drawSeats());
      people.append(make("label", {}, make("span", {}), input));
    }
    const seats = [...people.children];
    seats.forEach((label, seat) => (label.firstChild.textContent = count > 1 ? rules.seats[seat] ?? `Seat ${seat + 1}` : "Your name"));
    const names = Array.from({ length: rules.players }, (_, seat) => seats[seat]?.lastChild.value.trim() || seats[seat]?.lastChild.placeholder || `Bot ${seat}`);
    sides.textContent = sidesInWords(rules.sides, names);
  }

  // Has the engine read the form, and says whether it is sound. A later reading overtakes an earlier one.
  async function read() {
    const [reading, game] = [++readings, kept.game];
    try {
      if (fieldsOf !== game) {
        const { fields } = await settings(game, {});
        if (reading !== readings) return false;
        for (const part of [length, house]) {
          const own = fields.filter(({ name }) => LENGTH.includes(name) === (part === length));
          part.replaceChildren(...own.map((each) => field(each, kept.texts[game]?.[each.name])));
        }
        house.parentNode.hidden = !house.children.length;
        fieldsOf = game;
      }
      // What is no number reads as empty, which would pass for "none".
      const textOf = (input) => (input.type === "checkbox" ? `${input.checked}` : input.validity.badInput ? "?" : input.value);
      const texts = Object.fromEntries(inputs().map((input) => [input.name, textOf(input)]));
      const answer = await settings(game, texts);
      if (reading !== readings) return false;
      [rules, kept.texts[game]] = [answer, texts];
      remember("lobby", kept);
      for (const input of length.querySelectorAll("input")) input.placeholder = rules.options[input.name] ?? "No limit";
      lasts.textContent = lengthInWords(rules.length);
      howToPlay.textContent = rules.how_to_play;
      drawSeats();
      tell(null);
      return true;
    } catch (error) {
      if (reading === readings) tell(error);
      return false;
    }
  }

  gameTiles.onchange = ({ target }) => ((kept.game = target.value), read());
  levelTiles.onchange = ({ target }) => ((kept.level = target.value), remember("lobby", kept));
  length.onchange = house.onchange = read;
  // However slow the answer or quick the taps, one table is opened.
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.disabled) return;
    submit.disabled = true;
    if (await read()) {
      const names = [...people.querySelectorAll("input")].map((input) => input.value.trim());
      await start({ game: kept.game, options: rules.options, people: names, level: kept.level }).catch(tell);
    }
    setTimeout(() => (submit.disabled = false), DOUBLE_TAP_MS);
  };
  await read();
}
