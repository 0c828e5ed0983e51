import type { EventOf, Terms } from "facedown";
import { type Card, cardText } from "facedown/kits/cards";
import type { Holdem } from "../../schema/holdem.ts";

type Seen = EventOf<Holdem>;

/** A table's life as one viewer saw it. A history can hold nothing that is not in these events. */
export interface Sitting {
  id: string;
  terms: Terms<Holdem>;
  /** With a `round`, only that hand is wanted. */
  query: { round?: string };
  steps: AsyncIterable<{ at: number; events: Seen[] }>;
}

/** The start of a hand, in epoch milliseconds, and all that was seen until its pots were paid. */
type HandRecord = Extract<Seen, { type: "newHand" }> & { at: number; happenings: Seen[] };

interface Action {
  action_number: number;
  player_id: number;
  action: string;
  amount: number;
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
const POSTS = ["ante", "smallBlind", "bigBlind", "deadBlind", "extraBlind"];
const ACTIONS: Partial<Record<Seen["type"], string>> = {
  ante: "Post Ante",
  smallBlind: "Post SB",
  bigBlind: "Post BB",
  deadBlind: "Post Dead",
  extraBlind: "Post Extra Blind",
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
  if (type === "show" || type === "muck") return POSTS.length + 1;
  return POSTS.includes(type) ? POSTS.indexOf(type) : POSTS.length;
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
    const action = ACTIONS[seen.type];
    if (!action || !("seat" in seen)) continue;
    const showing = seen.type === "show" || seen.type === "muck";
    if (showing && round.street !== "Showdown") begin("Showdown", []);
    const amount = "amount" in seen ? seen.amount : 0;
    const left = (stacks.get(seen.seat) ?? 0) - amount;
    stacks.set(seen.seat, left);
    round.actions.push({
      action_number: ++count,
      player_id: idOf(seen.seat),
      action,
      amount,
      ...("cards" in seen && { cards: seen.cards.map(cardText) }),
      is_allin: amount > 0 && left === 0,
    });
  }
  return rounds;
}

function openHandHistory({ id, terms: { seats, rules } }: Sitting, record: HandRecord) {
  // Someone may have chosen to wait after the hand was formed. The button is dealt to last.
  const dealt = record.happenings.find((seen) => seen.type === "dealt")?.seats ?? [];
  const players = record.players.filter(({ seat }) => dealt.includes(seat));
  const idOf = (seat: number) => players.findIndex((player) => player.seat === seat);
  const pots = record.happenings.filter((seen) => seen.type === "won");
  const hole = record.happenings.find((seen) => seen.type === "hole");

  return {
    ohh: {
      spec_version: VERSION,
      site_name: "Facedown",
      network_name: "Facedown",
      internal_version: "1",
      // Trackers drop a hand whose number they already have, from any table.
      game_number: `${id}-${record.round}`,
      start_date_utc: new Date(record.at).toISOString().replace(/\.\d+Z$/, "Z"),
      table_name: id,
      game_type: "Holdem",
      bet_limit: { bet_type: "NL", bet_cap: 0 },
      table_size: seats,
      // The ISO 4217 code for no currency: these are play chips.
      currency: "XXX",
      dealer_seat: (dealt.at(-1) ?? record.button) + 1,
      small_blind_amount: rules.smallBlind,
      big_blind_amount: rules.bigBlind,
      ante_amount: rules.ante,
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

async function* finishedHands({ steps }: Sitting): AsyncGenerator<HandRecord> {
  let hand: HandRecord | undefined;
  for await (const { at, events } of steps) {
    for (const event of events) {
      if (event.type === "newHand") hand = { ...event, at, happenings: [] };
      else hand?.happenings.push(event);
      if (hand && event.type === "won" && event.pot === event.pots - 1) yield hand;
    }
  }
}

/**
 * The finished hands of a sitting as an Open Hand History file: each on a line, with a blank line
 * between. Null if there is none.
 */
export async function handHistory(sitting: Sitting): Promise<string | null> {
  const { round } = sitting.query;
  const lines: string[] = [];
  for await (const hand of finishedHands(sitting)) {
    if (round !== undefined && hand.round !== Number(round)) continue;
    lines.push(`${JSON.stringify(openHandHistory(sitting, hand))}\n`);
    if (round !== undefined) break;
  }
  return lines.length > 0 ? lines.join("\n") : null;
}
