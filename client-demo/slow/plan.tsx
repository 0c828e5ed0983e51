// Moves set in advance, for any game. They are chosen from what the seat has been offered before.
import type { Move, Offer } from "facedown";
import { useEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { captionsFor } from "../generic/captions.ts";
import { Offers } from "../generic/offers.tsx";
import { titleOf } from "../generic/words.ts";
import type { Live } from "../match/live.ts";
import { memorize, memoryOf } from "../match/memory.ts";
import type { Frame } from "../page.ts";
import { usePlan } from "./use-plan.ts";
import "../generic/generic.css";
import "./slow.css";

/** The most that the server takes. */
const MOST_MOVES = 8;

const captionsOf = ({ session, info, page }: Live) =>
  captionsFor(info.classes, session, page.moveWords);

/** What the game says that some moves do, for a page that has no words of its own for them. */
function Meanings({ live: { info, page }, offers }: { live: Live; offers: Offer[] }) {
  const names = [...new Set(offers.map(({ name }) => name))].filter((name) => info.meanings[name]);
  if (page.moveWords) return null;
  return names.map((name) => (
    <p key={name} class="muted plan-meanings">
      <b>{titleOf(name)}:</b> {info.meanings[name]?.replaceAll("`", "")}
    </p>
  ));
}

/** Whether the frame offers the viewer to set moves in advance now. */
export function mayPlan({ session: { state, seat, turn, actions }, info, page }: Live): boolean {
  const playing = seat !== null && state.round > 0 && !state.over && actions.length > 0;
  return (
    info.turnBased && playing && (!turn || !!turn.optional) && !page.ownActions?.includes("plan")
  );
}

/** Asks for some moves, in the order in which to try them. */
export function PlanDialog({ live, onClose }: { live: Live; onClose(): void }) {
  const { session } = live;
  const captions = captionsOf(live);
  const [plan, setPlan] = usePlan(session);
  const [moves, setMoves] = useState(plan?.moves ?? []);
  const [repeat, setRepeat] = useState(plan?.repeat ?? false);
  const [offers] = useState(() => memoryOf(session.id).offers ?? []);
  const buttons = useRef<HTMLDivElement>(null);
  // A long list of offers would hide the move that was just added, and the way to set it.
  useEffect(() => void buttons.current?.scrollIntoView({ block: "nearest" }), [moves]);
  async function add(move: Move) {
    const isNew = !moves.some((other) => JSON.stringify(other) === JSON.stringify(move));
    if (isNew) setMoves([...moves, move]);
  }
  const save = async () => (await setPlan(moves, repeat)) && onClose();
  return (
    <Dialog title="Set moves in advance" onClose={onClose}>
      <div class="stack plan">
        <p class="muted">
          When your turn comes, the first of your moves that is legal is made. If none is, you are
          asked as usual. Nobody else is told. The moves are dropped when the round ends.
        </p>
        <p>
          {offers.length > 0
            ? "Choose from what you were offered on earlier turns:"
            : "Once you have had a turn in this browser, you can choose from its moves here."}
        </p>
        <Meanings live={live} offers={offers} />
        {moves.length < MOST_MOVES && <Offers offers={offers} captions={captions} send={add} />}
        {moves.length > 0 && (
          <>
            <ol aria-label="Your moves">
              {moves.map((move) => (
                <li key={JSON.stringify(move)}>{captions.move(move)}</li>
              ))}
            </ol>
            <label class="row">
              <input type="checkbox" checked={repeat} onChange={() => setRepeat(!repeat)} />
              Every turn, until I am offered other moves
            </label>
            <div ref={buttons} class="row plan-buttons">
              <button type="button" class="button primary" onClick={save}>
                Set these moves
              </button>
              <button type="button" class="button" onClick={() => setMoves([])}>
                Start over
              </button>
            </div>
          </>
        )}
      </div>
    </Dialog>
  );
}

/** Shows the plan that stands. It also remembers each turn's offers, for the dialog. */
export function PlanNotice({ live, frame: { turn, after } }: { live: Live; frame: Frame }) {
  const { session, page } = live;
  const [plan, setPlan] = usePlan(session);
  useEffect(() => {
    // Offers can be long, and the browser's room for them is small.
    if (after.over && memoryOf(session.id).offers) memorize(session.id, { offers: undefined });
    if (!turn) return;
    const { offers = [] } = memoryOf(session.id);
    const others = offers.filter(({ name }) => !turn.offers.some((it) => it.name === name));
    const all = [...turn.offers, ...others];
    memorize(session.id, { offers: all.filter(({ name }) => name !== "undo") });
  }, [turn?.id, after.over]);
  if (!plan || page.ownActions?.includes("plan")) return null;
  const moves = plan.moves.map(captionsOf(live).move).join(", or else ");
  return (
    <p class="notice wrapping">
      Set in advance{plan.repeat && ", for every turn of this round"}: {moves}.
      <button type="button" class="button" onClick={() => setPlan([])}>
        Drop the plan
      </button>
    </p>
  );
}
