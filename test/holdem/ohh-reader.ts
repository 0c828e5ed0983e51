// Reads Open Hand History from the facts of the format alone. It imports nothing, so that it
// cannot share a mistake with the writer.

const cents = (amount = 0) => Math.round(amount * 100);
const WAGERS = ["Post SB", "Post BB", "Post Extra Blind", "Bet", "Raise", "Call"];
const OTHERS = [
  "Dealt Cards",
  "Post Ante",
  "Post Dead",
  "Fold",
  "Check",
  "Shows Cards",
  "Mucks Cards",
];

/** The hands in the text of a file. */
export const readHands = (text) =>
  text
    .split(/\r?\n\s*\r?\n/)
    .filter((part) => part.trim())
    .map((part) => JSON.parse(part).ohh);

/** Each player's stack after the hand, in the order listed. Throws if the chips do not add up. */
export function finishingStacks(hand) {
  const stacks = new Map(hand.players.map((player) => [player.id, cents(player.starting_stack)]));
  const add = (id, amount) => stacks.set(id, stacks.get(id) + amount);
  const folded = new Set();
  let middle = 0;

  for (const round of hand.rounds) {
    const wagered = new Map();
    for (const { player_id: id, action, amount, is_allin } of round.actions) {
      if (![...WAGERS, ...OTHERS].includes(action)) throw new Error(`Unknown action ${action}`);
      if (folded.has(id)) throw new Error(`Player ${id} acts after folding`);
      if (action === "Bet" && round.street === "Preflop") throw new Error("A bet before the flop");
      if (action === "Fold" || action === "Mucks Cards") folded.add(id);
      add(id, -cents(amount));
      middle += cents(amount);
      if (!(stacks.get(id) >= 0)) throw new Error(`Player ${id} bets more than they have`);
      if (is_allin !== (amount > 0 && stacks.get(id) === 0)) {
        throw new Error(`is_allin is wrong for player ${id}`);
      }
      if (WAGERS.includes(action)) wagered.set(id, (wagered.get(id) ?? 0) + cents(amount));
    }
    const [first, second] = [...wagered].sort((a, b) => b[1] - a[1]);
    if (!first) continue;
    const uncalled = first[1] - (second?.[1] ?? 0);
    add(first[0], uncalled);
    middle -= uncalled;
  }

  for (const pot of hand.pots) {
    let left = cents(pot.amount) - cents(pot.rake);
    for (const { player_id: id, win_amount } of pot.player_wins) {
      if (folded.has(id)) throw new Error(`Player ${id} wins after folding`);
      add(id, cents(win_amount));
      left -= cents(win_amount);
    }
    if (left !== 0) throw new Error(`Pot ${pot.number} is not what its winners got`);
    middle -= cents(pot.amount);
  }
  if (middle !== 0) throw new Error("The pots are not what was bet");
  return hand.players.map((player) => stacks.get(player.id) / 100);
}
