import { isRefusal, type Refusal, refuse, type Terms } from "facedown";
import type { Done, Session } from "facedown/client";
import { useEffect } from "preact/hooks";
import { toast } from "../design/toasts.tsx";
import type { Frame, GamePage } from "../page.ts";
import type { Playback } from "./playback.ts";

interface Props {
  page: GamePage;
  playback: Playback;
  frame: Frame;
  terms: Terms;
  session?: Session;
}

/** Passes an answer on, and shows it if it is a refusal. */
export async function shown(asked: Promise<Done | Refusal> | undefined): Promise<Done | Refusal> {
  const answer = (await asked) ?? refuse("not-seated", "This is a replay.");
  if (isRefusal(answer)) toast(answer.message);
  return answer;
}

/** A game's table at one frame. Escape skips the events that are playing. */
export function Stage({ page: { Table }, playback, frame, terms, session }: Props) {
  useEffect(() => {
    const skip = ({ key }: KeyboardEvent) => {
      if (key === "Escape" && !document.querySelector("dialog[open]")) playback.skip();
    };
    addEventListener("keydown", skip);
    return () => removeEventListener("keydown", skip);
  }, [playback]);
  return (
    <div
      class="stage"
      style={{ "--beat": `${frame.beat}ms` }}
      data-phase={frame.state.phase}
      data-step={frame.after.step}
      data-event={frame.event?.type}
    >
      <Table
        {...frame}
        terms={terms}
        session={session}
        skip={() => playback.skip()}
        move={(name, ...args) => shown(session?.move(name, ...args))}
        act={(name, ...args) => shown(session?.act(name, ...args))}
      />
    </div>
  );
}
