import type { Plain } from "facedown";
import type { Backgammon, GameRecord } from "../../../schema/backgammon.ts";
import { Icon } from "../../design/icon.tsx";
import { attempt } from "../../design/toasts.tsx";
import { download } from "../../match/tools.tsx";
import type { TableProps } from "../../page.ts";
import { counted } from "../../pieces/words.ts";

/** The label of the match's export. */
export const MAT = "Download .mat";

const ENDINGS: Record<string, string> = { drop: "double dropped", resign: "resigned" };

/** A number of points, in words. */
export const pointsOf = (count: number) => counted(count, "point");

/** What a game was worth, and why. */
export function outcomeOf({ scores, result, reason, cube, crawford }: Plain<GameRecord>): string {
  const notes = [
    result !== "single" && result,
    ENDINGS[reason] ?? "borne off",
    cube > 1 && `cube at ${cube}`,
    crawford && "Crawford game",
  ];
  return `${pointsOf(Math.max(...scores))}: ${notes.filter(Boolean).join(", ")}`;
}

/** The games that have ended, and the file that holds their moves. */
export function History({ state: { history, seats }, session }: TableProps<Backgammon>) {
  if (history.length === 0) return <p class="muted">No game has ended yet.</p>;
  return (
    <div class="prose">
      <ol>
        {history.map((game) => (
          <li key={game.round} value={game.round}>
            <b>
              <bdi>{seats[game.winners[0] ?? 0]?.name}</bdi>
            </b>{" "}
            won {outcomeOf(game)}
          </li>
        ))}
      </ol>
      {session && (
        <button
          type="button"
          class="button"
          onClick={() => attempt(() => download(session.game, session.id, "mat"))}
        >
          <Icon name="download" />
          {MAT}
        </button>
      )}
    </div>
  );
}
