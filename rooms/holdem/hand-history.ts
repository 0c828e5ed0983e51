import { type Card, cardText } from "facedown/kits/cards";

/**
 * One thing that a viewer saw. An `amount` is what it added, not a total. `hole` is the viewer's
 * own cards; those of others appear only in a `show`. There is one `won` for each pot.
 */
export type Seen =
  | {
      type: "ante" | "smallBlind" | "bigBlind" | "call" | "bet" | "raise";
      seat: number;
      amount: number;
    }
  | { type: "fold" | "check" | "muck"; seat: number }
  | { type: "hole" | "show"; seat: number; cards: readonly Card[] }
  | { type: "board"; street: "flop" | "turn" | "river"; cards: readonly Card[] }
  | { type: "won"; amount: number; shares: readonly { seat: number; amount: number }[] }
  // The format leaves these to be worked out, so a record may hold them or not.
  | { type: "dealt" | "returned" | "collected" };

/** One finished hand as one viewer saw it. Seats count from 0. */
export interface HandRecord {
  /** Unique among all hands: trackers drop a hand whose number they already have. */
  id: string;
  tableName: string;
  /** Milliseconds since 1970. */
  startedAt: number;
  seats: number;
  button: number;
  smallBlind: number;
  bigBlind: number;
  ante: number;
  /** Those dealt in, with their stacks before antes and blinds. */
  players: readonly { seat: number; name: string; chips: number }[];
  /** In order. The seat that has a `hole` is the hero; a spectator's record has none. */
  happenings: readonly Seen[];
}

interface Action {
  action_number: number;
  player_id: number;
  action: string;
  amount?: number;
  is_allin: boolean;
  cards?: string[];
}

interface Round {
  id: number;
  street: string;
  cards: string[];
  actions: Action[];
}

const VERSION = "1.2.2";
const STREETS = { flop: "Flop", turn: "Turn", river: "River" };
const ACTIONS = {
  ante: "Post Ante",
  smallBlind: "Post SB",
  bigBlind: "Post BB",
  hole: "Dealt Cards",
  fold: "Fold",
  check: "Check",
  call: "Call",
  bet: "Bet",
  raise: "Raise",
  show: "Shows Cards",
  muck: "Mucks Cards",
};

/** Readers expect the posts in this order and the showing last, whenever they took place. */
function placeOf({ type }: Seen): number {
  if (type === "show" || type === "muck") return 4;
  const post = ["ante", "smallBlind", "bigBlind"].indexOf(type);
  return post < 0 ? 3 : post;
}

function roundsOf(record: HandRecord, idOf: (seat: number) => number): Round[] {
  let round: Round = { id: 0, street: "Preflop", cards: [], actions: [] };
  const rounds = [round];
  const begin = (street: string, cards: readonly Card[]) => {
    round = { id: rounds.length, street, cards: cards.map(cardText), actions: [] };
    rounds.push(round);
  };
  const stacks = new Map(record.players.map(({ seat, chips }) => [seat, chips]));
  let count = 0;

  for (const seen of record.happenings.toSorted((a, b) => placeOf(a) - placeOf(b))) {
    if (seen.type === "board") begin(STREETS[seen.street], seen.cards);
    if (!("seat" in seen) || !(seen.type in ACTIONS)) continue;
    const showing = seen.type === "show" || seen.type === "muck";
    if (showing && round.street !== "Showdown") begin("Showdown", []);
    const amount = "amount" in seen ? seen.amount : 0;
    const left = (stacks.get(seen.seat) ?? 0) - amount;
    stacks.set(seen.seat, left);
    round.actions.push({
      action_number: ++count,
      player_id: idOf(seen.seat),
      action: ACTIONS[seen.type],
      ...("cards" in seen ? { cards: seen.cards.map(cardText) } : { amount }),
      is_allin: amount > 0 && left === 0,
    });
  }
  return rounds;
}

/** One hand in the Open Hand History format, ready for `JSON.stringify`. */
export function openHandHistory(record: HandRecord) {
  const players = record.players.toSorted((a, b) => a.seat - b.seat);
  const idOf = (seat: number) => {
    const id = players.findIndex((player) => player.seat === seat);
    if (id < 0) throw new RangeError(`Seat ${seat} is not among the players of hand ${record.id}`);
    return id;
  };
  const pots = record.happenings.filter((seen) => seen.type === "won");
  if (pots.length === 0) throw new RangeError(`Hand ${record.id} is not finished: nobody won it`);
  const hole = record.happenings.find((seen) => seen.type === "hole");

  return {
    ohh: {
      spec_version: VERSION,
      site_name: "Facedown",
      network_name: "Facedown",
      internal_version: "1",
      game_number: record.id,
      start_date_utc: new Date(record.startedAt).toISOString().replace(/\.\d+Z$/, "Z"),
      table_name: record.tableName,
      game_type: "Holdem",
      bet_limit: { bet_type: "NL", bet_cap: 0 },
      table_size: record.seats,
      // The ISO 4217 code for no currency: these are play chips.
      currency: "XXX",
      dealer_seat: record.button + 1,
      small_blind_amount: record.smallBlind,
      big_blind_amount: record.bigBlind,
      ante_amount: record.ante,
      ...(hole?.type === "hole" ? { hero_player_id: idOf(hole.seat) } : {}),
      flags: hole ? [] : ["Observed"],
      players: players.map(({ seat, name, chips }, id) => ({
        id,
        seat: seat + 1,
        name,
        starting_stack: chips,
      })),
      rounds: roundsOf(record, idOf),
      pots: pots.map(({ amount, shares }, number) => ({
        number,
        amount,
        rake: 0,
        player_wins: shares.map((share) => ({
          player_id: idOf(share.seat),
          win_amount: share.amount,
        })),
      })),
    },
  };
}

/** The text of an `.ohh` file: each hand on a line, with a blank line between. */
export const handHistoryFile = (records: readonly HandRecord[]): string =>
  records.map((record) => `${JSON.stringify(openHandHistory(record))}\n`).join("\n");
