import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { sentenceOf } from "../design/problems.ts";
import { toast } from "../design/toasts.tsx";
import type { Frame } from "../page.ts";
import { linkTo } from "../shell/address.ts";
import { useSignal } from "../shell/signal.ts";
import type { Live } from "./live.ts";
import { shown } from "./stage.tsx";

interface Props {
  live: Live;
  frame: Frame;
  watch: boolean;
}

/** The last step in which something of these types happened to the viewer's seat. */
export function lastOwn(
  { history }: Live,
  { seat }: Frame,
  ...types: string[]
): number | undefined {
  const isOwn = (event: { type: string; seat?: unknown }) =>
    types.includes(event.type) && event.seat === seat;
  return history.value.findLast(({ events }) => events.some(isOwn))?.step;
}

/** Whether a bot plays for someone who is away. At other tables they only miss rounds. */
export const botsStandIn = ({ info }: Pick<Live, "info">): boolean =>
  info.joining === "before-start";

function Choice(props: { label: string; onClick(): unknown; children: ComponentChildren }) {
  return (
    <p class="notice floating">
      {props.children}
      <button type="button" class="button" onClick={props.onClick}>
        {props.label}
      </button>
    </p>
  );
}

function Connection({ live, frame }: Props) {
  const { session } = live;
  const status = useSignal(live.status);
  const pending = useSignal(live.pending);
  const reason = session.refusal ? sentenceOf(session.refusal) : session.reason;
  if (status === "connected") return pending && <p class="sending">Sending…</p>;
  if (status === "closed") {
    return (
      <Choice label="Join again" onClick={() => location.reload()}>
        {reason}
      </Choice>
    );
  }
  const timed = frame.seat !== null && session.terms.turnSeconds > 0 && !frame.after.over;
  return (
    <p class="notice floating trouble">
      <Icon name="offline" />
      {reason ||
        `Reconnecting…${timed ? " Your clock may be running." : ""}${pending ? " Your move will be sent." : ""}`}
    </p>
  );
}

function OwnSeat({ live, frame }: Props) {
  const { session, page, joinedAt } = live;
  const [acknowledged, acknowledge] = useState(joinedAt - 1);
  const [timedOut, warned, away = 0, back] = ["timedOut", "warned", "away", "back"].map((type) =>
    lastOwn(live, frame, type),
  );
  useEffect(() => {
    // Being marked as away has a notice of its own.
    if (!timedOut || timedOut <= Math.max(joinedAt, away)) return;
    const outcome = warned === timedOut ? "Play now, or you forfeit." : "A move was made for you.";
    toast(`You ran out of time. ${outcome}`);
  }, [timedOut]);

  if (frame.after.over) return null;
  if (lastOwn(live, frame, "resigned", "forfeited")) {
    return <p class="notice">You are out of this match, and a bot plays your seat to the end.</p>;
  }
  if (frame.actions.some(({ name }) => name === "sitIn") && !page.ownActions?.includes("sitIn")) {
    const sitIn = () => shown(session.act("sitIn"));
    return botsStandIn(live) ? (
      <Choice label="Take it back" onClick={sitIn}>
        You ran out of time, so a bot is playing your seat.
      </Choice>
    ) : (
      <Choice label="Sit back in" onClick={sitIn}>
        You are sitting out.
      </Choice>
    );
  }
  if (!back || back <= acknowledged || !botsStandIn(live)) return null;
  return (
    <Choice label="OK" onClick={() => acknowledge(back)}>
      A bot played your seat while you were away.
    </Choice>
  );
}

function NoSeat({ live: { session, turnedAway }, frame, watch }: Props) {
  const { over, seats } = frame.after;
  if (over || !(watch || turnedAway)) return null;
  if (!seats.some(({ status }) => status === "empty")) {
    return turnedAway ? <p class="notice">Every seat is taken, so you are watching.</p> : null;
  }
  const again = () => watch || location.reload();
  return (
    <p class="notice">
      {watch ? "There is a free seat." : "You are watching. A seat may be free now."}
      <a class="button primary" href={linkTo("play", session.game, session.id)} onClick={again}>
        Sit down
      </a>
    </p>
  );
}

/** Whatever stands between the viewer and playing. */
export function Notices(props: Props) {
  return (
    <div class="notices" role="status">
      <Connection {...props} />
      {props.frame.seat === null ? <NoSeat {...props} /> : <OwnSeat {...props} />}
    </div>
  );
}
