import { join } from "node:path";
import { one } from "facedown";
import { gameRoom, serve } from "facedown/server";
import { expect, test } from "vitest";
import { adding } from "../recovery/adding.ts";
import { twoAt } from "../recovery/table.ts";
import { folderWith } from "../support/command.ts";
import { guest } from "../support/guest.ts";
import { closeServer } from "../support/server.ts";
import { everyRow } from "./rows.ts";
import { ask } from "./studio.ts";

/** Gives a way to run one release after another on the same database. */
function releases() {
  const settings = { port: 0, host: "127.0.0.1", logLevel: "silent" };
  const databaseUrl = `sqlite:${join(folderWith(), "test.db")}`;
  return async (game, work) => {
    const server = await serve({ ...settings, databaseUrl, rooms: [gameRoom(game)] });
    return work(server.url).finally(() => closeServer(server));
  };
}

const played = (moves) => async (url) => {
  const table = await twoAt(url, "adding");
  await table.add(moves);
  await table.unload();
  return table;
};

const copiesAll = ({ state, seat }) => {
  const { name } = state.seats[seat];
  state.hidden = { ...state.hidden, [name]: [name, `${name}'s Annual move`] };
};
const copiesLast = ({ state, seat }) => {
  state.hidden = { last: state.seats[seat].name };
};
const NAME = /\bAnn\b/;

test.each([
  ["copy no name", () => {}],
  ["keep a copy of the name", copiesAll],
  ["had a copy of the name earlier", copiesLast],
])("someone erased from a held match whose rules %s forfeits when it goes on", async (_, onAdd) => {
  const running = releases();
  const sound = adding("adding", { onAdd });
  const changed = adding("adding", { onAdd: (it) => [onAdd(it), it.state.count++] });

  const { ann, bob, id } = await running(sound, played(4));
  await running(changed, async (url) => {
    await expect((await guest(url, "", bob.token)).joinById(id)).rejects.toMatchObject({
      code: 527,
    });
    expect((await ask(url, ann.token, "DELETE /me")).status).toBe(204);
    expect(await everyRow()).not.toMatch(NAME);
    expect((await ask(url, bob.token, `GET /games/adding/${id}/turn`)).body.code).toBe(
      "match-held",
    );
    expect((await ask(url, bob.token, `GET /games/adding/${id}`)).body).toMatchObject({
      held: true,
      seats: [{ name: "Former player" }, { name: "Bob" }],
    });
  });
  await running(sound, async (url) => {
    const { body } = await ask(url, bob.token, `GET /games/adding/${id}/turn?wait=5`);
    expect(body.state).toMatchObject({ count: 4, ending: "forfeited", winners: [1] });
  });
});

test("a name is erased from a migrated match's start, but the game's own words stay", async () => {
  const running = releases();
  const setup = ({ state }) => Object.assign(state.hidden, { card: "Ann of Cleves" });
  const { ann, bob, id } = await running(adding("adding", { setup, onAdd: copiesAll }), played(2));
  const next = adding("adding", { setup, onAdd: copiesAll, version: 2, migrate() {} });
  await running(next, async (url) => {
    const turn = async () => (await ask(url, bob.token, `GET /games/adding/${id}/turn`)).body;
    await turn();
    await ask(url, ann.token, "DELETE /me");
    expect(new Set((await everyRow()).match(/\bAnn\b.{10}/g))).toEqual(new Set(["Ann of Cleves"]));
    expect((await turn()).state).toMatchObject({ count: 2, winners: [1] });
  });
});

test("a name is erased from the moves that chose its player", async () => {
  const play = {
    offers: ({ state }) => ({ add: { to: one(state.seats.map(({ name }) => name)) } }),
    moves: { add: ({ end }, { to }) => end({ winners: [1], reason: `${to} was chosen` }) },
  };
  await releases()(adding("adding", { phases: { play } }), async (url) => {
    const { ann, bob, path, seats } = await twoAt(url, "adding");
    await seats[0].move("add", { to: "Ann" });
    await ask(url, ann.token, "DELETE /me");
    expect(await everyRow()).not.toMatch(NAME);
    expect((await bob.get(`${path}/replay`)).state.ending).toBe("Former player was chosen");
  });
});
