import type { Inspection } from "facedown/client";
import { sentenceOf } from "../design/problems.ts";
import { client } from "../shell/identity.ts";
import { listGames } from "../shell/pages.ts";
import { signal } from "../shell/signal.ts";

/** A match under inspection, and a place in it. */
export type Probe = Awaited<ReturnType<typeof openProbe>>;

const POLL_MS = 500;

/** Opens a match at its last step. It reads the store and joins nothing, so play is not disturbed. */
export async function openProbe(id: string) {
  const path = `/inspect/${encodeURIComponent(id)}`;
  const [first, games] = await Promise.all([client.get<Inspection>(path), listGames()]);
  const info = games.find((game) => game.id === first.game);
  if (!info) throw new Error("This server does not have that game.");
  const shown = signal(first);
  const place = signal({ step: first.step, steps: first.steps, following: true });
  const problem = signal("");
  let reading = false;

  /** One request at a time, so that dragging the slider asks only for where it is now. */
  async function catchUp(): Promise<void> {
    if (reading) return;
    reading = true;
    try {
      const { steps } = await client.get<{ steps: number }>(`${path}/steps`);
      const { following, step } = place.value;
      if (steps !== place.value.steps)
        place.set({ following, steps, step: following ? steps : step });
      while (shown.value.step !== place.value.step) {
        shown.set(await client.get<Inspection>(`${path}?step=${place.value.step}`));
      }
      if (problem.value) problem.set("");
    } catch (error) {
      problem.set(sentenceOf(error));
    }
    reading = false;
  }

  /** Goes to a step, and stays there. With none, goes to the last and follows the match. */
  function seek(wanted?: number): void {
    const { steps } = place.value;
    const step = Math.max(0, Math.min(wanted ?? steps, steps));
    place.set({ steps, step, following: wanted === undefined });
    void catchUp();
  }

  const timer = setInterval(() => document.hidden || catchUp(), POLL_MS);
  return { id, info, shown, place, problem, seek, close: () => clearInterval(timer) };
}
