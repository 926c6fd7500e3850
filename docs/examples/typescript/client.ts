// A client of Euchre. Its types, in euchre.d.ts, are generated from `trickengine schema euchre`.
import type { Action, Error, Event, View } from "./euchre";

export function tell(event: Event, names: string[]): string {
  switch (event.type) {
    case "dealt":
      return `${names[event.dealer]} deals.`;
    case "acted":
      return `${names[event.seat]}: ${event.action?.text ?? event.verb}`;
    case "trump_made":
      return `${names[event.maker]} makes it ${event.trump ?? "no trump"}.`;
    case "sat_out":
      return `${names[event.seat]} sits out.`;
    case "trick_won":
      return `Trick ${event.number} goes to seat ${event.trick.winner}.`;
    case "hand_scored":
      return event.result.outcome === "euchred" ? "Euchred!" : `${event.result.points}`;
    case "thrown_in":
      return "The hand is thrown in.";
    case "game_over":
      return `${event.winners.map((seat) => names[seat]).join(" and ")} win.`;
    case "ruled":
      return `The table rules: ${event.ruling.text}.`;
    case "shown":
      return `${names[event.seat]} shows ${event.cards.join(" ")}.`;
    case "looked":
    case "moved":
    case "showed_void":
    case "stated":
      return "";
    default:
      // This fails to compile if a kind of event is left out.
      return event satisfies never;
  }
}

export function buttons(view: View): { label: string; action: Action }[] {
  return view.legal_actions.map((action, index) => ({ label: view.labels[index], action }));
}

export function heading(view: View): string {
  return view.prompt?.text ?? (view.phase === "over" ? "Game over" : "Waiting");
}

export function shouldReload(error: Error): boolean {
  return error.code === "stale_step";
}
