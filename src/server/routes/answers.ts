// What the routes answer, for OpenAPI. The compiler holds each to the type that the server sends.

import { z } from "zod";
import type { User } from "../../engine/input.ts";
import type { Offer } from "../../engine/offers.ts";
import type { LedgerEntry } from "../../protocol/ledger.ts";
import type { ChatLine, PolledTurn } from "../../protocol/messages.ts";
import type { GameInfo, OwnMatch, ReplayStep, Summary } from "../../protocol/routes.ts";
import { argsSchema, planSchema } from "../../runner/plans.ts";

const seat = z.int().nullable().describe("The caller's seat, or null");
const time = z.int().describe("In epoch milliseconds");
const anyObject = z.record(z.string(), z.unknown());
const range = { min: z.int(), max: z.int() };
const values = z.array(z.union([z.number(), z.string(), z.boolean()]));
const kind = z.enum(["person", "agent", "bot"]);
const events = z.array(z.looseObject({ type: z.string() }).meta({ id: "Event" }));

const choice = z.discriminatedUnion("kind", [
  z
    .object({ kind: z.literal("one"), of: values })
    .meta({ id: "OneChoice", description: "Send one of the values" }),
  z.object({ kind: z.literal("some"), of: values, ...range }).meta({
    id: "SomeChoice",
    description: "Send a list of `min` to `max` different values, in the order that you mean",
  }),
  z
    .object({ kind: z.literal("int"), ...range })
    .meta({ id: "IntChoice", description: "Send a whole number" }),
  z
    .object({ kind: z.literal("text"), ...range })
    .meta({ id: "TextChoice", description: "Send one line of so many characters" }),
  z.object({ kind: z.literal("counts"), of: z.record(z.string(), z.int()), ...range }).meta({
    id: "CountsChoice",
    description: "Send so many of each, up to those in `of`, and `min` to `max` in all",
  }),
]);
const offer = z
  .object({ name: z.string(), args: z.record(z.string(), choice.meta({ id: "Choice" })) })
  .meta({
    id: "Offer",
    description:
      "Every way to fill it in is legal, and nothing else is. Several offers may have one name, and a move has to fit one of them",
  }) satisfies z.ZodType<Offer>;

export const error = z
  .object({
    error: z.string().describe("A sentence in English"),
    code: z
      .string()
      .describe(
        "For a request that a socket could also send, the refusal's code. Otherwise, its cause",
      ),
    cause: z.string().optional().describe("Present if the code has several causes"),
    params: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  })
  .meta({ id: "Error" });

export const user = z
  .object({ id: z.string(), name: z.string(), kind: kind.exclude(["bot"]) })
  .meta({ id: "User" }) satisfies z.ZodType<User>;
export const signedIn = z.object({ user, token: z.string() }).meta({ id: "SignedIn" });
export const chips = { balance: z.int(), atTables: z.int() };
export const me = z.object({ ...user.shape, ...chips });

export const terms = z.object({
  rules: anyObject.describe("The rule options, which `GET /games` describes"),
  seats: z.int(),
  bots: z.int().describe("How many of the seats bots fill"),
  turnSeconds: z.number().describe("The time for each turn, or 0 for no clock"),
  bankSeconds: z.number().describe("Extra time that each seat can spend over the match"),
  idleSeconds: z.number().describe("How long until a match in which nobody acts is abandoned"),
  pace: z.number().describe("Scales pauses and bots' delays. 0 removes them"),
  start: z.literal("host").optional().describe("Play starts when the match's maker says so"),
  rated: z.literal(true).optional().describe("The result counts for ratings"),
});

const summaryFields = {
  id: z.string(),
  game: z.string(),
  status: z
    .enum(["waiting", "playing", "over", "void"])
    .describe("It is void if the operator closed it and its chips were given back"),
  held: z.literal(true).optional().describe("Present while the server's rules cannot replay it"),
  paused: z.literal(true).optional().describe("Present while its clocks are stopped"),
  private: z.boolean(),
  createdAt: time,
  terms,
  spectatorDelay: z.number(),
  tournament: z.string().optional(),
  step: z.int(),
  round: z.int(),
  seats: z.array(
    z.object({ name: z.string(), status: z.enum(["empty", "waiting", "playing", "away"]), kind }),
  ),
  free: z.int().describe("How many users could still sit down"),
  waiting: z.array(z.int()),
  result: z
    .object({
      winners: z.array(z.int()),
      scores: z.array(z.number()).optional(),
      reason: z.string().optional(),
    })
    .nullable(),
};
export const summary = z.object(summaryFields).meta({ id: "Summary" }) satisfies z.ZodType<Summary>;
export const ownMatch = z
  .object({
    ...summaryFields,
    seat,
    yourTurn: z.boolean(),
    optional: z.literal(true).optional().describe("That turn is an answer, which may be left"),
    deadline: time.nullable(),
  })
  .meta({ id: "OwnMatch" }) satisfies z.ZodType<OwnMatch>;

