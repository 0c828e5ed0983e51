import { type Nightfall, nightfall, ROLES } from "../../../schema/nightfall.ts";
import type { GamePage } from "../../page.ts";
import { Sign } from "./art.tsx";
import cover from "./cover.tsx";
import { Table } from "./table.tsx";
import { A_ROLE, describe, moveWords, POWERS } from "./words.ts";
import "./nightfall.css";

function Help() {
  return (
    <>
      <p>
        Some of you are wolves, and know each other: one of 5 or 6 players, two of 7 to 10, and
        three of 11 or 12. The village wins when no wolf is left. The wolves win once they are as
        many as the rest. The dead win with their side.
      </p>
      <h3>By night, everyone points in secret</h3>
      {ROLES.map((role) => (
        <p key={role} class="nightfall-help">
          <Sign of={role} />
          <span>
            <b>As {A_ROLE[role]}:</b> {POWERS[role]}
          </span>
        </p>
      ))}
      <h3>By day, you talk and then vote</h3>
      <p>
        Claim any role, true or not, and tap a player to vote against them. You can change your vote
        until you lock it or time is up. Whoever has the most votes is banished, and a tie banishes
        nobody. The roles of the dead are shown.
      </p>
      <p>
        In the chat, only wolves can speak at night, and only to each other. The dead can speak only
        to the dead. Bots read no chat, but they do heed claims and votes.
      </p>
    </>
  );
}

export default {
  ...cover,
  spec: nightfall,
  Help,
  Table,
  describe,
  moveWords,
  headline({ winners, seats }, viewer) {
    const [winner] = winners;
    if (winner === undefined) return undefined;
    const side = seats[winner]?.shown === "wolf" ? "The wolves win" : "The village wins";
    if (viewer === null) return side;
    return winners.includes(viewer) ? `${side}, and so do you!` : `${side}, and you lose`;
  },
} satisfies GamePage<Nightfall>;
