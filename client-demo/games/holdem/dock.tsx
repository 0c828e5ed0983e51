import { bestFive } from "facedown/kits/cards";
import { useState } from "preact/hooks";
import type { Holdem } from "../../../schema/holdem.ts";
import type { TableProps } from "../../page.ts";
import { chipsText } from "../../pieces/amount.tsx";
import { keep, recall } from "../../shell/kept.ts";
import type { Sitter } from "./advance.ts";
import { CheckOrFold } from "./check-or-fold.tsx";
import { Choices } from "./choices.tsx";
import { handName, potName } from "./words.ts";

const AUTO_POST = "holdem-posts-blinds";

interface Props {
  table: TableProps<Holdem>;
  /** The pot whose winning five are lit. */
  pot: number;
  onPot(pot: number): void;
}

/** What the table is waiting for, as it concerns the viewer. */
function newsOf({ state, turn, waiting, actions, session }: Props["table"], own?: Sitter): string {
  if (turn) {
    if (state.phase === "blinds") return "The cards come once the blinds are in.";
    return state.phase === "showdown" ? "Show your cards, or muck them and give up the pot." : "";
  }
  if (state.over) return "";
  if (own && session) {
    if (actions.length === 0) return "You leave, and are paid, when this hand ends.";
    if (own.status === "away")
      return own.chips === 0
        ? "You are out of chips. Add some to play on."
        : "You are sitting out.";
    if (actions.some(({ name }) => name === "sitIn")) return "You sit out from the next hand.";
  }
  if (state.button < 0) return "The next hand starts when two players are ready.";
  if (own?.dealtOut) return "You are dealt in when the blinds come round.";
  if (own?.status === "waiting") return "You are dealt in from the next hand.";
  const names = waiting.map((seat) => state.seats[seat]?.name);
  if (names.length > 0) return `Waiting for ${names.join(" and ")}`;
  return session && !own && state.awards.length === 0 ? "You are watching." : "";
}

/** Who won each pot. With several, pressing one lights its winning five. */
function Winners({ table: { state }, pot: onShow, onPot }: Props) {
  const pots = [...new Set(state.awards.map(({ pot }) => pot))];
  return (
    <ul class="holdem-winners" aria-label="Winners">
      {pots.map((pot) => {
        const awards = state.awards.filter((award) => award.pot === pot);
        const five = awards[0]?.cards ?? [];
        const shares = awards.map(
          ({ seat, amount }) => `${state.seats[seat]?.name} wins ${chipsText(amount)}`,
        );
        const text = `${shares.join(", ")}${five.length > 0 ? ` · ${handName(five)}` : ""}`;
        return (
          <li key={pot}>
            {pots.length === 1 ? (
              text
            ) : (
              <button type="button" aria-pressed={pot === onShow} onClick={() => onPot(pot)}>
                <b>{potName(pot)}:</b> {text}
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** Below the table: the viewer's choices, or else what is going on. */
export function Dock(props: Props) {
  const { table } = props;
  const { state, seat, turn, session } = table;
  const own = seat === null ? undefined : state.seats[seat];
  const [autoPost, setAutoPost] = useState(() => recall(AUTO_POST) === true);
  function choose(wanted: boolean) {
    setAutoPost(wanted);
    keep(AUTO_POST, wanted);
  }

  const paid = state.awards.length > 0;
  const cards = own && own.hand.length > 0 ? [...own.hand, ...state.board] : [];
  const holding = cards.length >= 5 && !paid ? handName(bestFive(cards)) : undefined;
  const hasBlinds = own && session && !table.terms.rules.autoBlinds && !state.over;
  return (
    <div class={own && session ? "holdem-dock" : "holdem-dock looking-on"}>
      {paid && <Winners {...props} />}
      <p class="holdem-news">{newsOf(table, own)}</p>
      {holding && <p class="holdem-holding">You hold: {holding}</p>}
      {own && turn && (
        <Choices key={turn.id} {...{ table, autoPost }} player={own} offers={turn.offers} />
      )}
      <div class="holdem-ahead">
        {session && <CheckOrFold table={table} session={session} />}
        {hasBlinds && !paid && (!turn || state.phase === "blinds") && (
          <label class="holdem-auto">
            <input
              type="checkbox"
              checked={autoPost}
              onChange={(event) => choose(event.currentTarget.checked)}
            />
            Post my blinds for me
          </label>
        )}
      </div>
    </div>
  );
}
