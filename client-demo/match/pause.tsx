import { Icon } from "../design/icon.tsx";
import type { Frame } from "../page.ts";
import { listOf, namesOf } from "../pieces/words.ts";
import { useSignal } from "../shell/signal.ts";
import { timeText } from "../wallet/wording.ts";
import type { Live } from "./live.ts";
import { shown } from "./stage.tsx";

/** For the bar, in the place of the viewer's clock while the clocks are stopped. */
export function PausedClock({ live }: { live: Live }) {
  if (!useSignal(live.pause)?.until) return null;
  return (
    <span class="tag clock">
      <Icon name="pause" />
      paused
    </span>
  );
}

/** Who wants a pause, or until when the clocks are stopped, with the viewer's say in that. */
export function PauseNotice({ live, frame }: { live: Live; frame: Frame }) {
  const pause = useSignal(live.pause);
  if (!pause) return null;
  const { wanted, until } = pause;
  const names = namesOf(frame.after.seats);
  const wants = frame.seat !== null && wanted.includes(frame.seat);
  const others = wanted.filter((seat) => seat !== frame.seat).map((seat) => String(names[seat]));
  const who = (you: string) => listOf(wants ? [you, ...others] : others);
  const action = wants ? "resume" : "pause";
  const mayAct = wanted.length > 0 && frame.actions.some(({ name }) => name === action);
  const [agree, withdraw] = until ? ["Stay paused", "Resume"] : ["Agree to pause", "Withdraw"];

  function sentence(): string {
    if (!until) {
      const refusing = mayAct && !wants ? " Making a move turns that down." : "";
      return `${who("You")} asked for a pause. The clocks run until everyone agrees.${refusing}`;
    }
    if (wanted.length === 0) return "The clocks are stopped until the player is back.";
    return `Paused until ${timeText(until)} at the latest. The clocks start sooner if ${who("you")} ${
      wants || wanted.length > 1 ? "resume" : "resumes"
    }.`;
  }
  return (
    <p class="notice wrapping">
      {sentence()}
      {mayAct && (
        <button type="button" class="button" onClick={() => shown(live.session.act(action))}>
          {wants ? withdraw : agree}
        </button>
      )}
    </p>
  );
}
