import {
  addEffect,
  byPriority,
  catalogue,
  fireEffects,
  hasEffect,
  PERMANENT,
  spendEffect,
  tickEffects,
} from "facedown/kits/effects";
import { describe, expect, test } from "vitest";

const entry = (id, more = {}) => ({ id, name: id, text: id, ...more });
const logs = (id, trigger, duration, more = {}) =>
  entry(id, { trigger, duration, fire: (log) => log.push(id), ...more });

const burn = logs("burn", "dawn", 2);
const rest = logs("rest", "dusk", 1);
const aura = logs("aura", "dawn", PERMANENT, { stacks: false });
const ward = entry("ward", { duration: 2 });
const cure = logs("cure", "dawn", 1, { fire: (_, hero) => spendEffect(hero, "burn") });
const spark = logs("spark", "dawn", 1, { fire: (_, hero) => addEffect(hero, burn) });
const effects = catalogue([burn, rest, aura, ward, cure, spark]);

/** Plays a list of steps: `+id` adds an effect, `tick` ticks, and anything else is a trigger. */
function play(steps) {
  const hero = { effects: [] };
  const log = [];
  for (const step of steps.split(" ")) {
    if (step.startsWith("+")) addEffect(hero, effects.get(step.slice(1)));
    else if (step === "tick") log.push(...tickEffects(effects, hero).map((id) => `-${id}`), "|");
    else fireEffects(effects, hero, step, log, hero);
  }
  return log.join(" ");
}

describe("effects", () => {
  test.each([
    ["fire only on their own trigger", "+burn +rest dusk", "rest"],
    ["fire oldest first", "+aura +burn dawn", "aura burn"],
    ["fire n times", "+burn dawn tick dawn tick dawn", "burn | burn -burn |"],
    ["fire n times if added late", "dawn +burn tick dawn tick dawn tick", "| burn | burn -burn |"],
    ["fire n times if the trigger repeats", "+burn dawn dawn dawn tick", "burn burn -burn |"],
    ["with no trigger tick every time", "+ward tick tick", "| -ward |"],
    ["that are permanent stay", "+aura dawn tick dawn dawn tick", "aura | aura aura |"],
    [
      "stack, each with its duration",
      "+burn dawn tick +burn dawn tick",
      "burn | burn burn -burn |",
    ],
    ["that do not stack fire once", "+aura +aura dawn", "aura"],
    ["ended by an earlier one do not fire", "+cure +burn dawn", ""],
    ["added by another wait for the next time", "+spark dawn tick dawn", "-spark | burn"],
  ])("%s", (_, steps, log) => expect(play(steps)).toBe(log));

  test("are spent one at a time", () => {
    const hero = { effects: [] };
    expect([ward, ward, aura, aura].map((it) => addEffect(hero, it))).toEqual([
      true,
      true,
      true,
      false,
    ]);
    expect([1, 2, 3].map(() => spendEffect(hero, "ward"))).toEqual([true, true, false]);
    expect([hasEffect(hero, "ward"), hasEffect(hero, "aura")]).toEqual([false, true]);
  });

  test.each([0, -2, 1.5, Number.NaN])("cannot last for %d", (duration) => {
    expect(() => addEffect({ effects: [] }, { ...ward, duration })).toThrow(/"ward" needs/);
  });
});

test("items resolve by priority, and otherwise in the order given", () => {
  const items = [
    entry("b"),
    entry("late", { priority: 51 }),
    entry("a"),
    entry("soon", { priority: 49 }),
  ];
  const ordered = byPriority(items.map((item) => ({ item })));
  expect(ordered.map(({ item }) => item.id)).toEqual(["soon", "b", "a", "late"]);
});

describe("a catalogue", () => {
  test("lists each entry once, by id", () => {
    expect(catalogue([ward, burn, ward]).all).toEqual([burn, ward]);
  });

  test("names an id that it lacks", () => {
    expect(effects.find("constructor")).toBeUndefined();
    expect(() => catalogue([burn, ward]).get("brun")).toThrow('"brun" is not one of: burn, ward');
  });

  test("refuses two entries with one id", () => {
    expect(() => catalogue([burn, entry("burn")])).toThrow('Two entries have the id "burn"');
  });
});
