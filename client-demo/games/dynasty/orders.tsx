import { Sign } from "./art.tsx";
import { forecast } from "./forecast.ts";
import type { Scene } from "./slot.tsx";

/** The draft of an attack or a defence, with how each battle would go as things stand. */
export function Orders({ scene: { table, picks } }: { scene: Scene }) {
  const { state } = table;
  const { side, ready, fronts, target, aim, plan, army, assign } = picks.orders;
  const defender = 1 - state.active;
  const armies = (state.seats[defender]?.provinces ?? []).map((_, at) => ({
    attackers: army(state.active, at),
    defenders: army(defender, at),
  }));
  return (
    <>
      <fieldset class="dynasty-fronts" aria-label="Province to send to">
        {fronts.map((at) => (
          <label key={at} class="button">
            <input type="radio" name="front" checked={at === target} onChange={() => aim(at)} />
            <span>
              Province {at + 1}
              <small>{forecast(state, armies, at, side === "defend")}</small>
            </span>
          </label>
        ))}
      </fieldset>
      {ready
        .flatMap((id) => state.battlefield[id] ?? [])
        .map(({ id, name, force }) => {
          const at = plan.get(id);
          return (
            <button
              key={id}
              type="button"
              class="button"
              aria-pressed={at !== undefined}
              onClick={() => assign(id)}
            >
              <span>
                {name} <Sign of="force" />
                <span class="unseen">force</span>
                {force}
                {at !== undefined && `, to province ${at + 1}`}
              </span>
            </button>
          );
        })}
    </>
  );
}
