import type { Summary } from "facedown/client";
import { sentenceOf } from "../design/problems.ts";
import { toast } from "../design/toasts.tsx";
import type { Told } from "../match/live.ts";
import { motionPace } from "../match/motion.ts";
import { type Arrival, NO_PROMPT, Playback } from "../match/playback.ts";
import { client } from "../shell/identity.ts";
import { loadGame } from "../shell/pages.ts";
import { signal } from "../shell/signal.ts";

/** A stored match, and a place in it. */
export type Reel = Awaited<ReturnType<typeof loadReel>>;

/** Loads a match as this user saw it, from its start. */
export async function loadReel(game: string, id: string) {
  const path = `/games/${game}/${id}`;
  const [listed, { terms }] = await Promise.all([loadGame(game), client.get<Summary>(path)]);
  const place = signal({ step: 0, first: 0, steps: 0 });
  const history = signal<Told[]>([]);

  async function read(step: number): Promise<Arrival> {
    const {
      first = 0,
      steps,
      state,
      events,
      seat,
    } = await client.replay(listed.page.spec ?? game, id, step);
    place.set({ first, steps, step: Math.max(place.value.step, first) });
    return { state, events, seat, prompt: NO_PROMPT };
  }

  const playback = new Playback(listed.page, await read(0), motionPace);
  let shown = place.value.step;
  let seeking = false;

  /** Reads one step at a time, so that dragging the scrubber asks only for where it is now. */
  async function catchUp(): Promise<void> {
    while (shown !== place.value.step) {
      const { step } = place.value;
      const isNext = step === shown + 1;
      const [arrival, told] = await Promise.all([
        read(step),
        isNext ? undefined : client.get<Told[]>(`${path}/events?step=${step}`),
      ]);
      history.set(told ?? [...history.value, { step, events: arrival.events }]);
      if (isNext) {
        playback.skip();
        playback.push(arrival);
      } else playback.jump(arrival);
      shown = step;
    }
  }

  /** Goes to a step. The next one is played out, and any other is shown at rest. */
  async function seek(wanted: number): Promise<void> {
    const { first, steps } = place.value;
    place.set({ first, steps, step: Math.max(first, Math.min(wanted, steps)) });
    if (seeking) return;
    seeking = true;
    await catchUp().catch((error) => {
      toast(sentenceOf(error));
      place.set({ first, steps, step: shown });
    });
    seeking = false;
  }

  return { ...listed, id, terms, place, history, playback, seek };
}
