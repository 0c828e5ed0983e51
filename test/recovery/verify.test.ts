import { expect, test } from "vitest";
import { verify } from "../../loadtest/soak/verify.ts";
import { theHost } from "../../src/room/host.ts";
import { testServer } from "../support/server.ts";
import { StakedRoom } from "./games.ts";
import { twoAt } from "./table.ts";

const { url } = await testServer({ rooms: [StakedRoom] });

test("each of the soak's checks can fail", async () => {
  const { ann, bob, seats, id } = await twoAt(url, "staked");
  const move = { match: id, step: 3, seat: 0, type: "move", name: "add", args: { amount: 1 } };
  const resignation = { match: id, step: 4, seat: 1, type: "act", name: "resign", args: {} };
  const check = async (change) => {
    const purses = [await ann.get("/me"), await bob.get("/me")];
    const evidence = { acknowledged: [move, resignation], played: [id], purses };
    return verify(theHost().store, [StakedRoom.game], { ...evidence, ...change?.(purses) });
  };
  await seats[0].move("add", move.args);
  expect(await check()).toMatchObject({ lost: 1, unfinished: 1 });
  await seats[1].act("resign");
  const clean = { lost: 0, doubled: 0, unfinished: 0, difference: 0, problems: [] };
  expect(await check()).toMatchObject(clean);

  const adding =
    (...chips) =>
    (purses) => ({
      purses: purses.map((purse, at) => ({ ...purse, balance: purse.balance + chips[at] })),
    });
  for (const [change, found] of [
    [() => ({ acknowledged: [move, move, resignation] }), { lost: 1 }],
    [
      () => ({ acknowledged: [{ ...move, args: { amount: 2 } }, resignation] }),
      { lost: 1, doubled: 1 },
    ],
    [() => ({ acknowledged: [resignation] }), { doubled: 1 }],
    [() => ({ played: [id, "gone"] }), { unfinished: 1 }],
    [adding(1, -1), { difference: 2 }],
    [adding(1, 0), { difference: 2 }],
  ]) {
    expect(await check(change)).toMatchObject({ ...clean, ...found });
  }
});
