import { z } from "facedown";
import { defineCardRules } from "facedown/kits/abilities";
import { checkSense } from "./card-sense.ts";
import { bow } from "./effects/bow.ts";
import { damage } from "./effects/damage.ts";
import { discard } from "./effects/discard.ts";
import { draw } from "./effects/draw.ts";
import { gain } from "./effects/gain.ts";
import { heal } from "./effects/heal.ts";
import { lose } from "./effects/lose.ts";
import { attack, dawn, defend } from "./effects/moments.ts";
import { straighten } from "./effects/straighten.ts";

/** The clans. Each has a deck. */
export const CLANS = ["Reed", "Ember"] as const;

/** One of `CLANS`. */
export type Clan = (typeof CLANS)[number];

const fields = z
  .object({
    type: z.enum(["stronghold", "holding", "personality", "strategy"]),
    clan: z.enum(CLANS).optional().describe("Leave it out for a card that is at home in any clan"),
    legacy: z.boolean().default(false).describe("Whether a Legacy search can find it"),
    decks: z
      .partialRecord(z.enum(CLANS), z.int().min(0).max(20))
      .default({})
      .describe("How many copies each clan's deck holds"),
  })
  .superRefine(checkSense);

const cost = z
  .strictObject({ gold: z.int().min(1).optional(), bow: z.boolean().optional() })
  .optional();

/** The fields that Dynasty adds to a card. */
export type Fields = z.output<typeof fields>;

/** What an ability of a card in play costs. */
export type Cost = z.output<typeof cost>;

/** The words that Dynasty's card files may use. */
export const cardRules = defineCardRules({
  zones: {
    "dynasty deck": { openTo: "nobody" },
    "fate deck": { openTo: "nobody" },
    hand: { openTo: "owner" },
    // A card's `x` is the number of its province.
    provinces: { openTo: "everyone", faceUp: false },
    "discard pile": { openTo: "everyone" },
    "banish pile": { openTo: "everyone" },
    battlefield: { shared: true, inPlay: true },
  },
  graveyard: "discard pile",
  stats: ["cost", "force", "health", "honor", "gold", "strength"],
  // `attacking` and `defending` hold a province's number plus one.
  counters: ["wounds", "bowed", "attacking", "defending"],
  fields,
  kinds: {
    personality: (_, { type }) => type === "personality",
    holding: (_, { type }) => type === "holding",
    strategy: (_, { type }) => type === "strategy",
  },
  traits: {
    bowed: ({ stats }) => Boolean(stats.bowed),
    unbowed: ({ stats }) => !stats.bowed,
    wounded: ({ stats }) => Boolean(stats.wounds),
    attacking: ({ stats }) => Boolean(stats.attacking),
    defending: ({ stats }) => Boolean(stats.defending),
  },
  cost: {
    schema: cost,
    text: (price) =>
      [price?.bow && "bow this card", price?.gold && `pay ${price.gold} gold`]
        .filter(Boolean)
        .join(" and "),
  },
  effects: [bow, damage, discard, draw, gain, heal, lose, straighten, attack, dawn, defend],
  isDead: ({ stats: { health = 0, wounds = 0 } }, { type }) =>
    type === "personality" && wounds >= health,
});
