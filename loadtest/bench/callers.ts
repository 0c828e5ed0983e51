// Guests who play Overtake over plain HTTP.
import { setTimeout as sleep } from "node:timers/promises";
import { GAME } from "./overtake.ts";

/** The terms of a match with day-long turns. */
export const SLOW = { turnSeconds: 86_400 };

/** A guest's seat in a match. */
export interface Place {
  id: string;
  seat: number;
  token: string;
}

/** Posts to a route under the game's as a new guest, who gets a seat. */
export async function sit(url: string, path: string, options = {}) {
  const body = JSON.stringify(options);
  const response = await fetch(`${url}/games/${GAME}${path}`, { method: "POST", body });
  if (!response.ok) throw new Error(`A seat was refused: ${await response.text()}`);
  return (await response.json()) as Place;
}

/** Makes a slow match with one player or with both, and gives its id. */
export async function slowMatch(url: string, players: 1 | 2): Promise<string> {
  const { id } = await sit(url, "", SLOW);
  if (players === 2) await sit(url, `/${id}/join`);
  return id;
}

/** Asks again and again until something holds. Throws if that takes too long. */
export async function until(what: string, holds: () => Promise<boolean>, seconds = 300) {
  for (const end = performance.now() + seconds * 1000; !(await holds()); await sleep(200)) {
    if (performance.now() > end) throw new Error(`It took over ${seconds} s until ${what}`);
  }
}
