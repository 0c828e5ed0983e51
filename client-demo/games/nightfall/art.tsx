import type { Role } from "../../../schema/nightfall.ts";

/** Each is a shape, and the marks that are cut out of it. */
const FIGURES: Record<Role, { colour: string; shape: string; marks: string }> = {
  wolf: {
    colour: "#ff9a8a",
    shape: "M5 3l10 8h10l10-8 1 16 3 6-9 4-7 9h-6l-7-9-9-4 3-6z",
    marks: "M10 18l7 3-1 3-5-2zM30 18l-7 3 1 3 5-2zM17 30h6l-3 4z",
  },
  seer: {
    colour: "#c9b2ff",
    shape: "M1 22q19-22 38 0-19 22-38 0zM19 2h2v6h-2zM7 6l2-1 3 6-2 1zM33 6l-2-1-3 6 2 1z",
    marks: "M20 14l2.5 5.5L28 22l-5.5 2.5L20 30l-2.5-5.5L12 22l5.5-2.5z",
  },
  healer: {
    colour: "#86e3ae",
    shape: "M14 2h12v4h-2v8a13 13 0 1 1-8 0V6h-2z",
    marks: "M18 19h4v5h5v4h-5v5h-4v-5h-5v-4h5z",
  },
  villager: {
    colour: "#f2c45a",
    shape: "M20 3l8 7V5h4v9l7 6h-5v17H6V20H1z",
    marks: "M11 37V24h7v13zM23 23h7v7h-7z",
  },
};

/** The sign of a role. It is decoration: name the role beside it. */
export function Sign({ of }: { of: Role }) {
  const { colour, shape, marks } = FIGURES[of];
  return (
    <svg class="nightfall-sign" viewBox="0 0 40 40" aria-hidden="true">
      <path d={shape} fill={colour} />
      <path d={marks} fill="#14162b" />
    </svg>
  );
}

/** Roofs under the moon, and a pair of eyes in the wood. */
export function Emblem() {
  return (
    <svg viewBox="0 0 160 90" aria-hidden="true">
      <rect width="160" height="90" fill="#232a5c" />
      <circle cx="62" cy="34" r="27" fill="#fbf5e6" opacity=".12" />
      <circle cx="62" cy="34" r="19" fill="#fbf5e6" />
      <path
        d="M14 14h0M30 30h0M104 12h0M122 24h0M146 9h0"
        stroke="#fbf5e6"
        stroke-width="1.5"
        stroke-linecap="round"
      />
      <path
        d="M0 90V66l13-11 13 11v4h5V58l15-13 7 6v-6h4v10l4 3v12h5v-6l11-9 11 9v10h8l9-18h-5l10-20 10 20h-4l7 12 8-20h-5l11-22 11 22h-5l12 24v20z"
        fill="#0d1024"
      />
      <path d="M10 68h6v7h-6zM38 61h5v6h-5zM49 61h5v6h-5zM74 68h6v7h-6z" fill="#f2c45a" />
      <path d="M119 72l8 3-1 3-6-2zM140 72l-8 3 1 3 6-2z" fill="#ff6f5e" />
    </svg>
  );
}
