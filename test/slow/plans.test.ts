import { expect, test } from "vitest";
import { updateFor } from "../../src/runner/views.ts";
import { fleaMarket } from "../engine/flea-market.ts";
import { tiny } from "../engine/tiny.ts";
import { testProcess, userNamed } from "../runner/process.ts";

/** After a bet the other seat cannot check. `total` counts the checks. */
const betting = tiny(
  {
    phases: {
      play: {
        offers: ({ state }) => ({
          check: state.notes.length === 0,
          bet: true,
          fold: true,
          shove: true,
          warn: state.total === 3,
        }),
        moves: {
          check({ state, endTurn }) {
            state.total++;
            endTurn();
          },
          bet({ state, endTurn }) {
            state.notes.push("bet");
            endTurn();
          },
          fold: ({ end, seat }) => end({ winners: [1 - seat] }),
          shove({ endRound, endTurn, goto }) {
            endRound();
            endTurn();
            goto("play");
          },
          warn() {},
        },
      },
    },
  },
  { moves: { check: {}, bet: {}, fold: {}, shove: {}, warn: {} } },
);

async function begun(game = betting, options = {}) {
  const process = await testProcess(game);
  const table = await process.twoPlaying({ seats: 2, ...options });
  const runner = () => process.runtime.runners.get(table.id);
  const send = (user, type, body) =>
    process.runtime.call(table.id, { type, user: userNamed(user), body });
  return {
    ...process,
    ...table,
    runner,
    send,
    plan: (names, repeat) =>
      send("bob", "plan", { moves: names.map((name) => ({ name })), repeat }),
    move: (name, args) => send("ann", "move", { turn: runner().match.turn(0).id, name, args }),
  };
}

test.each([
  ["check", null],
  ["bet", { winners: [0], reason: "finished" }],
])('"check or fold" answers a %s, after a wait like a person\'s', async (name, result) => {
  const { runner, plan, move, clock, steps } = await begun();
  expect(await plan(["check", "fold"])).toEqual({});
  await move(name);
  await clock.advance(999);
  expect(steps).toEqual([3]);
  await clock.advance(3001);
  expect([steps, runner().match.result, runner().plans.all]).toEqual([[3, 4], result, []]);
});

test("a plan is no step, and only its seat is told of it", async () => {
  const { runner, plan, steps } = await begun();
  const updates = () => [0, 1, null].map((seat) => updateFor(runner().current, seat, runner()));
  const [first, second, spectator] = updates();
  await plan(["check"]);
  expect([steps, updates()]).toEqual([
    [],
    [first, { ...second, plan: { moves: [{ name: "check", args: {} }] } }, spectator],
  ]);
});

test.each([
  ["it is not legal", "bet"],
  ["the round ends", "shove"],
])("a plan is dropped when %s", async (_, name) => {
  const { runner, plan, move, clock, store, id } = await begun();
  await plan(["check"]);
  await move(name);
  await clock.advance(5000);
  expect([runner().match.waiting, (await store.match(id)).plans]).toEqual([[1], null]);
});

test("a plan that repeats goes on until its seat is offered something else", async () => {
  const { runner, plan, move, clock } = await begun(betting, { pace: 0 });
  await plan(["check"], true);
  for (let turn = 0; turn < 2; turn++) await move("check").then(() => clock.advance(250));
  expect([runner().match.state.total, runner().match.waiting, runner().plans.all]).toEqual([
    3,
    [1],
    [],
  ]);
});

test("a plan outlives its runner, and is carried out with nobody there", async () => {
  const { runner, plan, move, clock, inputsOf, id } = await begun(betting, { turnSeconds: 86_400 });
  await plan(["check"]);
  await move("check");
  await runner().close("shutdown");
  await clock.advance(10_000);
  expect(await inputsOf(id)).toEqual(["sit", "sit", "move", "move"]);
});

test("after a write with no answer, the plans that stand are those in the store", async () => {
  const { runner, plan, move, clock, delayNextWrite } = await begun();
  async function unanswered(cause) {
    const land = delayNextWrite();
    await cause();
    await expect.poll(() => runner().state).toBe("recovering");
    await land();
    await clock.advance(1000);
    await expect.poll(() => runner().state).toBe("live");
    return [runner().match.state.total, runner().plans.of(1)?.repeat];
  }
  expect(await unanswered(() => plan(["check"], true))).toEqual([0, true]);
  await move("check");
  const untilItMoves = () => clock.advance(runner().scheduler.nextTime() - runner().now());
  expect(await unanswered(untilItMoves)).toEqual([2, true]);
});

test("a plan that names a card is dropped when the hand is reordered", async () => {
  const { runner, send } = await begun(fleaMarket);
  await send("bob", "plan", { moves: [{ name: "drop", args: { at: 0 } }] });
  const pinch = (from) => send("ann", "act", { id: from, name: "pinch", args: { from } });
  expect([
    await pinch(0).then(() => runner().plans.all.length),
    await pinch(1).then(() => runner().plans.all.length),
  ]).toEqual([1, 0]);
});

test.each([
  ["bob", { moves: [{ name: "dance" }] }, "unknown-move"],
  ["bob", { moves: Array(9).fill({ name: "check" }) }, "bad-args"],
  ["bob", "check", "bad-args"],
  ["ann", { moves: [{ name: "warn" }] }, "stale-turn"],
  ["cy", { moves: [] }, "not-seated"],
])("%s's plan %j is refused", async (user, body, code) => {
  expect(await (await begun()).send(user, "plan", body)).toMatchObject({ code });
});

test("a long wait is not put off by the match being unloaded meanwhile", async () => {
  const patient = { ...betting, definition: { ...betting.definition, planSeconds: [100, 110] } };
  const { plan, move, leave, clock, inputsOf, id } = await begun(patient);
  await plan(["check"]);
  await move("check");
  leave();
  await clock.advance(99_000);
  const before = await inputsOf(id);
  await clock.advance(13_000);
  expect([before.length, (await inputsOf(id)).length]).toEqual([3, 4]);
});

test("another player's steps do not put a planned move off", async () => {
  const { runner, plan, move, send, clock } = await begun(betting, { turnSeconds: 60 });
  await plan(["check"]);
  await move("check");
  for (let id = 0; id < 9; id++) {
    await send("ann", "act", { id, name: id % 2 ? "resume" : "pause" });
    await clock.advance(500);
  }
  expect(runner().match.state.total).toBe(2);
});

test("a planned answer is dropped if the offer is replaced, and answers an open question once", async () => {
  const { runner, plan, move, clock, steps } = await begun(fleaMarket);
  await move("cry", { words: "A cup" });
  await plan(["accept"]);
  await move("cry", { words: "A thimble" });
  await clock.advance(5000);
  expect(runner().match.state.onOffer).toBe("A thimble");
  await plan(["decline"], true);
  await clock.advance(15_000);
  expect(steps).toEqual([3, 4, 5]);
});
