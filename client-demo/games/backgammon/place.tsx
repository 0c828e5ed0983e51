import { BAR, OFF } from "../../../schema/backgammon/position.ts";
import type { Step } from "../../../schema/backgammon/steps.ts";

/** The colour of each seat's checkers. */
export const COLOURS = ["white", "red"];
/** A taller stack shows its count on the last checker. */
const TALLEST = 5;

/** One point, one half of the bar or one tray. */
export interface Spot {
  /** Counted from the near side, or for the far side's bar and tray from theirs. */
  place: number;
  half: "near" | "far";
  owner: number;
  count: number;
  /** How many checkers the last play brought here, and how many it took away. */
  arrived: number;
  left: number;
}

interface Props extends Spot {
  /** Absent unless it can be pressed. */
  press?(): void;
  held?: boolean;
  /** The steps that bring the held checker here. */
  route?: Step[];
}

function columnOf(place: number): number {
  if (place === OFF) return 14;
  if (place === BAR) return 7;
  const across = place > 12 ? place - 12 : 13 - place;
  return across > 6 ? across + 1 : across;
}

function nameOf({ place, count, owner, route, arrived }: Props): string {
  const where = place === BAR ? "Bar" : place === OFF ? "Off" : `Point ${place}`;
  const what = count > 0 || place % BAR === 0 ? `${count} ${COLOURS[owner]}` : "empty";
  const how = route && `, move here with ${route.map(({ die }) => die).join(" and ")}`;
  return `${where}: ${what}${arrived > 0 ? ", just played" : ""}${how ?? ""}`;
}

/** A place on the board with its checkers. It can be pressed to move from it or to it. */
export function Place(props: Props) {
  const { place, half, owner, count, arrived, left, press, held, route } = props;
  const kind = place === BAR ? "bar" : place === OFF ? "tray" : place % 2 ? "odd" : "even";
  const drawn = place === OFF ? count : Math.min(count, TALLEST);
  return (
    <button
      type="button"
      class={`backgammon-place on-${kind} ${half}${route ? " target" : ""}`}
      style={{ gridColumn: String(columnOf(place)) }}
      data-place={place}
      aria-label={nameOf(props)}
      aria-pressed={press && !route ? held : undefined}
      disabled={!press}
      onClick={press}
    >
      <span class="backgammon-number">{place === OFF ? "off" : place !== BAR && place}</span>
      {Array.from({ length: drawn }, (_, at) => (
        <span
          key={at}
          class={`backgammon-checker ${COLOURS[owner]}${at >= drawn - arrived ? " arrived" : ""}${at === drawn - 1 ? " top" : ""}`}
        >
          {at === drawn - 1 && count > drawn && count}
        </span>
      ))}
      {left > 0 && drawn < TALLEST && !route && <span class="backgammon-trace" />}
      {route && (
        <span class="backgammon-landing">{route.reduce((pips, { die }) => pips + die, 0)}</span>
      )}
    </button>
  );
}
