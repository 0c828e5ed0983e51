import { expect, onTestFinished, test, vi } from "vitest";
import { AuctionRoom, startAuction } from "./auction.ts";
import { bareSpectator, serverFor } from "./wire.ts";

test("a tab that only answers pings for five minutes keeps its connection and its seat", async () => {
  vi.useFakeTimers({
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"],
  });
  onTestFinished(() => void vi.useRealTimers());
  const { url } = await serverFor({ rooms: [AuctionRoom] });
  const { id, ada, bo } = await startAuction(url);
  const dead = await bareSpectator(url, id, { autoPong: false });

  for (let seconds = 0; seconds < 300; seconds += 10) {
    await vi.advanceTimersByTimeAsync(10_000);
    // Time for the pings, and then their answers, to cross the sockets.
    for (const text of ["Hello?", "Ada?"]) await bo.request("chat", text);
  }
  expect(dead.closed).toMatchObject({ code: 1006 });
  expect(ada.closed).toBeUndefined();
  expect(bo.state.seats[0]).toMatchObject({ status: "playing", connected: true });
  expect(await ada.move("bid", { amount: 1 })).toEqual({ step: 3 });
});
