import type { Plain, Seat } from "facedown";
import type { Session } from "facedown/client";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import type { Frame } from "../page.ts";
import "./pieces.css";

const HURRY_SECONDS = 10;

/** A seat's colour, as a hue. Neighbours are far apart. */
const hueOf = (seat: number): number => (seat * 137 + 20) % 360;

function timeText(seconds: number, short: boolean): string {
  if (seconds >= 2 * 86_400) return `${Math.floor(seconds / 86_400)}${short ? "d" : " days"}`;
  if (seconds >= 2 * 3600) return `${Math.floor(seconds / 3600)}${short ? "h" : " hours"}`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

type Timekeeper = Pick<Session, "now">;

interface ClockProps {
  deadline: number;
  session: Timekeeper;
  /** Writes "23h" for "23 hours", where there is no room for the word. */
  short?: boolean;
}

/** The time left until a deadline, running, by the server's clock. */
export function Clock({ deadline, session, short = false }: ClockProps) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.ceil((deadline - session.now()) / 1000));
  return (
    <span class={seconds <= HURRY_SECONDS ? "tag clock hurry" : "tag clock"} role="timer">
      <Icon name="clock" />
      {timeText(seconds, short)}
    </span>
  );
}

/** A name that is too long keeps a number at its end, as that tells two guests apart. */
function Name({ name }: { name: string }) {
  const [, start = name, number] = /^(.+)( \(?\d{1,5}\)?)$/.exec(name) ?? [];
  return (
    <bdi class="plate-name" title={name}>
      <span>{start}</span>
      {number}
    </bdi>
  );
}

interface Props {
  player: Plain<Seat>;
  /** The table's own props will do. Without a `session`, nobody is marked as offline. */
  table: Pick<Frame, "seat" | "waiting" | "deadlines"> & { session?: Timekeeper | undefined };
  /** Whether the seat, while it is empty, is kept for someone. */
  kept?: boolean | undefined;
  /** Shown beside the name, such as chips or a score. */
  children?: ComponentChildren;
}

/** Who holds a seat, whether they are here, and their clock while they owe a move. */
export function SeatPlate({ player, table, kept, children }: Props) {
  const { seat, name, kind, status, connected } = player;
  const empty = status === "empty";
  const owes = table.waiting.includes(seat);
  const deadline = table.deadlines[seat];
  const offline = Boolean(table.session) && !empty && kind !== "bot" && !connected;
  return (
    <div class={`plate${owes ? " owes" : ""}${empty ? " empty" : ""}`} data-seat={seat}>
      <span class="plate-face" style={{ "--hue": String(hueOf(seat)) }}>
        {!empty && <Icon name={kind} />}
      </span>
      <span class="plate-text">
        <Name name={empty ? `${kept ? "Kept" : "Free"} seat` : name} />
        <span class="plate-marks">
          {seat === table.seat && <span class="tag you">you</span>}
          {!empty && kind !== "person" && <span class="tag">{kind}</span>}
          {status === "away" && (
            <span class="tag warn">
              <Icon name="away" />
              away
            </span>
          )}
          {offline && (
            <span class="tag warn">
              <Icon name="offline" />
              offline
            </span>
          )}
          {owes &&
            (deadline && table.session ? (
              <Clock deadline={deadline} session={table.session} short />
            ) : (
              <span class="tag">to play</span>
            ))}
        </span>
      </span>
      {children}
    </div>
  );
}
