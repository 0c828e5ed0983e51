import { useState } from "preact/hooks";
import { MAX_LAST_WORDS, type Nightfall, NOBODY, ROLES } from "../../../schema/nightfall.ts";
import { Dialog } from "../../design/dialog.tsx";
import type { TableProps } from "../../page.ts";
import { LineField } from "../../pieces/line-field.tsx";
import { counted, namesOf } from "../../pieces/words.ts";
import { Sign } from "./art.tsx";
import { A_ROLE, describe, POWERS } from "./words.ts";

type Table = TableProps<Nightfall>;

/** What the last night or vote came to. */
function newsOf({ state }: Table, type: "eaten" | "banished"): string | undefined {
  const seat = type === "eaten" ? state.victim : state.condemned;
  const role = state.seats[seat]?.shown;
  const nobody = type === "eaten" ? "nobodyEaten" : "nobodyBanished";
  return describe(role ? { type, seat, role } : { type: nobody }, namesOf(state.seats));
}

function statusOf(table: Table, covered: boolean): string | undefined {
  const { state, seat, turn, waiting } = table;
  const me = state.seats[seat ?? -1];
  const condemned = state.seats[state.condemned];
  const others = waiting.length > 0 ? `Waiting for ${counted(waiting.length, "player")}.` : "";
  switch (state.phase) {
    case "night":
      if (!turn) return `The village sleeps. ${others}`;
      return me?.role && !covered ? POWERS[me.role] : "Point at someone.";
    case "dawn":
      return newsOf(table, "eaten");
    case "talk":
      return `${newsOf(table, "eaten")} ${turn ? "Talk it over, and tap a suspect." : others}`;
    case "vote":
      return turn ? "Who is to be banished? Tap to vote, or to change it." : `The vote. ${others}`;
    case "lastWords":
      return turn ? "The vote fell on you." : `The vote fell on ${condemned?.name}, who may speak.`;
    default:
      return `${condemned?.lastWords ? `“${condemned.lastWords}” ` : ""}${newsOf(table, "banished")}`;
  }
}

function LastWords({ move }: Table) {
  const [words, setWords] = useState("");
  function say(event: Event) {
    event.preventDefault();
    void move("say", { words });
  }
  return (
    <form class="row" onSubmit={say}>
      <LineField
        label="Last words"
        value={words}
        min={0}
        max={MAX_LAST_WORDS}
        onChange={setWords}
      />
      <button type="submit" class="button primary" disabled={[...words].length > MAX_LAST_WORDS}>
        {words ? "Say it" : "Go quietly"}
      </button>
    </form>
  );
}

function Meeting({ state, seat, move }: Table) {
  const [claiming, setClaiming] = useState(false);
  const me = state.seats[seat ?? -1];
  const talking = state.phase === "talk";
  const voted = me?.vote !== NOBODY;
  return (
    <div class="row">
      {talking && (
        <button type="button" class="button" onClick={() => setClaiming(true)}>
          Claim a role
        </button>
      )}
      <button type="button" class="button primary" onClick={() => move("ready")}>
        {talking ? "Done talking" : voted ? "Lock my vote" : "Vote for nobody"}
      </button>
      {claiming && talking && (
        <Dialog title="Tell everyone that you are" onClose={() => setClaiming(false)}>
          <div class="stack">
            {ROLES.filter((role) => role !== me?.claim).map((role) => (
              <button
                key={role}
                type="button"
                class="button"
                onClick={() => {
                  setClaiming(false);
                  void move("claim", { role });
                }}
              >
                <Sign of={role} />
                {A_ROLE[role]}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </div>
  );
}

interface Props {
  table: Table;
  /** Whom the viewer has chosen tonight, but has yet to point at. */
  target: number | undefined;
  /** Whether the viewer has hidden their secrets from those beside them. */
  covered: boolean;
}

/** What is going on, and the controls of the viewer's turn. */
export function Prompt({ table, target, covered }: Props) {
  const { state, turn, move } = table;
  const asked = turn && state.phase;
  return (
    <section
      class={turn ? "nightfall-prompt yours" : "nightfall-prompt"}
      aria-label="Moves"
      data-in-view
    >
      <p aria-live="polite">{statusOf(table, covered)}</p>
      {asked === "night" && (
        <button
          type="button"
          class="button primary"
          disabled={target === undefined}
          onClick={() => move("point", { seat: target as number })}
        >
          <span>
            {target === undefined ? "Tap a player" : `Point at ${state.seats[target]?.name}`}
          </span>
        </button>
      )}
      {(asked === "talk" || asked === "vote") && <Meeting {...table} />}
      {asked === "lastWords" && <LastWords {...table} />}
    </section>
  );
}
