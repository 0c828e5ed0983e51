import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { game } from "../../examples/tic-tac-toe.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [gameRoom(game)] });

const rename = (token, name) =>
  fetch(`${url}/auth/name`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify({ name }),
  });

test("a guest who changes their name is the same user", async () => {
  const ada = await guest(url, "Ada");
  const { token } = await (await rename(ada.token, "Countess")).json();
  const renamed = await guest(url, undefined, token);
  expect(await renamed.get("/me")).toEqual({ ...(await ada.get("/me")), name: "Countess" });
});

test.each(["", " ", "x".repeat(33), 7, undefined])("the name %j is refused", async (name) => {
  const response = await rename((await guest(url, "Ada")).token, name);
  expect([response.status, (await response.json()).error]).toEqual([
    400,
    expect.stringContaining("name"),
  ]);
});

test("a forged token renames nobody", async () => {
  expect((await rename("forged", "Ada")).status).toBe(401);
});
