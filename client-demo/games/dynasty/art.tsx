// A card's picture is made from its name, so that a new card needs no drawing.
import type { ComponentType } from "preact";

type Pick = <T>(options: readonly [T, ...T[]]) => T;

function pickerFor(name: string): Pick {
  let seed = [...name].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), 7);
  return (options) => {
    seed = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) + 1;
    return options[(seed >>> 8) % options.length] ?? options[0];
  };
}

const INK = "#1d1a24";
const HUES: Record<string, number> = { Reed: 170, Ember: 14 };

function Roof({ x, y, half }: { x: number; y: number; half: number }) {
  return (
    <>
      <path d={`M${x - half + 6} ${y}v11h${2 * half - 12}v-11z`} fill="#f3e6c8" />
      <path d={`M${x - 2} ${y + 4}h4v7h-4z`} />
      <path
        d={`M${x - half - 2} ${y - 2}q7 1 10-6h${2 * half - 16}q3 7 10 6l-4 4H${x - half + 2}z`}
      />
    </>
  );
}

const SUBJECTS: Record<string, ComponentType<{ pick: Pick; tint: string }>> = {
  stronghold: () => (
    <>
      <path d="M14 60l6-12h60l6 12z" />
      <Roof x={50} y={38} half={31} />
      <Roof x={50} y={25} half={22} />
      <Roof x={50} y={13} half={14} />
    </>
  ),
  holding: ({ pick }) => {
    const x = pick([38, 48, 60]);
    return (
      <>
        <path
          d={pick([
            "M12 56l7-30 7 30z",
            "M84 56V36q-14-2-6-12 8-10 15 0 6 10-7 12v20z",
            "M8 56V40H5v-3h22v3h-3v16h-3V40H11v16z",
          ])}
        />
        <Roof x={x} y={43} half={pick([18, 22, 26])} />
        {pick([true, false]) && <Roof x={x} y={29} half={14} />}
        <path d="M0 54h100v6H0z" />
      </>
    );
  },
  personality: ({ pick, tint }) => (
    <g transform={pick(["", "matrix(-1 0 0 1 100 0)"])}>
      <path
        d={pick([
          "M75 60V15l-3-2 4-11 4 11-3 2v45z",
          "M66 58q14-20 18-46 3 28-15 48z",
          "M76 60V5h17v24H78v31z",
          "M73 56L62 38q13-11 26 0z",
        ])}
      />
      <path d="M26 60q2-22 24-24 22 2 24 24z" />
      <path d="M41 37l9 13 9-13 5 3-18 20h-6l7-7-11-13z" fill={tint} />
      <ellipse cx="50" cy="27" rx="9" ry="11" fill={pick(["#f1d3ae", "#d9a97c", "#a9744f"])} />
      <path d="M44 27h4v1.5h-4zM52 27h4v1.5h-4z" />
      <path
        d={pick([
          "M27 24L50 9l23 15z",
          "M36 32q0-17 10-18l-6-10 10 8 10-8-6 10q10 1 10 18l-6-9H42z",
          "M40 28q-2-12 7-13a5 5 0 1 1 6 0q9 1 7 13-4-9-10-8-6-1-10 8",
          "M40 22l3-17q12-2 13 6l4 11z",
        ])}
      />
    </g>
  ),
  strategy: ({ pick, tint }) => {
    const petals = pick([3, 4, 5, 6, 8]);
    const petal = pick([
      "M50 27q-10-9 0-18 10 9 0 18",
      "M50 27l-6-10 6-8 6 8z",
      "M50 28q-14-12 2-19-5 9 5 12z",
    ]);
    return (
      <>
        <circle cx="50" cy="30" r="25" stroke={tint} stroke-width="2" />
        {Array.from({ length: petals }, (_, at) => (
          <path
            key={at}
            d={petal}
            fill="#f8e3a6"
            transform={`rotate(${(360 * at) / petals} 50 30)`}
          />
        ))}
      </>
    );
  },
};

/** A landscape in the clan's colours, with a subject that shows the card's type. */
export function Picture({ name, type, clan }: { name: string; type: string; clan?: string }) {
  const pick = pickerFor(name);
  const hue = (HUES[clan ?? ""] ?? 45) + pick([-16, -8, 0, 10, 22]);
  const Subject = SUBJECTS[type];
  const ridge = `M0 44L${pick([14, 24, 32])} ${pick([20, 28])} 48 42 ${pick([66, 80])} ${pick([18, 30])} 100 40v20H0z`;
  return (
    <svg
      class="dynasty-picture"
      viewBox="0 0 100 60"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <path d="M0 0h100v60H0z" fill={`hsl(${hue} 55% ${pick([66, 73, 80])}%)`} />
      <circle cx={pick([16, 28, 72, 86])} cy={pick([12, 20])} r={pick([7, 11])} fill="#fff6da" />
      <path d={ridge} fill={`hsl(${hue} 38% 50%)`} />
      <path d="M0 50q25-10 50-2t50-2v14H0z" fill={`hsl(${hue} 40% 34%)`} />
      <g fill={INK}>{Subject && <Subject pick={pick} tint={`hsl(${hue} 75% 60%)`} />}</g>
    </svg>
  );
}

const SIGNS = {
  force: "M15 1v4l-7 6 2 2-1 1-3-2-3 3-2-2 3-3-2-3 1-1 2 2 6-7z",
  health: "M8 15C-5 6 3-2 8 4c5-6 13 2 0 11",
  honor: "M8 15L0 6q8-8 16 0z",
  gold: "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1M6 6h4v4H6z",
  strength: "M2 15V2h3v3h1.5V2h3v3H11V2h3v13h-4v-4H6v4z",
  favor: "M1 13V3l4 4 3-6 3 6 4-4v10z",
};

/** The sign of a stat. It is decoration: name the stat beside it. */
export function Sign({ of }: { of: keyof typeof SIGNS }) {
  return (
    <svg class={`dynasty-sign ${of}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={SIGNS[of]} fill-rule="evenodd" />
    </svg>
  );
}
