import { afterAll, expect, test } from "vitest";
import { ADMIN_TOKEN, ask, startStudio, WEBHOOK_SECRET } from "../backend/studio.ts";
import { guest } from "../support/guest.ts";
import { needing } from "../support/services.ts";
import { competeAcross } from "./competition.ts";
import { twoProcesses } from "./pair.ts";

const studio = await startStudio();
afterAll(studio.close);
const delivered = [];
studio.app.post("/webhook", (request, response) => {
  delivered.push(request.get("webhook-id"));
  response.sendStatus(204);
});

needing(
  "postgres",
  "redis",
  "nginx",
)("across two processes", () => {
  const WEBHOOK_URL = `${studio.url}/webhook`;
  const pair = twoProcesses(() => ({ ...studio.env, ADMIN_TOKEN, WEBHOOK_SECRET, WEBHOOK_URL }));
  const at = (place) => pair.processes[place].url;

  test("a key gives one table to calls in the same instant", async () => {
    const keys = ["a", "b", "c", "d"];
    const calls = keys.flatMap((key) =>
      [0, 1].map(async (place) => (await guest(at(place), "P")).joinOrCreate("adding", { key })),
    );
    const ids = (await Promise.all(calls)).map(({ room }) => room.roomId);
    expect(ids).toEqual([...new Set(ids)].flatMap((id) => [id, id]));
  });

  test("a backend's match is played by socket and by poll, told once, and its users are moderated", async () => {
    const order = { game: "adding", players: ["user:ann", "user:bo"], key: "one" };
    const made = await Promise.all(
      [0, 1].map((place) => ask(at(place), ADMIN_TOKEN, "POST /admin/matches", order)),
    );
    const { id } = made[0].body;
    expect(made[1].body).toEqual({ id });
    const [ann, bo] = [await studio.token("ann", { name: "Annabel" }), await studio.token("bo")];
    const socket = await (await guest(at(0), "", ann)).joinById(id);
    const call = (route, body) => ask(at(1), bo, route.replace(" ", ` /games/adding/${id}`), body);
    const admin = (route) => ask(at(1), ADMIN_TOKEN, route.replace(" ", " /admin/users/user:ann"));
    expect((await call("POST /join")).body).toEqual({ id, seat: 1 });
    const polling = call("GET /turn?wait=50&after=0");
    await (await socket.until(({ update }) => update.turn)).move("add", { amount: 2 });
    const { turn, events } = (await polling).body;
    expect([
      events.length,
      (await call("POST /move", { turn: turn.id, name: "add", args: { amount: 3 } })).body,
    ]).toEqual([2, { step: 4 }]);

    await admin("POST /mute");
    expect(await socket.request("chat", "Hi")).toMatchObject({ cause: "muted" });
    await admin("POST /ban");
    await socket.until(({ closed }) => closed?.code === 4103);
    expect((await ask(at(1), ADMIN_TOKEN, "GET /admin/users?search=anna")).body).toMatchObject([
      { id: "user:ann" },
    ]);
    const last = call("GET /turn?wait=50");
    expect((await admin("DELETE ")).status).toBe(200);
    expect((await last).body.state).toMatchObject({ over: true, winners: [1] });
    expect((await call("GET /turn")).body.state.seats[0].name).toBe("Former player");
    const told = () =>
      delivered.filter((each) => each.includes(id) && !each.includes("opened")).sort();
    await expect.poll(told).toEqual([`msg_${id}_ended`, `msg_${id}_started`]);
  });

  test("the rated queue and a tournament count each result once", () =>
    competeAcross(pair, studio));
});
