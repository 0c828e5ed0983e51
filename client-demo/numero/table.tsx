import type { Plain } from "facedown";
import { useState } from "preact/hooks";
import { score } from "../../schema/numero/score.ts";
import type { Numero } from "../../schema/numero/spec.ts";
import type { Player } from "../../schema/numero/state.ts";
import { Dialog } from "../design/dialog.tsx";
import type { TableProps } from "../page.ts";
import { Chips } from "../pieces/chips.tsx";
import { SeatPlate } from "../pieces/seat-plate.tsx";
import { NumeroCard, nameOf } from "./card.tsx";
import { Centre } from "./centre.tsx";
import { type Picks, usePicks } from "./picks.ts";
import { Prompt } from "./prompt.tsx";
import { Scores } from "./scores.tsx";
import { Slate } from "./slate.tsx";

type Props = TableProps<Numero>;

function Place({ table, player }: { table: Props; player: Plain<Player> }) {
  const { state } = table;
  const { won, clears, total, cardCount, seat } = player;
  const running = state.history.at(-1)?.round !== state.round;
  return (
    <div class="numero-place">
      <SeatPlate player={player} table={table}>
        <b class="numero-points">
          {total + (running ? score({ won: won.length, clears, held: 0 }) : 0)}
          <small>points</small>
        </b>
      </SeatPlate>
      <div class="numero-tally">
        {seat !== table.seat && (
          <span class="numero-backs" role="img" aria-label={`${cardCount} in hand`}>
            {Array.from({ length: cardCount }, (_, at) => (
              <NumeroCard key={at} />
            ))}
          </span>
        )}
        <span class="tag">{won.length} won</span>
        {clears > 0 && <span class="tag">cleared ×{clears}</span>}
        {state.seats.length > 1 && seat === state.lastTaker && <span class="tag">took last</span>}
      </div>
    </div>
  );
}

function Hand({ table, picks, cards }: { table: Props; picks: Picks; cards: number[] }) {
  const { draft, piece } = picks;
  const kept = cards.filter((card) => !draft.wilds.some((wild) => wild.card === card));
  return (
    <fieldset
      class={table.turn ? "numero-hand asked" : "numero-hand"}
      aria-label="Your hand"
      data-in-view
    >
      {kept.map((card) => (
        <button
          key={card}
          type="button"
          class="numero-pick"
          aria-label={nameOf(card)}
          aria-pressed={card === (draft.play ? draft.card : piece)}
          disabled={!picks.allowsCard(card)}
          onClick={() => picks.pickCard(card)}
        >
          <NumeroCard card={card} />
        </button>
      ))}
    </fieldset>
  );
}

function Heading({ state, terms }: Props) {
  const [open, setOpen] = useState(false);
  const { level, rounds, stake }: { level: number; rounds?: number; stake?: number } = terms.rules;
  return (
    <div class="numero-heading">
      <span class="numero-deck">
        {state.deckCount > 0 && <NumeroCard />}
        {state.wentOut >= 0 && state.phase === "play" ? "Last plays" : `${state.deckCount} to draw`}
      </span>
      <span class="numero-terms">
        {rounds && (
          <span>
            Round {state.round} of {rounds}
          </span>
        )}
        <span>Level {level}</span>
      </span>
      {stake ? <Chips amount={stake * state.seats.length} /> : null}
      {rounds && (
        <button type="button" class="button quiet" onClick={() => setOpen(true)}>
          Scores
        </button>
      )}
      {open && (
        <Dialog wide title="Scores" onClose={() => setOpen(false)}>
          <Scores state={state} />
        </Dialog>
      )}
    </div>
  );
}

/** The table of both Numero games, with the viewer at the bottom. */
export function Table(props: Props) {
  // A turn is shown on the table as it was, so that the piles which it took can be seen.
  const table = props.event?.type === "played" ? { ...props, state: props.before } : props;
  const { state, seat, event, session } = table;
  const picks = usePicks(table);
  const own = state.seats[seat ?? -1];
  const others = [...state.seats.slice((seat ?? -1) + 1), ...state.seats.slice(0, seat ?? 0)];
  const scored = !event && state.history.at(-1)?.round === state.round;
  return (
    <div ref={picks.ref} class="felt numero" aria-busy={picks.busy}>
      <Heading {...table} />
      <div class="numero-others">
        {others.map((player) => (
          <Place key={player.seat} table={table} player={player} />
        ))}
      </div>
      <div class="numero-middle">
        {(!scored || state.centre.length > 0) && <Centre table={table} picks={picks} />}
        {scored && <Scores state={state} from={-1} />}
      </div>
      <Slate table={table} picks={picks} />
      {own && (
        <div class="numero-own">
          <Place table={table} player={own} />
          <Hand table={table} picks={picks} cards={own.hand} />
        </div>
      )}
      {session && !state.over && <Prompt table={table} picks={picks} />}
    </div>
  );
}
