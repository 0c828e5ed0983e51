import { useRef } from "preact/hooks";
import type { Direction } from "../../../schema/wordshift/words.ts";
import { preventFling } from "../../design/fling.ts";
import { Drawing } from "./art.tsx";
import type { Props } from "./words.ts";

const LEAST_SWIPE = 24;

const at = ({ x, y }: { x: number; y: number }) => ({ translate: `${x * 100}px ${y * 100}px` });

function directionOf(across: number, down: number): Direction | undefined {
  if (Math.hypot(across, down) < LEAST_SWIPE) return undefined;
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "right" : "left";
  return down > 0 ? "down" : "up";
}

/** The board in words, for those who cannot see it. */
function Cells({ state: { width, height, pieces } }: Pick<Props, "state">) {
  const names = (x: number, y: number) =>
    Object.values(pieces)
      .filter((piece) => piece.x === x && piece.y === y)
      .map(({ kind, word }) => (word ? `the word ${kind}` : kind));
  const row = (y: number) =>
    Array.from({ length: width }, (_, x) => names(x, y).join(" with ") || "empty").join(", ");
  return (
    <ol class="unseen" aria-label="The board, row by row">
      {Array.from({ length: height }, (_, y) => (
        <li key={y}>{row(y)}</li>
      ))}
    </ol>
  );
}

/** The pieces, which slide from cell to cell because each keeps its element. */
export function Board({ table, onSwipe }: { table: Props; onSwipe(direction: Direction): void }) {
  const { state, played, after } = table;
  const { width, height, sentences } = state;
  const start = useRef<PointerEvent | null>(null);
  const lit = new Set(sentences.flatMap(({ tiles }) => tiles));
  const yours = sentences.filter(({ property }) => property === "you").map((rule) => rule.subject);
  const winners = played.flatMap((event) => (event.type === "won" ? event.ids : []));
  const pieces = Object.values(state.pieces).map((piece) => {
    const you = !piece.word && yours.some((noun) => noun === piece.kind);
    return { ...piece, you, layer: you ? 2 : Number(piece.word) };
  });

  function release({ clientX, clientY }: PointerEvent) {
    const from = start.current;
    start.current = null;
    const direction = from && directionOf(clientX - from.clientX, clientY - from.clientY);
    if (direction) onSwipe(direction);
  }

  return (
    <div
      class={`wordshift-board${state.lost ? " lost" : ""}${table.turn ? " live" : ""}`}
      style={{ "--shape": String(width / height) }}
      onPointerDown={(event) => {
        start.current = event;
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerUp={release}
      onTouchMove={table.turn ? preventFling : undefined}
      data-in-view
      data-repeats
    >
      <svg viewBox={`0 0 ${width * 100} ${height * 100}`} aria-hidden="true">
        <pattern id="wordshift-ground" width="200" height="200" patternUnits="userSpaceOnUse">
          <path d="M0 0h100v200h100V100H0z" fill="#ffffff0a" />
        </pattern>
        <rect width="100%" height="100%" fill="url(#wordshift-ground)" />
        {pieces
          .sort((a, b) => a.layer - b.layer)
          .map((piece) => (
            <g key={piece.id} class="wordshift-piece" style={at(piece)} data-id={piece.id}>
              {piece.you && <circle class="wordshift-you" cx="50" cy="50" r="47" />}
              <g
                key={piece.kind}
                class={`wordshift-shape${winners.includes(piece.id) ? " won" : ""}`}
              >
                <Drawing kind={piece.kind} word={piece.word} lit={lit.has(piece.id)} />
              </g>
            </g>
          ))}
        {played.map(
          (event) =>
            event.type === "destroyed" && (
              <g key={`${after.step}.${event.id}`} style={at(event)}>
                <g class="wordshift-shape gone">
                  <Drawing kind={event.kind} word={event.word} />
                </g>
              </g>
            ),
        )}
      </svg>
      <Cells state={state} />
    </div>
  );
}
