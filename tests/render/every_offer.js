// Makes each of these actions by taps alone, and gives what the table then reported.
([data, offers]) => offers.map((offer) => {
  const find = (selector) => table.shadowRoot.querySelector(selector);
  const tap = (element) => ((window.now += 1000), element?.click());
  table.data = null;
  table.data = data;
  window.chosen = [];
  if (offer.cards) offer.cards.forEach((card) => tap(find(`button[data-card="${card}"]`)));
  [offer.verb, ...(offer.parts ?? [])].forEach((part, level) => {
    const list = find(`[data-key="list-${level}"]`);
    if (list && offer.parts) (list.value = part), list.dispatchEvent(new Event("change"));
    else if (offer.parts) tap(find(`[data-key="part-${level}-${part}"][aria-pressed=false]`));
  });
  tap([...table.shadowRoot.querySelectorAll(".controls .action")].find((e) => e.textContent.replaceAll("\ufe0e", "") === offer.label));
  return chosen.flat().join();
})
