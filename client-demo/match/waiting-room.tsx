import { Icon } from "../design/icon.tsx";
import type { Frame } from "../page.ts";
import { SeatPlate } from "../pieces/seat-plate.tsx";
import { asAnotherGuest, linkTo } from "../shell/address.ts";
import { Invite } from "./invite.tsx";
import type { Live } from "./live.ts";
import { shown } from "./stage.tsx";

/** The table before play starts. */
export function WaitingRoom({ live: { session, page }, frame }: { live: Live; frame: Frame }) {
  const link = linkTo("play", session.game, session.id);
  return (
    <div class="felt waiting-room">
      <div class="emblem">
        <page.Emblem />
      </div>
      <h2>Waiting for players</h2>
      <div class="row">
        {frame.after.seats.map((player) => (
          <SeatPlate key={player.seat} player={player} table={{ ...frame, session }} />
        ))}
      </div>
      <Invite label="Send this link to a friend" link={link} />
      {frame.actions.some(({ name }) => name === "addBot") && (
        <button type="button" class="button primary" onClick={() => shown(session.act("addBot"))}>
          <Icon name="bot" />
          Add a bot
        </button>
      )}
      <a href={asAnotherGuest(link)} target="_blank" rel="noopener">
        Take another seat yourself, in a new tab
      </a>
    </div>
  );
}
