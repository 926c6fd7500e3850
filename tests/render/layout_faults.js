// Given a <card-table>, lists what overlaps, sticks out, is covered or is too small to read.
(table) => {
  const root = table.shadowRoot;
  const found = [];
  const parts = ".plate, .said, .hand .card, .middle .card, .menu > *, .facts > *, .tally, .news, .controls :is(button, select)";
  const boxes = [...root.querySelectorAll(parts)].map((e) => [e, e.getBoundingClientRect(), e.closest(".hand")]);
  const frame = table.getBoundingClientRect();
  const what = (e) => `${e.className} ${e.textContent}`;
  boxes.forEach(([one, a, hand], index) => {
    if (a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom) found.push(`${what(one)} sticks out`);
    if (one.matches(".card:not(.back)") && a.width < 20) found.push(`${what(one)} is tiny`);
    if (one.matches(".plate") && one.scrollWidth > one.clientWidth + 1) found.push(`${what(one)} overflows`);
    for (const [other, b, otherHand] of boxes.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      // In a hand, only a card's corner must show.
      const isFanned = hand && hand === otherHand && (b.left > a.left + 0.4 * a.width || b.top > a.top + 0.9 * a.width || other.matches(".back"));
      if (across > 1 && down > 1 && !isFanned) found.push(`${what(one)} overlaps ${what(other)}`);
    }
  });
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  return found;
}
