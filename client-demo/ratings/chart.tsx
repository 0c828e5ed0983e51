import type { RatingChange } from "facedown/client";
import { ratingText } from "./wording.ts";

const [WIDTH, HEIGHT] = [340, 150];
const MARGIN = { left: 30, right: 10, top: 10, bottom: 22 };
const MAX_DOTS = 40;

/** Round values from below the lowest rating to above the highest. */
function gridOf(ratings: number[]): number[] {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const step = [1, 2, 5, 10, 20].find((each) => (high - low) / each <= 4) ?? 50;
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: steps + 1 }, (_, at) => (first + at) * step);
}

/** A line of the rating after each match. `history` is the newest first, and is not empty. */
export function Chart({ history }: { history: RatingChange[] }) {
  const played = [...history].reverse();
  const { number, rating, change } = played[0] as RatingChange;
  const ratings = [rating - change, ...played.map((each) => each.rating)];
  const grid = gridOf(ratings);
  const [low = 0, high = 1] = [grid[0], grid.at(-1)];
  const [right, bottom] = [WIDTH - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = (at: number) => MARGIN.left + (at / played.length) * (right - MARGIN.left);
  const y = (value: number) => bottom - ((value - low) / (high - low)) * (bottom - MARGIN.top);
  const [from, to] = [ratings[0], ratings.at(-1)].map((value = 0) => ratingText(value));
  return (
    <svg
      class="rating-chart"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`Your rating went from ${from} to ${to} in ${played.length} rated ${played.length === 1 ? "match" : "matches"}`}
    >
      {grid.map((value) => (
        <g key={value}>
          <line x1={MARGIN.left} x2={right} y1={y(value)} y2={y(value)} />
          <text x={MARGIN.left - 6} y={y(value) + 4} text-anchor="end">
            {String(value).replace("-", "−")}
          </text>
        </g>
      ))}
      <text x={MARGIN.left} y={HEIGHT - 4}>
        {number === 1 ? "Start" : `Match ${number - 1}`}
      </text>
      <text x={right} y={HEIGHT - 4} text-anchor="end">
        Match {number - 1 + played.length}
      </text>
      <polyline points={ratings.map((value, at) => `${x(at)},${y(value)}`).join(" ")} />
      {played.length <= MAX_DOTS &&
        played.map((each, at) => (
          <circle key={each.number} cx={x(at + 1)} cy={y(each.rating)} r="3" />
        ))}
    </svg>
  );
}
