import type { KartEvent, Standing, Tier } from "../../../schema/poker-mario-kart.ts";
import { Die } from "../../pieces/die.tsx";
import { Entry } from "./entry.tsx";

const TOTALS: [Tier, number[]][] = [
  ["common", [1, 2]],
  ["uncommon", [3, 4]],
  ["rare", [5, 6, 7, 8, 9]],
];
const BONUS: Record<Standing, number> = { behind: 2, even: 1, ahead: 0 };

/** The totals of each tier. With a roll, it shows how far the bonus stretched the die. */
export function Track({ die = 0, total = 0 }: { die?: number; total?: number }) {
  const lookOf = (cell: number) =>
    cell === total ? "landed" : cell >= die && cell < total ? "stretched" : undefined;
  return (
    <div class="kart-track">
      {TOTALS.map(([tier, cells]) => (
        <div key={tier} class={`kart-tier ${tier}`}>
          <div>
            {cells.map((cell) => (
              <span key={cell} class={lookOf(cell)}>
                {cell}
              </span>
            ))}
          </div>
          {tier}
        </div>
      ))}
    </div>
  );
}

/** One player's item roll: the die, what is added for trailing, and the prize. */
export function Roll({ roll, name }: { roll: KartEvent & { type: "rolled" }; name: string }) {
  const { die, bonus, standing, item } = roll;
  const luck = bonus - BONUS[standing];
  return (
    <div class="kart-roll">
      <div class="kart-sum">
        <Die value={die} rolling />
        <p>
          <bdi>{name}</bdi> is {standing}: <b>+{BONUS[standing]}</b>
          {luck > 0 && (
            <>
              , and Lucky: <b>+{luck}</b>
            </>
          )}
        </p>
      </div>
      <Track die={die} total={die + bonus} />
      <div class="kart-prize">{item ? <Entry id={item} /> : "The bag is full: no item."}</div>
    </div>
  );
}
