// Clicks through the whole game within the page, as a round trip for each step is slow.
([first, stride]) => {
  const faults = FAULTS;
  const table = document.querySelector("card-table");
  const cards = (root, selector) => [...root.querySelectorAll(selector)].map((e) => e.dataset.card ?? "??");
  const steps = [];
  const slider = document.getElementById("position");
  for (let step = first; step <= slider.max; step += stride) {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    const seats = [...table.shadowRoot.querySelectorAll(".seat")];
    seats.sort((a, b) => a.dataset.seat - b.dataset.seat);
    const chips = [document, table.shadowRoot].flatMap((root) => [...root.querySelectorAll(".chip")]);
    const untappable = [...document.querySelectorAll("#controls :is(#buttons button, input)")].filter((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return !button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    steps.push({
      step: Number(slider.value),
      hands: seats.map((seat) => cards(seat, ".hand .card")),
      trick: cards(table.shadowRoot, ".played"),
      scores: seats.map((seat) => seat.querySelector(".counts").textContent.match(/score (.?\d+)/)[1]),
      named: [...new Set(chips.filter((chip) => !chip.closest(".trumps")).map((chip) => chip.ariaLabel))],
      listed: Math.max(...[...document.querySelectorAll("#panels [data-step]")].map((e) => e.dataset.step)),
      faults: [...faults(table), ...untappable.map((button) => `${button.id} is covered`)],
    });
  }
  return steps;
}
