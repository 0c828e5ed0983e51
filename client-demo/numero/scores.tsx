import type { StateOf } from "facedown";
import { CLEAR_BONUS } from "../../schema/numero/score.ts";
import type { Numero } from "../../schema/numero/spec.ts";

/** Rounds that have ended, with what each score was made of. `from` leaves out earlier ones. */
export function Scores({
  state: { seats, history },
  from = 0,
}: {
  state: StateOf<Numero>;
  from?: number;
}) {
  if (history.length === 0) return <p class="muted">No round has ended yet.</p>;
  return (
    <table class="numero-scores">
      <thead>
        <tr>
          <th scope="col">Player</th>
          <th scope="col">Won</th>
          <th scope="col">Clears</th>
          <th scope="col">Held</th>
          <th scope="col">Score</th>
          <th scope="col">Total</th>
        </tr>
      </thead>
      {history.slice(from).map(({ round, won, clears, held, scores }) => (
        <tbody key={round}>
          {seats.length > 1 && (
            <tr>
              <th scope="rowgroup" colSpan={6}>
                Round {round}
              </th>
            </tr>
          )}
          {seats.map(({ seat, name }) => (
            <tr key={seat}>
              <th scope="row">
                <bdi>{name}</bdi>
              </th>
              <td>{won[seat]}</td>
              <td>+{(clears[seat] ?? 0) * CLEAR_BONUS}</td>
              <td>{held[seat] ? `−${held[seat]}` : 0}</td>
              <td>{scores[seat]}</td>
              <td>
                {history
                  .filter((earlier) => earlier.round <= round)
                  .reduce((total, earlier) => total + (earlier.scores[seat] ?? 0), 0)}
              </td>
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}
