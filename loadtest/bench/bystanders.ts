import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "facedown/client";
import { GAME } from "./overtake.ts";

const MOVE_EVERY_MS = 20;

/** Two people play Overtake for some seconds. Gives how long each move waited for its answer. */
export async function bystanders(url: string, seconds: number): Promise<number[]> {
  const waits: number[] = [];
  for (
    const end = performance.now() + seconds * 1000;
    waits.length === 0 || performance.now() < end;
  ) {
    const first = await new Client(url).create(GAME);
    const seats = [first, await new Client(url).join(GAME, first.id)];
    while (!first.state.over && (waits.length === 0 || performance.now() < end)) {
      await sleep(MOVE_EVERY_MS);
      const began = performance.now();
      const answer = await seats.find(({ turn }) => turn)?.move("lay", { place: 0 });
      if (answer && "step" in answer) waits.push(performance.now() - began);
    }
    for (const seat of seats) seat.close();
  }
  return waits;
}
