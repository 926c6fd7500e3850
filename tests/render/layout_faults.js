// Given a <card-table>, lists what overlaps, sticks out, is covered or is too small to read.
(table) => {
  const root = table.shadowRoot;
  const found = [];
  const parts = ".plate, .said, .hand .card, .played, .auction, .menu > *, .facts > *, .tally, .news, .controls :is(button, select)";
  const boxes = [...root.querySelectorAll(parts)].filter((e) => e.checkVisibility()).map((e) => [e, e.getBoundingClientRect(), e.closest(".hand")]);
  const frame = table.getBoundingClientRect();
  const what = (e) => `${e.className} ${e.textContent}`;
  boxes.forEach(([one, a, hand], index) => {
    if (a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom) found.push(`${what(one)} sticks out`);
    if (one.matches(".card:not(.back)") && a.width < 20) found.push(`${what(one)} is tiny`);
    if (one.matches(".card:not(.back)") && Number.parseFloat(getComputedStyle(one.firstChild).fontSize) < 10) found.push(`${what(one)} has a tiny rank`);
    if (one.matches(".plate") && one.scrollWidth > one.clientWidth + 1) found.push(`${what(one)} overflows`);
    for (const [other, b, otherHand] of boxes.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      // In a hand, only a card's corner must show.
      const isFanned = hand && hand === otherHand && (b.left > a.left + 0.4 * a.width || b.top > a.top + 0.9 * a.width || other.matches(".back"));
      if (across > 1 && down > 1 && !isFanned) found.push(`${what(one)} overlaps ${what(other)}`);
    }
  });
  for (const hand of root.querySelectorAll(".hand:not(.closed)")) {
    const rows = Object.values(Object.groupBy(hand.children, (card) => card.offsetTop)).map((row) => row.length);
    if (rows.includes(1) && Math.max(...rows) > 3) found.push("a card has a row of its own");
  }
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  return found;
}
