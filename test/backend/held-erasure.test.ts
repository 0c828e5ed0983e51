import { join } from "node:path";
import { gameRoom, serve } from "facedown/server";
import { expect, test } from "vitest";
import { adding } from "../recovery/adding.ts";
import { twoAt } from "../recovery/table.ts";
import { folderWith } from "../support/command.ts";
import { guest } from "../support/guest.ts";
import { closeServer } from "../support/server.ts";
import { ask } from "./studio.ts";

test("someone who is erased while their match is held forfeits when it goes on", async () => {
  const settings = { port: 0, host: "127.0.0.1", logLevel: "silent" };
  const databaseUrl = `sqlite:${join(folderWith(), "test.db")}`;
  async function running(game, work) {
    const server = await serve({ ...settings, databaseUrl, rooms: [gameRoom(game)] });
    return work(server.url).finally(() => closeServer(server));
  }
  const sound = adding("adding");
  const changed = adding("adding", { onAdd: ({ state }) => state.count++ });

  const { ann, bob, id } = await running(sound, async (url) => {
    const table = await twoAt(url, "adding");
    await table.add(3);
    await table.unload();
    return table;
  });
  await running(changed, async (url) => {
    await expect((await guest(url, "", bob.token)).joinById(id)).rejects.toMatchObject({
      code: 527,
    });
    expect((await ask(url, ann.token, "DELETE /me")).status).toBe(204);
    expect((await ask(url, bob.token, `GET /games/adding/${id}`)).body).toMatchObject({
      held: true,
      seats: [{ name: "Former player" }, { name: "Bob" }],
    });
  });
  await running(sound, async (url) => {
    const { body } = await ask(url, bob.token, `GET /games/adding/${id}/turn?wait=5`);
    expect(body.state).toMatchObject({ count: 3, ending: "forfeited", winners: [1] });
  });
});
