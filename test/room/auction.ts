import {
  ArraySchema,
  defineGame,
  filter,
  GameState,
  int,
  one,
  owner,
  Seat,
  some,
  spec,
  type,
  z,
} from "facedown";
import { gameRoom } from "facedown/server";
import { guest, reach } from "../support/guest.ts";

function unlessBroken(_viewer, state) {
  if (state.broken === "filter") throw new Error(`The filter broke on ${state.seats[0].note}`);
  return true;
}

class Bidder extends Seat {
  @filter(owner) @type("string") note = "";
  @type("number") spent = 0;
}

class Hall extends GameState {
  @type([Bidder]) seats = new ArraySchema();
  @filter(unlessBroken) @type("string") banner = "";
  broken = "";
}

/** Each round: a secret note for everyone, a sealed bid, and then a word from the first seat. */
function auctionGame(id, joining) {
  const declared = spec({
    id,
    joining,
    state: Hall,
    seats: { min: 2, max: 4 },
    phases: ["deal", "bid", "talk"],
    moves: { bid: {}, pass: {}, stop: {}, boast: {}, shout: {}, wreck: {} },
    actions: { wave: {} },
    events: { noted: {}, waved: {} },
    rules: z.object({
      top: z.int().min(1).default(9),
      lot: z.object({ kind: z.string().default("vase"), age: z.int().default(1) }).prefault({}),
    }),
  });
  return defineGame(declared, {
    phases: {
      deal: {
        enter({ players, chance, emit }) {
          for (const player of players) {
            player.note = `secret-${chance.int(2 ** 30)}-${chance.int(2 ** 30)}`;
            emit("noted", { note: player.note }, player.seat);
          }
        },
        next: "bid",
      },
      bid: {
        offers: ({ rules }) => ({ bid: { amount: int(0, rules.top) } }),
        sealed(_, choices) {
          for (const { player, args } of choices) player.spent += args.amount;
        },
        next: "talk",
      },
      talk: {
        who: ({ players }) => players[0].seat,
        offers: () => ({
          pass: true,
          stop: true,
          boast: { words: some(["big", "old", "rare"], { min: 1, max: 2 }) },
          shout: { length: int(1, 1_000_000) },
          wreck: { part: one(["move", "filter", "actions"]) },
        }),
        moves: {
          pass: ({ endPhase }) => endPhase(),
          stop: ({ end, seat }) => end({ winners: [seat] }),
          boast({ state }, { words }) {
            state.banner = words.join(" ");
          },
          shout({ state, player }, { length }) {
            state.banner = `${state.step}`.padEnd(length, "!");
            player.note = `secret-${state.step}`.padEnd(length, "?");
          },
          wreck({ state, player }, { part }) {
            player.spent = 99;
            state.broken = part;
            if (part === "move") throw new Error(`The move broke on ${player.note}`);
          },
        },
        exit: ({ endRound }) => endRound(),
        next: "deal",
      },
    },
    actions: {
      wave: {
        offer({ state }) {
          if (state.broken === "actions") throw new Error("The action broke");
          return true;
        },
        run: ({ emit, seat }) => emit("waved", { seat }),
      },
    },
  });
}

export const auction = auctionGame("auction", "before-start");
export const AuctionRoom = gameRoom(auction);
/** The same game at a table that people join and leave between rounds. */
export const ClubRoom = gameRoom(auctionGame("club", "between-rounds"));

export const guests = (url, ...names) => Promise.all(names.map((name) => guest(url, name)));

/** Ada and Bo have their first bids to make, and Cy watches. */
export async function startAuction(url, options = {}, game = "auction") {
  const users = await guests(url, "Ada", "Bo", "Cy");
  const ada = await users[0].create(game, { seats: 2, ...options });
  const id = ada.room.roomId;
  const bo = await users[1].joinById(id);
  const cy = await users[2].joinById(id, { watch: true });
  await reach([ada], bo.update.step);
  const all = [ada, bo, cy];
  return {
    id,
    users,
    ada,
    bo,
    cy,
    all,
    /** Both bid, which gives Ada the word. */
    async bid() {
      await ada.move("bid", { amount: 1 });
      await reach(all, (await bo.move("bid", { amount: 2 })).step);
    },
  };
}
