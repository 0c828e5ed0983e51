import { useState } from "preact/hooks";
import { Confirm } from "../design/confirm.tsx";
import { Icon } from "../design/icon.tsx";
import type { Frame } from "../page.ts";
import { SeatPlate } from "../pieces/seat-plate.tsx";
import { counted } from "../pieces/words.ts";
import { asAnotherGuest, linkTo } from "../shell/address.ts";
import { isSlow } from "../slow/terms.ts";
import { Invite } from "./invite.tsx";
import type { Live } from "./live.ts";
import { shown } from "./stage.tsx";

interface Props {
  live: Live;
  frame: Frame;
}

/** What play is waiting for. */
function statusOf({ live: { session, info }, frame }: Props): string {
  const { seats } = frame.after;
  const { host } = session;
  const taken = seats.filter(({ status }) => status !== "empty").length;
  const missing =
    (info.joining === "before-start" && !host ? seats.length : info.seats.min) - taken;
  if (!host) return missing > 0 ? `Play starts with ${counted(missing, "more player")}.` : "";
  const count = `${taken} of up to ${seats.length} ${taken === 1 ? "is" : "are"} here.`;
  if (missing > 0) return `${count} It takes ${missing} more to start.`;
  if (host.seat === frame.seat) return `${count} Start when you like.`;
  return `${count} ${seats[host.seat ?? -1]?.name ?? "The host"} will start the match.`;
}

/** The table before play starts. */
export function WaitingRoom({ live, frame }: Props) {
  const { session, page } = live;
  const { host } = session;
  const link = linkTo("play", session.game, session.id);
  const { seats } = frame.after;
  const [cameSeated] = useState(frame.seat !== null);
  const [cancelling, setCancelling] = useState(false);
  const [removing, setRemoving] = useState<{ seat: number; name: string }>();
  const offered = (action: string) => frame.actions.find(({ name }) => name === action);
  const hosting = frame.seat !== null && host?.seat === frame.seat;
  const removable = offered("remove")?.args.seat;
  return (
    <div class="felt waiting-room">
      {host?.code ? (
        <p class="table-code">
          <span class="muted">Join at {location.host} with the code</span>
          <b>{host.code}</b>
        </p>
      ) : (
        <div class="emblem">
          <page.Emblem />
        </div>
      )}
      <div role="status">
        <h2>Waiting for players</h2>
        <p class="muted">{statusOf({ live, frame })}</p>
        {isSlow(session.terms) && frame.seat !== null && !host && (
          <p class="muted">You can close this page. Your seat is kept.</p>
        )}
        {host && cameSeated && frame.seat === null && <p>You have been removed from this table.</p>}
      </div>
      <div class="row">
        {hosting && (
          <button
            type="button"
            class="button primary"
            disabled={!offered("start")}
            onClick={() => shown(session.act("start"))}
          >
            <Icon name="play" />
            Start
          </button>
        )}
        {offered("addBot") && (
          <button
            type="button"
            class={hosting ? "button" : "button primary"}
            onClick={() => shown(session.act("addBot"))}
          >
            <Icon name="bot" />
            Add a bot
          </button>
        )}
        {offered("cancel") && (
          <button type="button" class="button" onClick={() => setCancelling(true)}>
            Cancel the match
          </button>
        )}
      </div>
      <div class="row">
        {seats
          .filter(({ status }) => !host || status !== "empty")
          .map((player) => (
            <SeatPlate
              key={player.seat}
              player={player}
              table={{ ...frame, session }}
              kept={session.terms.rated}
            >
              {player.seat === host?.seat && <span class="tag">host</span>}
              {removable?.kind === "one" && removable.of.includes(player.seat) && (
                <button
                  type="button"
                  class="button quiet"
                  aria-label={`Remove ${player.name}`}
                  onClick={() => setRemoving(player)}
                >
                  <Icon name="close" />
                </button>
              )}
            </SeatPlate>
          ))}
      </div>
      {session.terms.rated ? (
        <p class="muted">This match is rated. The other seats are kept for your opponents.</p>
      ) : (
        <Invite label="Send this link to a friend" link={link} />
      )}
      {frame.seat !== null && !session.terms.rated && (
        <a href={asAnotherGuest(link)} target="_blank" rel="noopener">
          Take another seat yourself, in a new tab
        </a>
      )}
      {removing && seats[removing.seat]?.name === removing.name && (
        <Confirm
          title={`Remove ${removing.name}?`}
          verb="Yes, remove"
          onConfirm={() => shown(session.act("remove", { seat: removing.seat }))}
          onClose={() => setRemoving(undefined)}
        >
          They cannot come back to this table.
        </Confirm>
      )}
      {cancelling && (
        <Confirm
          title="Cancel the match?"
          verb="Yes, close the table"
          onConfirm={() => shown(session.act("cancel"))}
          onClose={() => setCancelling(false)}
        >
          The table closes for everyone, and any chips go back.
        </Confirm>
      )}
    </div>
  );
}
