// Runs test cases on an engine: node check.mjs ./engine.mjs < cases.jsonl
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
const { newHand } = await import(pathToFileURL(process.argv[2]));

function same(what, ...values) {
  const [got, want] = values.map((value) => JSON.stringify(value));
  if (got !== want) throw new Error(`${what} is ${got}, not ${want}`);
}

function check({ version, options, before, deal, steps, ...end }) {
  same("the format's version", version, 1);
  const hand = newHand(options, before, deal);
  steps.forEach(({ turn, waiting_for = [turn], legal, refused, action }, index) => {
    const at = `step ${index + 1}:`;
    same(`${at} the turn`, hand.waitingFor(), waiting_for);
    same(`${at} the legal list`, [...hand.legal(turn)].sort(), legal);
    for (const bad of refused)
      same(`${at} the code of '${bad.action}'`, hand.whyNot(bad.seat, bad.action), bad.code);
    hand.apply(turn, action);
  });
  same("the last turn", hand.waitingFor(), []);
  for (const key of ["trick_winners", "outcome", "points"]) same(key, hand.result()[key], end[key]);
}

let [count, passed] = [0, 0];
for await (const line of createInterface({ input: process.stdin })) {
  count++;
  try { check(JSON.parse(line)); passed++; }
  catch (error) { console.log(`line ${count}: ${error.message}`); }
}
console.log(`${passed} of ${count} cases pass`);
process.exitCode = count && passed === count ? 0 : 1;
