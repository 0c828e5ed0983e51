import { type EventOf, findOffer, valuesOf } from "facedown";
import { type Cause, Client, type ParamsOf } from "facedown/client";
import type { Problem } from "facedown/react";
import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { game, ticTacToe } from "../../examples/tic-tac-toe.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({
  rooms: [gameRoom(game)],
  authenticate: (token: string) => (token === "fresh" ? { id: "ada", name: "Ada" } : undefined),
});

test("the manual's client plays a match to its end, and can fetch its events", async () => {
  const client = new Client(url);
  await client.signIn("Ada");
  const session = await client.create(ticTacToe, { bots: 1, pace: 0 });

  async function play() {
    const [cell] = valuesOf(findOffer(session.turn?.offers, "mark")?.args.cell);
    if (cell !== undefined) await session.move("mark", { cell });
  }
  session.on("update", play);
  await play();
  await expect.poll(() => session.state.ending).toBe("finished");

  const log: EventOf<typeof ticTacToe>[] = [];
  const stop = session.onEvents(({ events }) => log.push(...events), 0);
  await expect.poll(() => log.at(-1)?.type).toBe("gameOver");
  expect(log[0]?.type).toBe("sat");
  stop();
  session.close();
});

test("the manual's client gets its token from an account", async () => {
  const account = { freshToken: async () => "fresh" };
  const client = new Client(url, undefined, { refreshToken: () => account.freshToken() });
  expect(await client.get("/me")).toMatchObject({ id: "user:ada" });
});

const FRENCH: { [C in Cause]?: (params: ParamsOf<C>) => string } = {
  "match-full": () => "La table est complète.",
  "no-match": ({ id }) => `La partie ${id} n’existe pas.`,
};

function inFrench({ cause, code, params, message }: Problem): string {
  const say = FRENCH[(cause ?? code) as Cause];
  return say ? say(params as never) : message;
}

test("the manual's translation words a failed join", async () => {
  const said = await new Client(url).join(ticTacToe, "x").catch(inFrench);
  expect(said).toBe("La partie x n’existe pas.");
});
