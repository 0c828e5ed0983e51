import { seededChance } from "facedown";
import { occupantOf, ofKind } from "facedown/kits/objects";
import { testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { bot } from "../../rooms/kitchen/bot.ts";
import { game } from "../../rooms/kitchen/rules.ts";
import { starsOf } from "../../schema/kitchen.ts";
import { at, find, put } from "./places.ts";

function shift(options = {}) {
  const table = testMatch(game, { players: 1, ...options });
  const [cook] = table.players;
  const the = (kind) => find(table.state, kind);
  const fresh = (food) => occupantOf(table.state, find(table.state, "crate", { food }).id);
  return { table, cook, the, fresh, now: ({ id }) => table.state.objects[id] };
}

test("the clock waits for the first grab, and then a burger is fried, plated and served", () => {
  const { table, cook, the, fresh, now } = shift();
  table.advance(600);
  expect(table.state).toMatchObject({ phase: "ready", step: 1 });
  const [patty, plate] = [fresh("patty"), the("plate")];
  put(cook, patty, plate);
  expect(now(plate).contents).toEqual([]);
  put(cook, patty, the("stove"));
  put(cook, fresh("bun"), plate);
  table.advance(5);
  expect(now(patty)).toMatchObject({ stage: "ready", next: "plate", hot: true });
  put(cook, patty, plate);
  expect(now(plate)).toMatchObject({ contents: ["bun", "patty"], next: "hatch" });
  put(cook, plate, the("hatch"));
  expect(cook.heard("served")).toEqual([{ type: "served", dish: "Burger", points: 29 }]);
  expect(ofKind(table.state, "plate").map(({ contents }) => contents)).toEqual([[], [], []]);
});

test("a patty burns if it is left, cools in the hand, and is then fit only for the bin", () => {
  const { table, cook, the, fresh, now } = shift();
  const patty = fresh("patty");
  put(cook, patty, the("stove"));
  table.advance(13);
  cook.command("grab", { id: patty.id });
  expect(now(patty)).toMatchObject({ stage: "burnt", next: "bin", hot: true });
  table.advance(3);
  expect(now(patty)).toMatchObject({ hot: false, holder: 0 });
  put(cook, patty, the("plate"));
  expect(the("plate").contents).toEqual([]);
  put(cook, patty, the("bin"));
  expect(now(patty)).toBeUndefined();
});

test("chopping that is cut short starts again, and the hatch takes no dish that nobody ordered", () => {
  const { table, cook, the, fresh, now } = shift();
  const [tomato, plate] = [fresh("tomato"), the("plate")];
  for (const seconds of [2, 2]) {
    put(cook, tomato, the("board"));
    table.advance(seconds);
  }
  expect(now(tomato).stage).toBe("raw");
  table.advance(0.5);
  put(cook, tomato, plate);
  put(cook, plate, the("hatch"));
  expect(now(plate)).toMatchObject({ contents: ["tomato"], station: "" });
  expect(table.state.score).toBe(0);
});

test("loose food is swept up, orders lapse, and an idle shift is lost with nothing held", () => {
  const { table, cook, fresh } = shift({ rules: { seconds: 60 } });
  for (let taken = 0; taken < 40; taken++) put(cook, fresh("bun"), at(2, 4.5));
  cook.command("grab", { id: fresh("bun").id });
  expect(ofKind(table.state, "ingredient")).toHaveLength(4 + 30 + 1);
  table.advance(60);
  expect(table.state).toMatchObject({ over: true, winners: [], score: 0 });
  expect(table.state.missed).toBeGreaterThanOrEqual(2);
  expect(Object.values(table.state.objects).filter(({ holder }) => holder >= 0)).toEqual([]);
});

test.each([
  { cooks: 1, secondsEach: 3, stars: 1 },
  { cooks: 1, secondsEach: 2, stars: 2 },
  { cooks: 1, secondsEach: 1, stars: 3 },
  { cooks: 4, secondsEach: 2, stars: 3 },
])(
  "$cooks bots that take $secondsEach s a carry earn $stars stars",
  ({ cooks, secondsEach, stars }) => {
    const { table } = shift({ players: cooks });
    const chance = seededChance(1);
    while (!table.state.over) {
      for (const cook of table.players) {
        const request = bot(cook, chance);
        if (request) cook.command(request.name, request.data);
      }
      table.advance(secondsEach / 2);
    }
    expect(starsOf(table.state), `${table.state.score} of ${table.state.goals}`).toBe(stars);
  },
);
