import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { sentenceOf } from "../design/problems.ts";
import { toast } from "../design/toasts.tsx";
import type { Frame } from "../page.ts";
import { linkTo } from "../shell/address.ts";
import { useSignal } from "../shell/signal.ts";
import { PlanNotice } from "../slow/plan.tsx";
import { isSlow } from "../slow/terms.ts";
import { threatOf } from "./lines.ts";
import type { Live } from "./live.ts";
import { PauseNotice } from "./pause.tsx";
import { RematchNotice } from "./rematch.tsx";
import { shown } from "./stage.tsx";

interface Props {
  live: Live;
  frame: Frame;
  watch: boolean;
}

/** The last step in which one of these events of the framework's was about the viewer's seat. */
export function lastOwn(
  { history, info }: Live,
  { seat }: Frame,
  ...types: string[]
): number | undefined {
  const isOwn = (event: { type: string; seat?: unknown }) =>
    types.includes(event.type) && !info.events.includes(event.type) && event.seat === seat;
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
  const running = session.terms.turnSeconds > 0 && !session.pause?.until;
  const timed = frame.seat !== null && running && frame.after.round > 0 && !frame.after.over;
  return (
    <p class="notice floating trouble">
      <Icon name="offline" />
      {reason ||
        `Reconnecting…${timed ? " Your clock may be running." : ""}${pending ? " Your move will be sent." : ""}`}
    </p>
  );
}

const MOVE_MADE = "You ran out of time. A move was made for you.";

/** What the viewer is told of a warning. The first two leave their turn open. */
const WARNINGS: Record<ReturnType<typeof threatOf>, string> = {
  clock: "The clock has been called on you. Move before it runs out.",
  forfeit: "You ran out of time. Play now, or you forfeit.",
  "next-forfeits": `${MOVE_MADE} If you miss your next turn too, you forfeit.`,
  "next-sits-out": `${MOVE_MADE} If you miss your next turn too, you sit out.`,
};

function OwnSeat({ live, frame }: Props) {
  const { session, page, joinedAt } = live;
  const [acknowledged, acknowledge] = useState(joinedAt - 1);
  const [timedOut, warned, away = 0, back] = ["timedOut", "warned", "away", "back"].map((type) =>
    lastOwn(live, frame, type),
  );
  const out = lastOwn(live, frame, "resigned", "forfeited");
  const warning = WARNINGS[threatOf(live)];
  const isNewlyWarned = warned === frame.after.step;
  const warnedTurn = useRef<number | undefined>(undefined);
  if (isNewlyWarned && !isSlow(live.terms)) warnedTurn.current = frame.turn?.id;
  useEffect(() => {
    // Being marked as away, forfeiting and a last wait have notices of their own.
    if (!timedOut || timedOut <= Math.max(joinedAt, away) || out) return;
    if (warned !== timedOut) toast(MOVE_MADE);
    else if (isSlow(live.terms)) toast(warning);
  }, [timedOut]);

  if (frame.after.over) return null;
  if (out) {
    return <p class="notice">You are out of this match, and a bot plays your seat to the end.</p>;
  }
  if (frame.turn && frame.turn.id === warnedTurn.current) {
    return <p class="notice floating trouble">{warning}</p>;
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

function NoSeat({ live: { session, turnedAway, seatedOnArrival }, frame, watch }: Props) {
  const { over, seats } = frame.after;
  // A rematch that has not begun frees the seat of someone who is cut off for long.
  const lapsed = seatedOnArrival && frame.after.round === 0 && !session.host;
  if (over || !(watch || turnedAway || lapsed)) return null;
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
      <RematchNotice {...props} />
      <PauseNotice {...props} />
      <PlanNotice {...props} />
      {props.frame.seat === null ? <NoSeat {...props} /> : <OwnSeat {...props} />}
    </div>
  );
}
