import type { Room } from "@colyseus/sdk";

/** Silence is counted in ticks, so that a tab which was asleep does not blame the network. */
const TICK_MS = 2000;
const TICKS_TO_PING = 3;
const TICKS_TO_DROP = 6;

/** Pings a quiet room, and reports one that does not answer. A network that vanishes closes nothing. */
export function watchSilence(room: Room, dead: () => void) {
  let silence = 0;
  const heard = (): void => {
    silence = 0;
  };
  room.onStateChange(heard);
  const ticks = setInterval(() => {
    if (++silence === TICKS_TO_PING) room.ping(heard);
    else if (silence === TICKS_TO_DROP) dead();
  }, TICK_MS);
  return { heard, stop: () => clearInterval(ticks) };
}
