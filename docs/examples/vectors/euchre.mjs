// One hand of Euchre under the default options, for check.mjs.

const SUITS = ["C", "D", "H", "S"];
const SAME_COLOUR = { C: "S", S: "C", D: "H", H: "D" };
const RANKS = "9TJQKA";

const isLeftBower = (card, trump) => card === `J${SAME_COLOUR[trump]}`;
const suitOf = (card, trump) => (isLeftBower(card, trump) ? trump : card[1]);

function strength(card, trump, led) {
  if (card === `J${trump}`) return 30;
  if (isLeftBower(card, trump)) return 29;
  const rank = RANKS.indexOf(card[0]);
  return card[1] === trump ? 20 + rank : card[1] === led ? 10 + rank : 0;
}

export function newHand(options, { dealer }, deal) {
  const hands = deal.hands.map((hand) => [...hand]);
  const upCard = deal.undealt[0];
  const winners = [];
  let [stage, passes, trick] = ["order", 0, []];
  let trump, maker, sittingOut;

  const leftOf = (seat) => ((seat + 1) % 4 === sittingOut ? (seat + 2) % 4 : (seat + 1) % 4);
  let turn = leftOf(dealer);

  function whyNot(seat, action) {
    const [verb, word, namedSuit] = action.split(" ");
    const isBidding = stage === "order" || stage === "call";
    if (stage === "over" || seat !== turn) return "not_your_turn";
    if (verb === "pass" && isBidding) return null;
    if (verb !== stage) return "wrong_phase";
    if (verb === "call" && word === "NT") return "option_is_off";
    if (verb === "call" && word === upCard[1]) return "suit_turned_down";
    if (isBidding) return null;
    if (!hands[seat].includes(word)) return "card_not_held";
    if (trick.length) {
      const follows = (card) => suitOf(card, trump) === suitOf(trick[0].card, trump);
      if (!follows(word) && hands[seat].some(follows)) return "must_follow_suit";
    }
    return namedSuit ? "cannot_name_suit" : null;
  }

  function legal(seat) {
    const bids = ["order", ...SUITS.map((suit) => `call ${suit}`)];
    const withCards = hands[seat].flatMap((card) => [`discard ${card}`, `play ${card}`]);
    const all = ["pass", ...bids, ...bids.map((bid) => `${bid} alone`), ...withCards];
    return all.filter((action) => !whyNot(seat, action));
  }

  function play(seat, card) {
    trick.push({ seat, card });
    turn = leftOf(seat);
    if (trick.length < (sittingOut === undefined ? 4 : 3)) return;
    const power = (each) => strength(each.card, trump, suitOf(trick[0].card, trump));
    turn = trick.reduce((best, each) => (power(each) > power(best) ? each : best)).seat;
    trick = [];
    if (winners.push(turn) === 5) stage = "over";
  }

  function apply(seat, action) {
    const [verb, word] = action.split(" ");
    if (verb === "pass") {
      passes++;
      [stage, turn] = [passes < 4 ? "order" : passes < 8 ? "call" : "over", leftOf(seat)];
      return;
    }
    if (verb === "order" || verb === "call") {
      [maker, trump] = [seat, verb === "order" ? upCard[1] : word];
      if (action.endsWith(" alone")) sittingOut = (seat + 2) % 4;
    } else {
      hands[seat] = hands[seat].filter((card) => card !== word);
    }
    if (verb === "play") {
      play(seat, word);
    } else if (verb === "order") {
      hands[dealer].push(upCard);
      [stage, turn] = ["discard", dealer];
    } else {
      [stage, turn] = ["play", leftOf(dealer)];
    }
  }

  function result() {
    if (maker === undefined) return { trick_winners: [], outcome: "thrown_in", points: [0, 0, 0, 0] };
    const tricks = winners.filter((seat) => seat % 2 === maker % 2).length;
    const outcome = tricks === 5 ? "march" : tricks >= 3 ? "made" : "euchred";
    const score = { march: sittingOut === undefined ? 2 : 4, made: 1, euchred: 2 }[outcome];
    const side = (maker + (outcome === "euchred")) % 2;
    const points = [0, 1, 2, 3].map((seat) => (seat % 2 === side ? score : 0));
    return { trick_winners: winners, outcome, points };
  }

  return { waitingFor: () => (stage === "over" ? [] : [turn]), legal, whyNot, apply, result };
}
