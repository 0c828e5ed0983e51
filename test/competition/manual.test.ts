import { Client } from "facedown/client";
import { gameRoom, type ServeOptions } from "facedown/server";
import { expect, test } from "vitest";
import { game } from "../../examples/tic-tac-toe.ts";
import { testServer } from "../support/server.ts";

const duel = { ...game, spec: { ...game.spec, id: "duel" } };
const options: ServeOptions = {
  rooms: [gameRoom(game), gameRoom(duel)],
  rated: { "tic-tac-toe": { turnSeconds: 30, pace: 0 } },
};
const { url, admin } = await testServer(options);

test("the manual's rated queue has its terms, and pairs two clients", async () => {
  const [client, rival] = [new Client(url), new Client(url)];
  await Promise.all([client.signIn("Ann"), rival.signIn("Bob")]);
  const games = await client.get<{ rated: object }[]>("/games");
  expect(games[0]?.rated).toMatchObject({ turnSeconds: 30, pace: 0 });

  const joining = client.joinOrCreate("duel", { rated: true });
  const [ann, bob] = await Promise.all([joining, rival.joinOrCreate("duel", { rated: true })]);
  expect([ann.id, ann.terms.rated]).toEqual([bob.id, true]);
  for (const session of [ann, bob]) session.close();
});

test("the manual's tournament is opened", async () => {
  const { id } = await admin.createTournament({
    game: "tic-tac-toe",
    name: "Friday Cup",
    format: "swiss",
    maxPlayers: 4,
    fee: 100,
    prizes: [75, 25],
  });
  expect(await new Client(url).get(`/tournaments/${id}`)).toMatchObject({ name: "Friday Cup" });
});
