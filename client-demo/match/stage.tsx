import { isRefusal, type Refusal, refuse, type Terms } from "facedown";
import type { Done, Pending, Session } from "facedown/client";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { sentenceOf } from "../design/problems.ts";
import { toast } from "../design/toasts.tsx";
import type { Frame, GamePage } from "../page.ts";
import type { Playback } from "./playback.ts";

interface Props {
  page: GamePage;
  playback: Playback;
  frame: Frame;
  terms: Terms;
  session?: Session;
  pending?: Pending | null;
}

/** Passes an answer on, and shows it if it is a refusal. */
export async function shown(asked: Promise<Done | Refusal> | undefined): Promise<Done | Refusal> {
  const answer = (await asked) ?? refuse("not-seated", "This is a replay.");
  if (isRefusal(answer)) toast(sentenceOf(answer));
  return answer;
}

/** Scrolls as little as it takes to show what a table has marked as needed for a turn. */
export function bringIntoView(stage: HTMLElement | null): void {
  if (document.activeElement?.matches(".chat input")) return;
  for (const part of stage?.querySelectorAll("[data-in-view]") ?? []) {
    part.scrollIntoView({ block: "nearest" });
  }
}

/** A game's table at one frame. Escape skips the events that are playing. */
export function Stage({ page: { Table }, playback, frame, terms, session, pending }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const asked = frame.turn !== null;
  useLayoutEffect(() => {
    if (asked) bringIntoView(ref.current);
  }, [asked]);
  useEffect(() => {
    const skip = ({ key }: KeyboardEvent) => {
      if (key === "Escape" && !document.querySelector("dialog[open]")) playback.skip();
    };
    addEventListener("keydown", skip);
    return () => removeEventListener("keydown", skip);
  }, [playback]);

  const move: Session["move"] = async (name, ...args) => {
    const answered = session?.turn && session.pending?.turn === session.turn.id;
    if (answered) return refuse("too-fast", "Your move is still on its way.");
    return shown(session?.move(name, ...args));
  };
  return (
    <div
      ref={ref}
      class="stage"
      style={{ "--beat": `${frame.beat}ms` }}
      data-phase={frame.state.phase}
      data-step={frame.after.step}
      data-pending={pending?.name}
      data-turn={frame.turn?.id}
      data-event={frame.event?.type}
    >
      <Table
        {...frame}
        terms={terms}
        session={session}
        skip={() => playback.skip()}
        move={move}
        act={(name, ...args) => shown(session?.act(name, ...args))}
      />
    </div>
  );
}
