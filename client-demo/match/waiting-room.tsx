import { Icon } from "../design/icon.tsx";
import type { Frame } from "../page.ts";
import { SeatPlate } from "../pieces/seat-plate.tsx";
import { counted } from "../pieces/words.ts";
import { asAnotherGuest, linkTo } from "../shell/address.ts";
import { Invite } from "./invite.tsx";
import type { Live } from "./live.ts";
import { shown } from "./stage.tsx";

/** The table before play starts. */
export function WaitingRoom({
  live: { session, page, info },
  frame,
}: {
  live: Live;
  frame: Frame;
}) {
  const link = linkTo("play", session.game, session.id);
  const { seats } = frame.after;
  const needed = info.joining === "before-start" ? seats.length : info.seats.min;
  const missing = needed - seats.filter(({ status }) => status !== "empty").length;
  return (
    <div class="felt waiting-room">
      <div class="emblem">
        <page.Emblem />
      </div>
      <div role="status">
        <h2>Waiting for players</h2>
        {missing > 0 && <p class="muted">Play starts with {counted(missing, "more player")}.</p>}
      </div>
      <div class="row">
        {seats.map((player) => (
          <SeatPlate key={player.seat} player={player} table={{ ...frame, session }} />
        ))}
      </div>
      {session.terms.rated ? (
        <p class="muted">This match is rated. The other seats are kept for your opponents.</p>
      ) : (
        <Invite label="Send this link to a friend" link={link} />
      )}
      {frame.actions.some(({ name }) => name === "addBot") && (
        <button type="button" class="button primary" onClick={() => shown(session.act("addBot"))}>
          <Icon name="bot" />
          Add a bot
        </button>
      )}
      {frame.seat !== null && !session.terms.rated && (
        <a href={asAnotherGuest(link)} target="_blank" rel="noopener">
          Take another seat yourself, in a new tab
        </a>
      )}
    </div>
  );
}
