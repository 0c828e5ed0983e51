import { addCounter, defineCardRules, defineEffect } from "facedown/kits/abilities";
import { z } from "zod";
import { damage } from "./damage.ts";
import { pay } from "./pay.ts";

const heal = defineEffect({
  name: "heal",
  on: "either",
  amount: "unsigned",
  text: ({ to, amount }) => `heal ${to} by ${amount}`,
  happens: "be healed",
  perform: (play, { target, amount }) => addCounter(play, target, "wounds", -amount),
});

const dawn = defineEffect({ name: "dawn", on: "player", happens: "start a turn" });

/** A tiny duel that exists only to exercise the kit. */
export const rules = defineCardRules({
  zones: {
    deck: { openTo: "nobody" },
    hand: { openTo: "owner" },
    reserve: { openTo: "everyone", faceUp: false },
    field: { shared: true, inPlay: true },
    grave: { openTo: "everyone" },
  },
  graveyard: "grave",
  stats: ["power", "health", "gold"],
  counters: ["wounds", "tapped"],
  fields: z.object({ type: z.enum(["unit", "relic", "spell"]).default("unit") }),
  kinds: {
    unit: (_, { type }) => type === "unit",
    spell: (_, { type }) => type === "spell",
    relic: (_, { type }) => type === "relic",
  },
  traits: { wounded: ({ stats }) => (stats.wounds ?? 0) > 0 },
  cost: { schema: z.int().min(0).optional(), text: (gold) => `pay ${gold}` },
  effects: [damage, heal, dawn, pay],
  isDead: ({ stats: { health = 0, wounds = 0 } }, { type }) => type === "unit" && wounds >= health,
  losers: ({ state }) =>
    state.board.players.flatMap(({ counters }, seat) => ((counters.wounds ?? 0) >= 20 ? seat : [])),
});
