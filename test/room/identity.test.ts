import { join } from "node:path";
import { SignJWT } from "jose";
import { expect, test } from "vitest";
import { guest, observe, stockClient } from "../support/guest.ts";
import { scratchFolder } from "../support/server.ts";
import { AuctionRoom } from "./auction.ts";
import { post, serverFor } from "./wire.ts";

const rooms = [AuctionRoom];
const folder = scratchFolder();
const SECRET = "a secret that is long enough to be used";

test("a guest's token and seat outlive a restart, and mean nothing to another server", async () => {
  const databaseUrl = `sqlite:${join(folder, "kept.db")}`;
  const first = await serverFor({ rooms, databaseUrl });
  const ada = await guest(first.url, "Ada");
  const { user } = await ada.client.auth.getUserData();
  const { room } = await ada.create("auction");
  await first.close();

  const second = await serverFor({ rooms, databaseUrl });
  const back = await guest(second.url, undefined, ada.token);
  expect(await back.get("/me")).toMatchObject({ id: user.id, name: "Ada" });
  expect((await back.joinById(room.roomId)).update).toMatchObject({ seat: 0, step: 1 });
  await second.close();

  const stranger = await guest((await serverFor({ rooms })).url, undefined, ada.token);
  expect((await stranger.fetch("/me")).status).toBe(401);
  await expect(stranger.create("auction")).rejects.toMatchObject({ code: 525 });
});

test("a given secret makes a token good on a server with another database", async () => {
  const first = await serverFor({ rooms, tokenSecret: SECRET });
  const { token } = await guest(first.url, "Ada");
  await first.close();
  const { url } = await serverFor({ rooms, tokenSecret: SECRET });
  expect(await (await guest(url, undefined, token)).get("/me")).toMatchObject({ name: "Ada" });
});

test("a forged token is refused, and is not taken for a new guest", async () => {
  const { url } = await serverFor({ rooms, tokenSecret: SECRET });
  const [header, claims, signature] = (await guest(url, "Ada")).token.split(".");
  const read = JSON.parse(Buffer.from(claims, "base64url"));
  const encoded = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
  const signed = (payload, key) =>
    new SignJWT(payload).setProtectedHeader({ alg: "HS256" }).sign(Buffer.from(key));
  const create = (token) => stockClient(url, token).create("auction").then(observe);

  for (const token of [
    "junk",
    `${header}.${encoded({ ...read, sub: "guest:other" })}.${signature}`,
    `${encoded({ alg: "none" })}.${claims}.`,
    await signed(read, `not ${SECRET}`),
    await signed({ ...read, aud: "another app" }, SECRET),
  ]) {
    await expect(create(token)).rejects.toMatchObject({
      code: 525,
      message: expect.stringContaining("not valid"),
    });
  }
  expect((await create(await signed(read, SECRET))).update.seat).toBe(0);
});

test("a join with no token makes a guest, whose token comes once and to nobody else", async () => {
  const { url } = await serverFor({ rooms });
  const first = await observe(await stockClient(url).create("auction", { name: "Ada" }));
  const second = await observe(await stockClient(url).joinById(first.room.roomId));
  const { token } = first.updates[0];
  await first.until(({ update }) => update.turn);

  expect(first.state.seats.map(({ name }) => name)).toEqual([
    "Ada",
    expect.stringMatching(/^Guest/),
  ]);
  expect(first.update.token).toBeUndefined();
  expect(second.bytes).not.toContain(token);
  const back = await (await guest(url, undefined, token)).joinById(first.room.roomId);
  expect([back.update.seat, back.update.token]).toEqual([0, undefined]);
});

test("two guests of one name are two users, and a name is one line of text", async () => {
  const { url } = await serverFor({ rooms });
  const signIn = (name) => post(url, "/auth/anonymous", { options: { name } });
  expect((await post(url, "/auth/anonymous", { name: "Ada" })).user.name).toBe("Ada");
  const [one, other] = await Promise.all([signIn("<b>Ada</b>\n"), signIn("<b>Ada</b>")]);
  expect([one.user.name, other.user.name]).toEqual(["<b>Ada</b>", "<b>Ada</b>"]);
  expect(one.user.id).not.toBe(other.user.id);
  expect(await signIn({ first: "Ada" })).toMatchObject({
    status: 400,
    error: "name: must be text.",
  });
});

const members = { "ada-key": { id: "17", name: "Ada\nLovelace" } };
async function authenticate(token) {
  if (token === "outage") throw new Error("password=hunter2 was refused by the directory");
  return members[token];
}

test("an operator's check lets its users in beside guests", async () => {
  const { url } = await serverFor({ rooms, authenticate });
  const ada = await guest(url, undefined, "ada-key");
  const { room } = await ada.create("auction");
  const bo = await (await guest(url, "Bo")).joinById(room.roomId);
  expect(bo.state.seats.map(({ name }) => name)).toEqual(["Ada Lovelace", "Bo"]);
  expect(await ada.get("/me")).toMatchObject({ id: "user:17" });

  await expect(stockClient(url, "eve-key").create("auction")).rejects.toMatchObject({ code: 525 });
  await expect(stockClient(url, "outage").create("auction")).rejects.toMatchObject({
    code: 523,
    message: "The server is unavailable. Try again.",
  });
});

test("with guests off, only the operator's users get in", async () => {
  const open = await serverFor({ rooms, tokenSecret: SECRET });
  const { token } = await guest(open.url, "Eve");
  await open.close();

  const { url } = await serverFor({ rooms, tokenSecret: SECRET, authenticate, guests: false });
  const { room } = await (await guest(url, undefined, "ada-key")).create("auction");
  await expect(guest(url, "Eve")).rejects.toThrow("takes no guests");
  await expect(stockClient(url).joinById(room.roomId, { watch: true })).rejects.toThrow(
    "no guests",
  );
  await expect(stockClient(url, token).joinById(room.roomId)).rejects.toMatchObject({ code: 525 });
});
