import type { Move } from "facedown";
import type { ClassOutline } from "facedown/client";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { TableProps } from "../page.ts";
import { listOf, namesOf } from "../pieces/words.ts";
import { captionsFor } from "./captions.ts";
import { Offers } from "./offers.tsx";
import { Panels } from "./panels.tsx";
import { type Names, titleOf } from "./words.ts";

/** The actions that the frame's menu has, and that need no place on the table. */
const IN_MENU = ["leave", "resign", "sitOut", "sitIn", "topUp", "addBot", "pause", "resume"];

function headline({ turn, waiting, state }: TableProps, names: Names): string {
  if (turn) return turn.optional ? "You may answer" : "Your move";
  if (waiting.length === 0) return titleOf(state.phase);
  return `Waiting for ${listOf(waiting.map((seat) => String(names[seat])))}`;
}

/**
 * A table for any game that has turns, drawn from the outline of its state and from its offers. It
 * draws values as they are, so a playing card that is stored as a number is shown as that number.
 *
 * - The root's fields and each seat's get a panel each. What the latest step changed has a gold
 *   outline, and shows its old value.
 * - A field with a `@filter` reads "only you", or is a face-down card. Under a filter other than
 *   `owner`, an empty list reads "hidden or empty".
 * - A number in `seat`, `winner`, `loser` or `player`, in their plurals, or in a field such as
 *   `dealerSeat`, is shown as that seat's name.
 * - A list named like `cells`, `board` or `grid`, with 9, 16, 25 or more values, is a square in
 *   which -1 is an empty cell. An offer of `cell` can be taken by a click on `cells`.
 * - An argument `card` or `cards` shows names if the state has a class `Card` with `id` and `name`.
 *   The same goes for any class.
 * - An offer with at most one choice of kind `one` has a button for each way to fill it in. Any
 *   other offer is a form. Offers of one name that differ only in their values share a form.
 * - An optional turn has the same controls, under "You may answer". The game's own actions and
 *   `undo` are under the moves.
 *
 * The form that sets a match up comes from the rule options. An enum is a list, a boolean is a box
 * to tick, a number or a string is a field, and anything else is JSON. An option's `title` is its
 * label, and its `description` is its hint.
 */
export function GenericTable({ classes, table }: { classes: ClassOutline[]; table: TableProps }) {
  const { state, turn, chosen, session } = table;
  const names = namesOf(state.seats);
  const actions = table.actions.filter(({ name }) => !IN_MENU.includes(name));
  const prompt = useRef<HTMLElement>(null);
  // The control that had the focus has gone with the last turn.
  useLayoutEffect(() => {
    if (turn && document.activeElement === document.body) {
      prompt.current?.focus({ preventScroll: true });
    }
  }, [turn?.id]);

  const captions = captionsFor(classes, table);
  const by = (request: "move" | "act") => (move: Move) => table[request](move.name, move.args);
  /** An argument `cell` is a place in `cells`. A click must mean one move and no other. */
  function moveAt(field: string, place: number) {
    const arg = field.replace(/s$/, "");
    const [offer, other] = (turn?.offers ?? []).filter(({ args }) => {
      const choice = args[arg];
      return choice?.kind === "one" && choice.of.includes(place);
    });
    if (!offer || other || Object.keys(offer.args).length > 1) return undefined;
    return () => void table.move(offer.name, { [arg]: place });
  }
  return (
    <div class="felt generic">
      <div class="generic-head">
        <h2>{titleOf(state.phase)}</h2>
        <span class="tag">round {state.round}</span>
      </div>
      <Panels classes={classes} view={table} moveAt={moveAt} />
      {session && !state.over && (
        <section
          ref={prompt}
          class={turn ? "generic-prompt yours" : "generic-prompt"}
          aria-label="Moves"
          data-in-view
          tabIndex={-1}
        >
          <h2 aria-live="polite">{headline(table, names)}</h2>
          {chosen && <p>Your sealed choice: {captions.move(chosen)}</p>}
          {turn && (
            <Offers key={turn.id} offers={turn.offers} captions={captions} send={by("move")} />
          )}
          {actions.length > 0 && (
            <>
              <p class="muted">Out of turn, you may:</p>
              <Offers offers={actions} captions={captions} send={by("act")} />
            </>
          )}
        </section>
      )}
    </div>
  );
}
