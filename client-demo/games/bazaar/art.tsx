import type { Good } from "../../../schema/bazaar/goods.ts";

/** Each good's shapes with their colours, the lowest first, in a box of 40 by 40. */
const SHAPES: Record<Good, [path: string, colour: string][]> = {
  amber: [
    ["M11 6h18l9 11-18 19L2 17z", "#f5a623"],
    ["M11 6h18l-3 11H14zM14 17h12l-6 19z", "#ffd27a"],
  ],
  silk: [
    ["M9 7h22v26H9zM31 26q8 2 7 11h-3q1-6-4-7z", "#c59bff"],
    ["M9 14l22-4v2L9 16zM9 21l22-4v2L9 23zM9 28l22-4v2L9 30z", "#7c4fc4"],
    ["M5 3h30v5H5zM5 32h28v5H5z", "#e9d7b4"],
  ],
  spice: [
    ["M6 23Q16 2 20 3t14 20z", "#ff6b57"],
    ["M2 22h36q-1 11-12 13v2H14v-2Q3 33 2 22z", "#e9d7b4"],
  ],
  tea: [
    ["M6 32Q2 6 36 4q2 32-28 30z", "#6fd68f"],
    ["M2 37L28 11l1 1L4 39zM14 24v-9h1v8l10 1v1z", "#1f7a45"],
  ],
};

const Shapes = ({ of }: { of: Good }) => (
  <>
    {SHAPES[of].map(([path, colour]) => (
      <path key={path} d={path} fill={colour} />
    ))}
  </>
);

/** A picture of a good. It is decoration: name the good beside it. */
export function Ware({ of }: { of: Good }) {
  return (
    <svg class="bazaar-ware" viewBox="0 0 40 40" aria-hidden="true">
      <Shapes of={of} />
    </svg>
  );
}

/** A stall under its awning. */
export function Emblem() {
  return (
    <svg viewBox="0 0 160 90" aria-hidden="true">
      <rect width="160" height="90" fill="#3b1d2a" />
      {[0, 1, 2, 3, 4, 5, 6, 7].map((at) => (
        <path
          key={at}
          d={`M${at * 20} 0h20v16a10 10 0 0 1-20 0z`}
          fill={at % 2 ? "#fbf5e6" : "#c0243a"}
        />
      ))}
      <path d="M0 72h160v18H0z" fill="#7a4a26" />
      <path d="M0 70h160v4H0z" fill="#b9793f" />
      {(Object.keys(SHAPES) as Good[]).map((good, at) => (
        <g key={good} transform={`translate(${8 + at * 37} 39) scale(.84)`}>
          <Shapes of={good} />
        </g>
      ))}
    </svg>
  );
}
