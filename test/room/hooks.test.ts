import { matchMaker } from "@colyseus/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { testClock } from "../support/clock.ts";
import { guest, reach } from "../support/guest.ts";
import { AuctionRoom, guests, startAuction } from "./auction.ts";
import { roomOf, serverFor } from "./wire.ts";

// The SDK narrates its reconnects, and the joins that are refused.
for (const level of ["info", "warn"]) vi.spyOn(console, level).mockImplementation(() => {});
const serving = async (Room) => (await serverFor({ rooms: [Room] })).url;

test("an author's hooks run in Colyseus's order, around ours", async () => {
  const calls = [];
  class Logged extends AuctionRoom {}
  for (const hook of [
    "onCreate",
    "onAuth",
    "onJoin",
    "onDrop",
    "onReconnect",
    "onLeave",
    "onDispose",
  ]) {
    Logged.prototype[hook] = function (...given) {
      calls.push(hook);
      return AuctionRoom.prototype[hook].apply(this, given);
    };
  }
  const ada = await (await guest(await serving(Logged), "Ada")).create("auction");
  const reconnect = await ada.drop();
  await expect.poll(() => calls).toContain("onDrop");
  await reconnect();
  await ada.room.leave();
  await expect
    .poll(() => calls)
    .toEqual(["onCreate", "onAuth", "onJoin", "onDrop", "onReconnect", "onLeave", "onDispose"]);
});

const check = ({ extra }) => {
  if (extra === "loud") throw new Error("Keep it down.");
  return extra !== "rude" && { manners: "good" };
};
class Static extends AuctionRoom {
  static onAuth = (_token, options) => check(options);
}
class Instance extends AuctionRoom {
  onAuth(_client, options) {
    return check(options);
  }
}
class AtJoin extends AuctionRoom {
  async onJoin(client, options) {
    client.auth = check(options);
    if (!client.auth) throw new Error("onAuth failed");
    await super.onJoin(client, options);
  }
}

test.each([
  ["a static onAuth", Static],
  ["an onAuth of the instance", Instance],
  ["an onJoin", AtJoin],
])("%s can turn someone away, and the last seat is free at once", async (_, Room) => {
  const [ada, eve, bo] = await guests(await serving(Room), "Ada", "Eve", "Bo");
  const { roomId } = (await ada.joinOrCreate("auction")).room;
  await expect(eve.joinById(roomId, { extra: "rude" })).rejects.toThrow("onAuth failed");
  await expect(eve.joinOrCreate("auction", { extra: "loud" })).rejects.toThrow("Keep it down.");

  const { room, state } = await bo.joinOrCreate("auction");
  expect(state.seats.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
  expect(roomOf(roomId).clients.getById(room.sessionId).auth).toMatchObject({ manners: "good" });
});

test.each([
  ["no onAuth", AuctionRoom],
  ["a static onAuth", Static],
  ["an onAuth of the instance", Instance],
])(
  "a seat that the server reserves goes to whoever connects, in a room with %s",
  async (_, Room) => {
    const [ada, bo, cy] = await guests(await serving(Room), "Ada", "Bo", "Cy");
    const { roomId } = (await ada.create("auction")).room;
    const take = async ({ client }, options = {}) => {
      const room = await client.consumeSeatReservation(
        await matchMaker.joinById(roomId, options, {}),
      );
      room.onMessage("*", () => {});
      onTestFinished(() => room.leave());
    };
    await take(cy, { watch: true });
    await take(bo);
    expect(roomOf(roomId).match.state.seats.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
    await expect(take(cy)).rejects.toThrow("The match is full");
  },
);

test("an author's message can store an input, and one that fails costs only itself", async () => {
  class Extended extends AuctionRoom {
    messages = {
      hurry: (client) => this.submit(() => ({ type: "timeout", seat: this.seatOf(client) })),
      trip() {
        throw new Error("Tripped");
      },
      async fall() {
        throw new Error("Fell");
      },
    };
  }
  const { ada, bo, all } = await startAuction(await serving(Extended));
  for (const type of ["trip", "fall"]) {
    ada.room.send(type);
    await expect(ada.room.request(type)).rejects.toThrow(/Tripped|Fell/);
  }
  expect(await ada.request("hurry")).toEqual({ step: 3 });
  await reach(all, 3);
  expect(bo.update.events).toContainEqual({ type: "timedOut", seat: 0 });
});

test("what `present` shows reaches every spectator, also when one joins before a refresh", async () => {
  class Presenting extends AuctionRoom {
    slogan = "";
    present(view) {
      view.banner = this.slogan;
    }
  }
  const { id, users, all } = await startAuction(await serving(Presenting));
  roomOf(id).slogan = "Going once";
  const late = await users[2].joinById(id, { watch: true });
  roomOf(id).refresh();
  await expect
    .poll(() => [...all, late].map(({ state }) => state.banner))
    .toEqual(Array(4).fill("Going once"));
});

test("a game room that was defined behind mount's back takes no clients", async () => {
  const { url, colyseus } = await serverFor({ rooms: [AuctionRoom] });
  colyseus.define("side-door", AuctionRoom);
  const { id, users, ada } = await startAuction(url);
  const stealing = users[2].create("side-door", { facedown: id });
  await expect(stealing).rejects.toThrow("mount()");
  expect(await ada.move("bid", { amount: 1 })).toEqual({ step: 3 });
});

test.each([
  [
    "`present` throws",
    class extends AuctionRoom {
      present(view) {
        view.banner = "half done";
        throw new Error("Tripped");
      }
    },
  ],
  [
    "`present` leaves what cannot be sent",
    class extends AuctionRoom {
      present(view) {
        view.seats = [null, null];
      }
    },
  ],
  [
    "`onBeforePatch` throws",
    class extends AuctionRoom {
      onBeforePatch() {
        throw new Error("Tripped");
      }
    },
  ],
])("when %s, everyone still gets each step, and bots still move", async (_, Room) => {
  const [ada, cy] = await guests(await serving(Room), "Ada", "Cy");
  const player = await ada.create("auction", { seats: 2, bots: 1, pace: 0 });
  const watcher = await cy.joinById(player.room.roomId, { watch: true });
  await player.until(({ update }) => update.turn && update.waiting.length === 1);
  await player.move("bid", { amount: 4 });
  await reach([player, watcher], (await player.move("pass")).step + 1);
  for (const { state } of [player, watcher]) {
    expect(state).toMatchObject({ step: 6, round: 2, banner: "", seats: [{ spent: 4 }, {}] });
  }
  expect(watcher.bytes).not.toContain("secret");
});

test("a match that wakes for a deadline runs the author's hooks, with nobody connected", async () => {
  const endings = [];
  class Recording extends AuctionRoom {
    async onDispose() {
      await super.onDispose();
      endings.push(this.match.state.ending);
    }
  }
  const clock = testClock();
  const { url } = await serverFor({ rooms: [Recording], clock });
  const { all } = await startAuction(url, { idleSeconds: 20 });
  await Promise.all(all.map(({ room }) => room.leave()));
  await expect.poll(() => endings).toEqual([""]);
  await clock.advance(22_000);
  await expect.poll(() => endings).toEqual(["", "abandoned"]);
});
