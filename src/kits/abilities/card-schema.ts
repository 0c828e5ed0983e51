import { z } from "zod";
import { BASIC_EFFECTS } from "./basic-effects.ts";
import {
  type Ability,
  type Bounds,
  type Filter,
  PERIODS,
  REFERENCES,
  type Selector,
} from "./card-data.ts";
import type { Effect, Names } from "./effect.ts";
import { LAYERS } from "./layers.ts";
import { readsFace } from "./reading.ts";
import type { CardRules } from "./rulebook.ts";
import { senseless } from "./sense.ts";

/** A game's effects with the kit's own, after checking that its rules agree with themselves. */
export function allEffects(rules: CardRules): Effect[] {
  const effects = [...new Set([...BASIC_EFFECTS, ...rules.effects])];
  const lists = {
    effect: effects.map(({ name }) => name),
    "stat or counter": [...rules.stats, ...(rules.counters ?? [])],
  };
  for (const [what, names] of Object.entries(lists)) {
    const twice = names.find((name, index) => names.indexOf(name) !== index);
    if (twice) throw new Error(`More than one ${what} is named "${twice}".`);
  }
  if (!rules.zones[rules.graveyard])
    throw new Error(`The graveyard "${rules.graveyard}" is not a zone.`);
  return effects;
}

/** A JSON Schema of a game's card files. Name it in a file's `$schema` for completion in editors. */
export function cardFileJsonSchema(rules: CardRules): Record<string, unknown> {
  return z.toJSONSchema(cardFileSchema(rules, z.string()), {
    io: "input",
    reused: "ref",
    target: "draft-7",
  });
}

/** The schema of a card file. `card` checks the names of cards that effects mention. */
export function cardFileSchema(rules: CardRules, card: z.ZodType<string>) {
  const effects = allEffects(rules);
  const names: Names = {
    zone: z.enum(Object.keys(rules.zones)),
    stat: z.enum(rules.stats),
    counter: z.enum(rules.counters ?? []),
    card,
  };
  const { filter, counted, selector, amount, condition } = expressions(rules, names);
  const targets = {
    card: z.union([z.enum(REFERENCES).exclude(["you", "opponent"]), selector]),
    player: z.enum(REFERENCES).exclude(["self", "cause"]).default("you"),
    either: z.union([z.enum(REFERENCES), selector]),
  };
  const writable = effects
    .filter(({ text }) => text)
    .map((kind) =>
      z.strictObject({
        ...kind.params?.(names).shape,
        do: z.literal(kind.name),
        to: targets[kind.on],
        ...(kind.amount && { amount }),
        times: amount.optional(),
        if: condition.optional(),
      }),
    );
  // The basic effects are always among them, so there is at least one.
  const list = z.array(z.discriminatedUnion("do", writable as [(typeof writable)[number]])).min(1);
  const subject = z.union([z.enum(["self", "you", "opponent"]), filter]);
  const events = effects.filter(({ happens }) => happens).map(({ name }) => name);
  const oncePer = z.enum(PERIODS).optional();
  const watch = { to: subject.default("self"), by: subject.optional(), oncePer };
  const typed = <Shape extends z.ZodRawShape>(type: string, shape: Shape) =>
    z.strictObject({ type: z.literal(type), if: condition.optional(), ...shape });
  const forms = z.discriminatedUnion("type", [
    typed("action", { ...(rules.cost && { cost: rules.cost.schema }), oncePer, effects: list }),
    typed("trigger", {
      when: z.enum(events),
      ...watch,
      priority: z.int().optional(),
      effects: list,
    }),
    typed("replacement", {
      when: z.enum(events.filter((name) => name !== "enter")),
      ...watch,
      amount: amount.optional(),
      effects: list.optional(),
    }).refine(
      (data) => data.amount === undefined || !data.effects,
      'expected "amount" or "effects", not both',
    ),
    typed("aura", { to: subject, stat: names.stat, layer: z.enum(LAYERS).default("add"), amount }),
    typed("extra", {
      when: z.enum(events).optional(),
      of: counted.default({}),
      times: z.int().min(1).max(100).default(1),
    }),
  ]);
  const ability = forms.superRefine((data, context) => {
    for (const fault of senseless(data as Ability, effects))
      context.addIssue({ code: "custom", ...fault });
  });
  // Extending keeps any refinements of the game's own fields.
  const data = (rules.fields ?? z.object({})).safeExtend({
    name: z.string().trim().min(1),
    stats: z.partialRecord(z.enum(rules.stats), z.int()).default({}),
    abilities: z.array(ability).default([]),
  });
  return z.strictObject({ $schema: z.string().optional(), cards: z.array(data.strict()) });
}

function expressions(rules: CardRules, { zone }: Names) {
  const number = z.enum([...rules.stats, ...(rules.counters ?? [])]);
  const limits = { atLeast: z.int().optional(), atMost: z.int().optional() };
  const bounded = ({ atLeast, atMost }: Bounds) =>
    (atLeast ?? atMost) !== undefined && (atLeast ?? -Infinity) <= (atMost ?? Infinity);
  const unbounded = 'expected "atLeast", "atMost", or both in that order of size';
  const filter = z.strictObject({
    side: z.enum(["friendly", "enemy"]).optional(),
    zone: zone.optional(),
    kind: z.enum(Object.keys(rules.kinds ?? {})).optional(),
    is: z.array(z.enum(Object.keys(rules.traits ?? {}))).optional(),
    with: z.partialRecord(number, z.strictObject(limits).refine(bounded, unbounded)).optional(),
    other: z.boolean().optional(),
  });
  const inSight = (data: object) => {
    const asked: Filter & Partial<Selector> = data;
    const kind = asked.zone === undefined ? undefined : rules.zones[asked.zone];
    const closed = kind && !kind.inPlay && kind.openTo !== "everyone";
    return !closed || !readsFace(asked) || asked.pick === "chosen";
  };
  const tells =
    'expected no "kind", "is" or "with" on a hidden zone unless a player chooses: the result would give its cards away';
  const counted = filter.refine(inSight, tells);
  const selector = filter
    .extend({
      pick: z.enum(["chosen", "random", "all"]),
      count: z.int().min(1).optional(),
      search: z.boolean().optional(),
    })
    .refine(inSight, tells)
    .refine(
      ({ pick, count }) => pick !== "all" || !count,
      'expected no "count" when all are picked',
    )
    .refine(
      ({ pick, search }) => pick === "chosen" || !search,
      'expected "search" only on a chosen target',
    );
  const amount: z.ZodType<unknown> = z.lazy(() =>
    z.union([
      z.int(),
      z.literal("event"),
      z.strictObject({ count: counted }),
      z.strictObject({ stat: number, of: z.enum(REFERENCES) }),
      z.strictObject({
        op: z.enum(["sum", "difference", "product", "min", "max"]),
        of: z.array(amount).min(2),
      }),
    ]),
  );
  const condition: z.ZodType<unknown> = z.lazy(() =>
    z.union([
      z.strictObject({ amount, ...limits }).refine(bounded, unbounded),
      z.strictObject({ all: z.array(condition).min(1) }),
      z.strictObject({ any: z.array(condition).min(1) }),
    ]),
  );
  return { filter, counted, selector, amount, condition };
}
