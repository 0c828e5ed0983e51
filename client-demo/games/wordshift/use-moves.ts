import { isRefusal } from "facedown";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Direction } from "../../../schema/wordshift/words.ts";
import type { Props } from "./words.ts";

/** What a key, a swipe or a button asks for. */
export type Wish = Direction | "undo" | "restart" | "pass";

const KEYS: Record<string, Wish> = {
  arrowup: "up",
  arrowdown: "down",
  arrowleft: "left",
  arrowright: "right",
  w: "up",
  s: "down",
  a: "left",
  d: "right",
  z: "undo",
  r: "restart",
  p: "pass",
};
const MOST_AHEAD = 8;
/** A key that is held down walks no faster than the eye follows. */
const REPEAT_MS = 160;

const isStep = (wish: Wish) => wish !== "undo" && wish !== "restart" && wish !== "pass";

/** Whether the open turn allows a wish. */
export const allows = ({ turn }: Props, wish: Wish): boolean =>
  turn?.offers.some(({ name }) => name === (isStep(wish) ? "step" : wish)) ?? false;

/** Plays wishes in order, and listens to the keyboard. Alone, one may type ahead of the server. */
export function useMoves(table: Props): (wish: Wish) => void {
  const { turn, move, session, seat, state } = table;
  const ahead = useRef<Wish[]>([]);
  const answered = useRef<unknown>(null);
  const lastKey = useRef(0);
  const playing = session !== undefined && seat !== null && !state.over;

  async function sendNext() {
    if (!turn || answered.current === turn.id) return;
    const wish = ahead.current.shift();
    if (!wish) return;
    if (!allows(table, wish)) return sendNext();
    answered.current = turn.id;
    const answer = await (isStep(wish) ? move("step", { direction: wish }) : move(wish));
    if (!isRefusal(answer)) return;
    answered.current = null;
    ahead.current = [];
  }

  function want(wish: Wish) {
    // A partner will have changed the board by the time that an early wish is played.
    const early = !turn || answered.current === turn.id;
    if (!playing || (early && state.seats.length > 1)) return;
    if (ahead.current.length < MOST_AHEAD) ahead.current.push(wish);
    void sendNext();
  }

  useLayoutEffect(() => {
    if (!playing) return;
    void sendNext();
    function press(event: KeyboardEvent) {
      const wish = KEYS[event.key.toLowerCase()];
      const taken = (event.target as Element).closest("dialog, input, textarea, select, .feed");
      if (!wish || taken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      const tooSoon = ahead.current.length > 0 || event.timeStamp - lastKey.current < REPEAT_MS;
      if (event.repeat && tooSoon) return;
      lastKey.current = event.timeStamp;
      want(wish);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  return want;
}
