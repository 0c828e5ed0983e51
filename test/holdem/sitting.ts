import { testMatch } from "facedown/testing";
import { handHistory } from "../../rooms/holdem/hand-history.ts";
import { game } from "../../rooms/holdem/rules.ts";
import { stackedDeck } from "../../scripts/recorded-hand.ts";

const NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"];

/** The first named has the best hand, the second the next, and so on. */
export const RANKED = { hands: ["As Ah", "Ks Kh", "Qs Qh"], board: "2c 3d 7c 8d 9h" };

/**
 * A table of the real game, waiting for blinds of 1 and 2. `stacks` and `hands` are by seat, and
 * seat 0 has the button.
 */
export function tableOf({ stacks, hands = [], board = "", seats = stacks.length, ...rules }) {
  const dealOrder = stacks.map((_, place) => hands[(place + 1) % stacks.length] ?? "");
  const deck = stackedDeck(dealOrder, board);
  const table = testMatch(game, {
    seats,
    players: 0,
    rules: { smallBlind: 1, bigBlind: 2, minBuyIn: 1, ...rules },
    script: { shuffles: stacks.length > 2 ? [[], deck] : [deck] },
  });
  for (const [seat, buyIn] of stacks.entries()) table.sit(NAMES[seat], { buyIn });
  if (stacks.length > 2) {
    // The first two began a hand of their own: call it off, to take the others in.
    const first = table.toMove;
    first.timeOut();
    first.act("sitIn");
    table.endPause();
  }
  return table;
}

/** Plays moves written as "2 raise 6, 0 call", after any blinds that are owed. */
export function play(table, script = "") {
  while (table.state.phase === "blinds") table.toMove.move("postBlind");
  for (const text of script.split(",").filter(Boolean)) {
    const [seat, name, to] = text.trim().split(" ");
    table.seat(Number(seat)).move(name, to ? { to: Number(to) } : {});
  }
  return table;
}

/** Checks, calls and shows until the pots are paid. */
export function finish(table) {
  play(table);
  while (table.state.awards.length === 0) {
    if (table.paused) table.endPause();
    else table.toMove.move(offered(table.toMove).find((name) => /check|call|show/.test(name)));
  }
  return table;
}

/** The names of the moves that a player may make. */
export const offered = ({ offers }) => offers.map(({ name }) => name).sort();

/** One field of every seat. */
export const each = ({ state }, field) => state.seats.map((player) => player[field]);

/** The export for someone who received these events. */
export function historyOf({ terms }, events, query = {}) {
  async function* steps() {
    yield { at: 0, events };
  }
  return handHistory({ id: "table", terms, query, steps: steps() });
}
