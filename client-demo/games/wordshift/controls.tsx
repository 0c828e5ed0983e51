import { DIRECTIONS } from "../../../schema/wordshift/words.ts";
import { Icon } from "../../design/icon.tsx";
import { allows, type Wish } from "./use-moves.ts";
import type { Props } from "./words.ts";

/** A button for each key. */
export function Controls({ table, want }: { table: Props; want(wish: Wish): void }) {
  // A disabled button would drop the keyboard's focus on each of a partner's turns.
  const press = (wish: Wish) => ({
    "aria-disabled": !allows(table, wish),
    "data-repeats": wish === "restart" || wish === "pass" ? undefined : true,
    onClick: () => want(wish),
  });
  return (
    <div class="wordshift-controls" data-in-view>
      <div class="wordshift-pad">
        {DIRECTIONS.map((direction) => (
          <button
            key={direction}
            type="button"
            class={`button ${direction}`}
            aria-label={`Step ${direction}`}
            {...press(direction)}
          >
            <Icon name="next" />
          </button>
        ))}
      </div>
      <div class="row">
        <button
          type="button"
          class={table.state.lost ? "button primary" : "button"}
          {...press("undo")}
        >
          Undo <kbd>Z</kbd>
        </button>
        <button type="button" class="button" {...press("restart")}>
          Restart <kbd>R</kbd>
        </button>
        {table.state.seats.length > 1 && (
          <button type="button" class="button" {...press("pass")}>
            Pass <kbd>P</kbd>
          </button>
        )}
      </div>
    </div>
  );
}
