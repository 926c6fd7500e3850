// The generated types must refuse each of these. An unused directive is itself an error.
import type { Error, Event, Options, View } from "./euchre";

export function mistakes(view: View, event: Event, error: Error): unknown[] {
  // @ts-expect-error
  const options: Options = { lowest_rank: 6 };
  return [
    options,
    // @ts-expect-error
    view.phase === "biding",
    // @ts-expect-error
    view.facts.napoleon,
    // @ts-expect-error
    view.hand.includes("1X"),
    // @ts-expect-error
    view.prompt.text,
    // @ts-expect-error
    event.type === "auction_won",
    // @ts-expect-error
    event.type === "hand_scored" && event.result.outcome === "euchered",
    // @ts-expect-error
    error.code === "must_folow_suit",
  ];
}
