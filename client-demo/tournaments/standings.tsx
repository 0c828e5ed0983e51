import type { Placed, Tournament } from "facedown/client";
import { chipsText } from "../pieces/amount.tsx";
import { PRIZE_RULE, pointsText, whyNoPrize } from "./wording.ts";

/** Who has entered, and once play has started, how they stand. */
export function Standings({ tournament }: { tournament: Tournament }) {
  const { standings, format, status, round, pool } = tournament;
  const started = round > 0;
  const tieBreak = started && format === "swiss";
  const prizes = status === "over" && pool > 0;
  const whyNot = (placed: Placed) => (prizes ? whyNoPrize(tournament, placed) : undefined);
  const title = started ? "Standings" : "Entrants";
  return (
    <section class="panel stack" aria-label={title}>
      <h2>{title}</h2>
      {standings.length === 0 ? (
        <p class="muted">Nobody has entered.</p>
      ) : (
        <table class="ranking">
          <thead>
            <tr>
              <th>{started ? "Place" : "Entry"}</th>
              <th>Player</th>
              {started && <th>Points</th>}
              {tieBreak && <th class="tie-breaks">Tie-breaks</th>}
              {prizes && <th>Prize</th>}
            </tr>
          </thead>
          <tbody>
            {standings.map((placed, at) => (
              <tr key={placed.player} class={placed.you && "own-row"}>
                <td>{started ? placed.place : at + 1}</td>
                <th scope="row">
                  <bdi>{placed.name}</bdi> {placed.you && <span class="tag">you</span>}{" "}
                  {placed.kind === "agent" && <span class="tag">agent</span>}{" "}
                  {placed.status !== "in" && (
                    <span class="tag">{whyNot(placed) ?? placed.status}</span>
                  )}
                </th>
                {started && <td>{pointsText(placed.points)}</td>}
                {tieBreak && (
                  <td class="tie-breaks">
                    {[placed.buchholz, placed.sonnebornBerger].map(pointsText).join(", ")}
                  </td>
                )}
                {prizes && (
                  <td>{placed.prize > 0 ? chipsText(placed.prize) : whyNot(placed) && "none"}</td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {tieBreak && (
        <small class="muted">
          Ties go to whoever met stronger opponents, and then to whoever beat stronger ones.
        </small>
      )}
      {standings.some(whyNot) && <small class="muted">{PRIZE_RULE}</small>}
    </section>
  );
}
