import type { Move } from "facedown";
import type { ClassOutline } from "facedown/client";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { TableProps } from "../page.ts";
import { namesOf } from "../pieces/words.ts";
import type { Label } from "./choices.tsx";
import { namesById } from "./entries.ts";
import { Offers } from "./offers.tsx";
import { Panels } from "./panels.tsx";
import { lineOf, type Names, textOf, titleOf } from "./words.ts";

/** The actions that the frame's menu has, and that need no place on the table. */
const IN_MENU = ["leave", "resign", "sitOut", "sitIn", "topUp", "addBot"];

function headline({ turn, waiting, state }: TableProps, names: Names): string {
  if (turn) return "Your move";
  if (waiting.length === 0) return titleOf(state.phase);
  return `Waiting for ${waiting.map((seat) => names[seat]).join(" and ")}`;
}

/** A table for any game, drawn from its outline, its view and its offers. */
export function GenericTable({ classes, table }: { classes: ClassOutline[]; table: TableProps }) {
  const { state, turn, chosen, session } = table;
  const names = namesOf(state.seats);
  const things = namesById(classes, state);
  const actions = table.actions.filter(({ name }) => !IN_MENU.includes(name));
  const prompt = useRef<HTMLElement>(null);
  // The control that had the focus has gone with the last turn.
  useLayoutEffect(() => {
    if (turn && document.activeElement === document.body) {
      prompt.current?.focus({ preventScroll: true });
    }
  }, [turn?.id]);

  const label: Label = (arg, value) => {
    const thing = things.get(`${arg.toLowerCase().replace(/s$/, "")}:${value}`);
    return thing ? `${thing} (${value})` : textOf(value, arg, names);
  };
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
          {chosen && <p>Your sealed choice: {lineOf(chosen.name, chosen.args, names)}</p>}
          {turn && <Offers key={turn.id} offers={turn.offers} label={label} send={by("move")} />}
          {actions.length > 0 && (
            <>
              <p class="muted">Out of turn, you may:</p>
              <Offers offers={actions} label={label} send={by("act")} />
            </>
          )}
        </section>
      )}
    </div>
  );
}