export const game = z
  .object({
    id: z.string(),
    name: z.string(),
    description: z.string().describe("The rules in words, and how to read the state"),
    meanings: z.record(z.string(), z.string()).describe("What each move and action means"),
    events: z.array(z.string()).describe("The names of the game's own events"),
    seats: z.object(range),
    defaultSeats: z.int(),
    turnBased: z.boolean(),
    joining: z.enum(["before-start", "between-rounds", "any-time"]),
    rules: anyObject.describe("The rule options, as a JSON Schema"),
    levels: z.array(z.string()).describe("The bots that a match can ask for as its `level`"),
    exports: z.array(z.string()),
    usesBank: z.boolean(),
    rated: terms.nullable().describe("The terms of the rated queue's matches, if the game has one"),
    classes: z
      .array(z.object({ name: z.string(), fields: z.array(z.looseObject({ name: z.string() })) }))
      .describe("The classes of the state, the root first, and which fields may be hidden"),
  })
  .meta({ id: "Game" }) satisfies z.ZodType<GameInfo>;

export const replayStep = z.object({
  step: z.int(),
  first: z
    .int()
    .optional()
    .describe(
      "In a migrated match, the step at which the replay starts. Asking for an earlier step gives this one",
    ),
  steps: z.int().describe("How many steps the match has"),
  state: anyObject,
  events,
  seat,
  at: time,
}) satisfies z.ZodType<ReplayStep>;
export const stepEvents = z.object({ step: z.int(), events });

export const place = z
  .object({
    id: z.string(),
    seat,
    token: z.string().optional().describe("For a caller with no token: the new guest's"),
  })
  .meta({ id: "Place" });
export const done = z.object({ step: z.int() });

export const turn = z
  .object({
    step: z.int(),
    seat,
    state: anyObject.describe("The game's state, less what the caller may not see"),
    events,
    waiting: z.array(z.int()).describe("The seats that owe a move, or may answer one"),
    deadlines: z.array(time.nullable()).optional().describe("Of each of `waiting`"),
    turn: z
      .object({
        id: z.int(),
        offers: z.array(offer),
        deadline: time.nullable(),
        optional: z.literal(true).optional().describe("An answer out of turn, which may be left"),
      })
      .nullable()
      .describe("The caller's open decision, which `move` answers"),
    actions: z.array(offer).describe("What `act` takes now, also out of turn"),
    chosen: z.object({ name: z.string(), args: argsSchema }).optional(),
    plan: planSchema.optional(),
    pause: z.object({ wanted: z.array(z.int()), until: time.nullable() }).optional(),
    host: z.object({ seat: z.int().nullable(), code: z.string().optional() }).optional(),
    channels: z.array(z.string()).optional(),
  })
  .meta({ id: "Turn" }) satisfies z.ZodType<PolledTurn>;

export const chatLine = z
  .object({
    id: z.string(),
    seat: z.int().nullable(),
    name: z.string(),
    text: z.string(),
    channel: z.string(),
    at: time,
    step: z.int(),
    earlier: z.literal(true).optional(),
  })
  .meta({ id: "ChatLine" }) satisfies z.ZodType<ChatLine>;

export const ledgerEntry = z
  .object({
    owner: z.string(),
    number: z.int(),
    key: z.string(),
    kind: z.enum(["grant", "adjustment", "buy-in", "result", "cash-out", "refund"]),
    match: z.string(),
    seat: z.int(),
    from: z.enum(["house", "wallet", "seat", "pot"]),
    to: z.enum(["house", "wallet", "seat", "pot"]),
    amount: z.int(),
    balance: z.int(),
    held: z.int(),
    at: time,
    previous: z.string(),
    hash: z.string(),
  })
  .meta({ id: "LedgerEntry" }) satisfies z.ZodType<LedgerEntry>;

/** An answer whose fields the manual describes, and a generated client need not know. */
export const unlisted = anyObject;
