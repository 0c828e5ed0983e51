import "./pieces.css";

const KINDS = [
  { worth: 5000, colour: "#d9772b" },
  { worth: 500, colour: "#7b4bc4" },
  { worth: 100, colour: "#4a5170" },
  { worth: 25, colour: "#2b7fd0" },
  { worth: 5, colour: "#cf3347" },
  { worth: 1, colour: "#a9b2b8" },
];
const MOST_STACKS = 3;
const TALLEST = 7;

/** An amount as stacks. It starts from a chip that it holds twice, so that a pile looks like one. */
function stacksOf(amount: number) {
  const stacks: { colour: string; count: number }[] = [];
  let left = amount;
  for (const { worth, colour } of KINDS) {
    const count = Math.floor(left / worth);
    if (count < (stacks.length === 0 && worth > 1 ? 2 : 1)) continue;
    stacks.push({ colour, count: Math.min(count, TALLEST) });
    left -= count * worth;
  }
  return stacks.slice(0, MOST_STACKS);
}

/** A pile of chips with its amount. `--chip` sets the width of a chip. */
export function Chips({ amount }: { amount: number }) {
  return (
    <span class="chips">
      {stacksOf(amount).map(({ colour, count }) => (
        <svg key={colour} viewBox={`0 0 32 ${15 + count * 4}`} aria-hidden="true">
          {Array.from({ length: count }, (_, at) => (count - 1 - at) * 4).map((y) => (
            <g key={y} transform={`translate(16 ${y + 7.5})`} fill={colour}>
              <path d="M-15 0v4a15 7 0 0 0 30 0V0z" stroke="#0009" stroke-width=".8" />
              <path d="M-10 5v4M0 7v4M10 5v4" stroke="#fbf5e6" stroke-width="3" />
              <ellipse rx="15" ry="7" stroke="#fff5" stroke-width=".6" />
              <ellipse rx="10" ry="4.3" stroke="#fbf5e6" stroke-dasharray="4 2" />
            </g>
          ))}
        </svg>
      ))}
      <b>{amount.toLocaleString("en")}</b>
      <span class="unseen"> chips</span>
    </span>
  );
}
