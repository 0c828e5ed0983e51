import { Sign } from "./art.tsx";
import type { Scene } from "./slot.tsx";
import { type Card, forceOf } from "./view.ts";

function outlook(attackers: Card[], defenders: Card[], strength: number): string {
  const [attack, defence] = [forceOf(attackers), forceOf(defenders)];
  if (attackers.length === 0) return `${strength + 1} force takes it`;
  const province = attack > defence + strength ? "it falls" : "it holds";
  if (defenders.length === 0) return `${attack} against nobody: ${province}`;
  const dead =
    attack === defence ? "all die" : attack > defence ? "defenders die" : "attackers die";
  return `${attack} against ${defence}: ${dead}, ${province}`;
}

/** The draft of an attack or a defence, with how each battle would go as things stand. */
export function Orders({ scene: { table, picks } }: { scene: Scene }) {
  const { state } = table;
  const { ready, fronts, target, aim, plan, army, assign } = picks.orders;
  const defender = 1 - state.active;
  return (
    <>
      <fieldset class="dynasty-fronts" aria-label="Province to send to">
        {fronts.map((at) => (
          <label key={at} class="button">
            <input type="radio" name="front" checked={at === target} onChange={() => aim(at)} />
            <span>
              Province {at + 1}
              <small>
                {outlook(
                  army(state.active, at),
                  army(defender, at),
                  state.seats[defender]?.strength ?? 0,
                )}
              </small>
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
