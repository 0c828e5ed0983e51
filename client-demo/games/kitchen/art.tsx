import type { ComponentChildren } from "preact";

const SEEDS = "M-18-14l4-2M-3-21h4M13-16l4 2M-7-9l4 1M22-6l3 3M-27-3l3-3M7-7l4-1";
const LEAF =
  "M0-30q10-6 16 3 12-1 12 11 10 6 3 16 6 11-6 16-2 12-14 10-10 9-19 0-13 3-15-9-12-5-6-16-7-11 3-17 0-12 12-11 6-9 14-3z";

function Patty({ fill, side, marks, ink }: Record<"fill" | "side" | "marks" | "ink", string>) {
  return (
    <>
      <path d="M-37-4v9a37 24 0 0 0 74 0v-9z" fill={side} />
      <ellipse cy="-4" rx="37" ry="24" fill={fill} />
      <path d={marks} fill="none" stroke={ink} stroke-width="4" />
    </>
  );
}

function Slice({ at }: { at: string }) {
  return (
    <g transform={`translate(${at})`}>
      <circle r="24" fill="#e23b2e" />
      <circle r="16" fill="#ff8f6b" stroke="none" />
      <path d="M0-17v34M-15-8l30 16M15-8l-30 16" stroke="#e23b2e" stroke-width="4" />
    </g>
  );
}

