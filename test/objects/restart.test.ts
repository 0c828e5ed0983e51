import { join } from "node:path";
import { expect, test } from "vitest";
import { guest } from "../support/guest.ts";
import { spawnServer } from "../support/process.ts";
import { scratchFolder } from "../support/server.ts";
import { at, find, placeOf, putDown } from "./places.ts";

const env = { DATABASE_URL: `sqlite:${join(scratchFolder(), "objects.db")}` };

async function put(seen, { id }, onto, how) {
  await seen.request("grab", { id, how });
  expect(await putDown(seen, id, onto.transform ?? onto)).toHaveProperty("step");
}

test("after kill -9 both rooms are back with every object where it was last put down", async () => {
  const first = await spawnServer(env);
  const ada = await guest(first.url, "Ada");
  const cook = await ada.create("kitchen");
  const greens = ["tomato", "lettuce"].map((food) => find(cook.state, "ingredient", { food }));
  const plate = find(cook.state, "plate");
  await put(cook, greens[0], at(7.7, 2));
  await put(cook, greens[1], at(7.7, 3.7));
  await cook.until(({ state }) => greens.every(({ id }) => state.objects[id].stage === "ready"));
  for (const piece of greens) await put(cook, piece, plate);
  await put(cook, plate, find(cook.state, "hatch"));
  const bun = find(cook.state, "ingredient", { food: "bun" });
  await put(cook, bun, at(2, 4.5));

  const player = await ada.create("sandbox");
  const card = find(player.state, "pile");
  await player.request("draw", { id: card.id, count: 3 });
  await put(player, card, at(6, 2), "top");
  await player.request("flip", { id: card.id });

  const rooms = [
    [cook, bun.id, [2, 4.5]],
    [player, card.id, [6, 2]],
  ];
  const before = [];
  for (const [seen, id] of rooms) {
    await seen.request("grab", { id });
    before.push(seen.state);
    await seen.request("carry", { id, transform: at(4, 4) });
    await seen.until(({ state }) => state.objects[id].transform.position.x === 4);
  }
  expect(before[0].score).toBeGreaterThan(0);
  await first.stop("SIGKILL");

  const second = await spawnServer(env);
  const again = await guest(second.url, "Ada", ada.token);
  for (const [index, [seen, id, place]] of rooms.entries()) {
    const { state } = await again.joinById(seen.room.roomId);
    const { objects, score, seats } = before[index];
    expect(state.objects).toEqual({ ...objects, [id]: { ...objects[id], holder: -1 } });
    expect(placeOf(state.objects[id])).toEqual(place);
    expect([state.score, state.seats[0].hand]).toEqual([score, seats[0].hand]);
  }
});
