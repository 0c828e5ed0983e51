import { CLEAR_BONUS } from "../../schema/numero/score.ts";
import { sentence } from "../../schema/numero/sentences.ts";
import type { Numero } from "../../schema/numero/spec.ts";
import { Icon } from "../design/icon.tsx";
import type { TableProps } from "../page.ts";
import { useLatest } from "../pieces/use-turn.ts";
import { NumeroCard, nameOf } from "./card.tsx";
import type { Picks } from "./picks.ts";
import { draftLines, type Line, type Turn, turnLines } from "./working.ts";

const VERBS = {
  take: "took with",
  build: "built with",
  discard: "discarded",
  discardHand: "discarded",
  pass: "passed",
};

/** Equations side by side. */
export function Lines({ lines }: { lines: Line[] }) {
  return lines.map(({ text, kind }, at) => (
    <span key={`${at} ${text}`} class={`numero-line ${kind}`}>
      {text}
      {kind === "closed" && <Icon name="check" />}
    </span>
  ));
}

function Played({ turn, who }: { turn: Turn; who: string | undefined }) {
  return (
    <>
      <span class="numero-told">
        <bdi>{who}</bdi> {VERBS[turn.play]}
        <span class="unseen"> {turn.cards.map(nameOf).join(", ")}</span>
      </span>
      {turn.cards.map((card) => (
        <NumeroCard key={card} card={card} />
      ))}
      <Lines lines={turnLines(turn)} />
      {turn.cleared && <b class="numero-bonus">Cleared! +{CLEAR_BONUS}</b>}
    </>
  );
}

/** The arithmetic of the viewer's picks as they are made, or else of the last turn. */
export function Slate({ table, picks }: { table: TableProps<Numero>; picks: Picks }) {
  const { state, event, seat } = table;
  const last = useLatest(table, (told): told is Turn => told.type === "played");
  const names = state.seats.map(({ name }) => name);
  const lines = event ? [] : draftLines(state.centre, picks.draft, picks.offers("finish"));
  let content = <span class="muted">The sums of each play appear here.</span>;
  if (lines.length > 0) content = <Lines lines={lines} />;
  else if (event && event.type !== "played") content = <span>{sentence(event, names)}</span>;
  else if (last)
    content = <Played turn={last} who={last.seat === seat ? "You" : names[last.seat]} />;
  return (
    <div class="numero-slate" aria-live="polite">
      {content}
    </div>
  );
}
