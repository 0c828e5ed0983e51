import { readFileSync } from "node:fs";
import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { theHost } from "../../src/room/host.ts";
import { received } from "../../src/testing/leaks/received.ts";
import { ask } from "../backend/studio.ts";
import { fleaMarket } from "../engine/flea-market.ts";
import { guests } from "../room/auction.ts";
import { serverFor } from "../room/wire.ts";

/** For each field of a poll's answer: how it follows from what the leak check compares. */
const COMPARED = {
  step: ({ view }) => view.step,
  state: ({ view }) => ({
    ...view,
    seats: view.seats.map((it) => ({ ...it, connected: expect.any(Boolean) })),
  }),
  events: ({ events }) => events,
  waiting: ({ waiting }) => waiting,
  deadlines: ({ deadlines }) => deadlines.map(() => expect.any(Number)),
  turn: ({ turn, offers }) => turn && { ...turn, offers, deadline: expect.any(Number) },
  actions: ({ actions }) => actions,
  chosen: ({ chosen }) => chosen ?? undefined,
  channels: ({ channels }) => channels.speak,
};
/** The rules have no say in these: they repeat what users have asked for, or only a socket gets them. */
const NOT_FROM_RULES = ["seat", "plan", "pause", "host", "terms", "now", "token", "receipt"];

const unchecked = (fields) =>
  fields.filter((it) => !(it in COMPARED || NOT_FROM_RULES.includes(it)));

function declaredFields(file, name) {
  const [, body] = new RegExp(`interface ${name}\\b.*?\\n(.*?)^}`, "ms").exec(
    readFileSync(file, "utf8"),
  );
  return [...body.matchAll(/^ {2}(\w+)\??:/gm)].map(([, field]) => field);
}

test("the type of a poll's answer has no field that the leak check does not compare", () => {
  const fields = ["Update", "PolledTurn"].flatMap((name) =>
    declaredFields("src/protocol/messages.ts", name),
  );
  expect(fields).toEqual(expect.arrayContaining(Object.keys(COMPARED)));
  expect(unchecked(fields)).toEqual([]);
  expect(declaredFields("src/engine/match.ts", "Turn").sort()).toEqual([
    "deadline",
    "id",
    "offers",
    "optional",
  ]);
});

test("a real poll has what the leak check compares and no more, and returns when that says", async () => {
  const { url } = await serverFor({ rooms: [gameRoom(fleaMarket)] });
  const users = await guests(url, "Ann", "Bo");
  const { id } = (
    await ask(url, users[0].token, "POST /games/flea-market", { seats: 2, turnSeconds: 60 })
  ).body;
  const call = (seat, at, body) =>
    ask(url, users[seat].token, at.replace(" ", ` /games/flea-market/${id}`), body);
  await call(1, "POST /join");
  const runner = theHost().runtime.runners.get(id);
  const returns = [];
  for (const [name, args] of [["drop", { at: 0 }], ["cry", { words: "Hats" }], ["resign"]]) {
    const turn = runner.match.turn(0).id;
    await call(0, name === "resign" ? "POST /act" : "POST /move", { turn, id: 1, name, args });
    const { match, step } = runner.current;
    for (const seat of [0, 1]) {
      const user = { id: match.position.holders[seat].user, name: "", kind: "person" };
      const poll = { id: "poll", user, after: match.state.step - 1, waitMs: 0 };
      const { body } = await call(seat, `GET /turn?after=${poll.after}`);
      const compared = JSON.parse(received(match, step, seat));
      expect(unchecked(Object.keys(body))).toEqual([]);
      for (const [field, from] of Object.entries(COMPARED))
        expect(body[field], field).toEqual(from(compared));
      expect((await runner.polls.answer(poll)).ready).toBe(compared.pollReturns);
      returns.push(compared.pollReturns);
    }
  }
  expect(returns).toEqual([true, false, true, true, true, true]);
});