/** Every drawing, each in a square of 100 around the origin. */
const DRAWINGS: Record<string, ComponentChildren> = {
  "bun-ready": (
    <>
      <path d="M-35 13h70q2 16-14 16h-42q-16 0-14-16z" fill="#d9933f" />
      <path d="M-38 7q0-38 38-38T38 7q0 5-6 5h-64q-6 0-6-5z" fill="#f0b15a" />
      <path d={SEEDS} stroke="#fff6dc" stroke-width="3.5" />
    </>
  ),
  "patty-raw": (
    <Patty
      fill="#f2969c"
      side="#d56f79"
      ink="#ffe1df"
      marks="M-20-8h3M-4-16h3M14-10h3M-8 3h3M12 6h3"
    />
  ),
  "patty-ready": (
    <Patty
      fill="#9a5a30"
      side="#70391b"
      ink="#4b2410"
      marks="M-24 2l18-20M-11 9l24-27M6 11l18-20"
    />
  ),
  "patty-burnt": (
    <Patty fill="#2c2727" side="#171414" ink="#ff7a3d" marks="M-22-6l10 5 7-9 9 12 8-8 10 3" />
  ),
  "tomato-raw": (
    <>
      <ellipse cy="3" rx="35" ry="31" fill="#e23b2e" />
      <path d="M-25 0q1-11 9-15" fill="none" stroke="#ffb3a0" stroke-width="5" />
      <path d="M0-36l4 10 14-3-8 9 7 8-14-3-3 9-4-9-14 2 8-8-7-8 14 3z" fill="#4fa83d" />
    </>
  ),
  "tomato-ready": (
    <>
      <Slice at="-14 -10" />
      <Slice at="15 -4" />
      <Slice at="-3 14" />
    </>
  ),
  "lettuce-raw": (
    <>
      <path d={LEAF} transform="scale(1.15)" fill="#3f9a3a" />
      <circle r="22" fill="#a6de6e" />
      <path d="M-19-10Q6-8 4 21M18-12Q2-12-3-5M20 7Q12 2 4 6" fill="none" stroke="#3f8a30" />
    </>
  ),
  "lettuce-ready": (
    <>
      {["-16 -12", "17 -8", "-2 16"].map((at) => (
        <g key={at} transform={`translate(${at}) scale(.68) rotate(25)`} stroke-width="4">
          <path d={LEAF} fill="#8fd65a" />
          <path d="M0 22v-40M0 8l-13-11M0 2l13-11" fill="none" stroke="#eaffc9" />
        </g>
      ))}
    </>
  ),
  steam: (
    <path
      d="M-16-24q-7-7 0-13t0-11M0-27q-7-6 0-11t0-10M16-24q-7-7 0-13t0-11"
      fill="none"
      stroke="#fff"
      stroke-width="4"
    />
  ),
  plate: (
    <>
      <circle r="47" fill="#fdfcf7" stroke-width="2" />
      <circle r="41" fill="none" stroke="#5b9bd1" stroke-width="2" />
      <circle r="32" fill="#eef0ee" stroke="none" />
    </>
  ),
  mat: (
    <rect
      x="-46"
      y="-46"
      width="92"
      height="92"
      rx="12"
      fill="#b8483e"
      stroke="#f6dcc0"
      stroke-dasharray="5 5"
    />
  ),
  crate: (
    <>
      <rect x="-47" y="-47" width="94" height="94" rx="6" fill="#c8924f" />
      <rect x="-37" y="-37" width="74" height="74" rx="3" fill="#6e4622" />
      <path
        d="M-37-13h74M-37 12h74M-47-47l10 10M47-47l-10 10M-47 47l10-10M47 47l-10-10"
        stroke-width="2"
      />
    </>
  ),
  board: (
    <>
      <rect x="-46" y="-42" width="92" height="84" rx="13" fill="#efcf94" />
      <path d="M-34-24h30M-30 0h22M-35 24h34" stroke="#d3aa66" />
      <path d="M34-34V12H19q-3-32 15-46z" fill="#e6edf2" />
      <rect x="25" y="12" width="9" height="24" rx="3" fill="#3b2a22" />
    </>
  ),
  stove: (
    <>
      <rect x="-47" y="-47" width="94" height="94" rx="9" fill="#454d57" />
      <circle r="38" fill="none" stroke="#ff8a2b" stroke-width="8" stroke-dasharray="1 11" />
      <path d="M20 20l21 21" stroke="#14161a" stroke-width="10" />
      <circle r="33" fill="#23262c" stroke="#aab3bd" />
      <path
        d="M0-18q16 14 11 26-4 8-11 8t-11-8q-3-8 4-14 1 6 4 6 4-8 3-18z"
        fill="#ff9d33"
        stroke="none"
      />
    </>
  ),
  hatch: (
    <>
      <rect x="-48" y="-44" width="96" height="88" rx="8" fill="#ffe9b0" />
      <path
        d="M-48-44h96v18a9.6 9 0 0 1-19.2 0 9.6 9 0 0 1-19.2 0 9.6 9 0 0 1-19.2 0 9.6 9 0 0 1-19.2 0 9.6 9 0 0 1-19.2 0z"
        fill="#d8453b"
      />
      <path d="M-19-42v17M19-42v17" stroke="#fff6e6" stroke-width="15" stroke-linecap="butt" />
      <circle cy="-3" r="4" fill="#cfd8de" />
      <path d="M-28 28a28 28 0 0 1 56 0z" fill="#cfd8de" />
      <path d="M-35 30h70" stroke-width="5" />
    </>
  ),
  bin: (
    <>
      <path d="M-29-22h58l-6 65h-46z" fill="#6f8f86" />
      <path d="M-13-10l2 41M0-10v41M13-10l-2 41" stroke="#3d554e" stroke-width="4" />
      <path d="M-11-33v-9h22v9" fill="none" stroke-width="4" />
      <rect x="-36" y="-33" width="72" height="12" rx="5" fill="#93b3a9" />
    </>
  ),
};

/** The drawings, for `Art` to refer to. Put it once in whatever shows any. */
export function Drawings() {
  return (
    <svg class="unseen" aria-hidden="true">
      <defs>
        {Object.entries(DRAWINGS).map(([name, drawing]) => (
          <g
            key={name}
            id={`kitchen-${name}`}
            stroke="#33200f"
            stroke-width="3"
            stroke-linecap="round"
            stroke-linejoin="round"
          >
            {drawing}
          </g>
        ))}
      </defs>
    </svg>
  );
}

/** Some drawings, one over another, and around their middle the foods that lie on them. */
export function Art({ of, holding = [] }: { of: string[]; holding?: string[] }) {
  const reach = holding.length > 1 ? 19 : 0;
  return (
    <svg viewBox="-50 -50 100 100" aria-hidden="true">
      {of.map((name) => (
        <use key={name} href={`#kitchen-${name}`} />
      ))}
      {holding.map((food, at) => {
        const turn = 215 + (360 * at) / holding.length;
        const transform = `rotate(${turn}) translate(${reach}) rotate(${-turn}) scale(.56)`;
        return <use key={food} href={`#kitchen-${food}-ready`} transform={transform} />;
      })}
    </svg>
  );
}
