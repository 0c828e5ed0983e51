import type { VNode } from "preact";

const SPARK = "m0-6 1.5 4.5L6 0 1.5 1.5 0 6l-1.5-4.5L-6 0l4.5-1.5z";
const spark = (x: number, y: number) => (
  <path d={SPARK} transform={`translate(${x} ${y})`} fill="#fff6cf" stroke="none" />
);
const shine = (d: string) => <path d={d} stroke="#fff" stroke-opacity=".65" />;

/** By the id of an item or an effect. Each is drawn in a box of 64. */
const DRAWINGS: Record<string, () => VNode> = {
  "banana-peel": () => (
    <>
      <path
        d="M27 30C22 44 12 46 3 42c4 13 22 13 30 0 8 13 24 13 28-1-10 5-19 1-22-12z"
        fill="#e3a81f"
      />
      <path
        d="M30 13c-6 10-9 22-6 32 1 7 0 10-3 14 14-1 21-11 20-24-1-9-3-15-5-22z"
        fill="#ffdc52"
      />
      <path d="m30 13 1-8 7 1-2 7z" fill="#7a4c22" />
      <path d="M33 22q3 16-2 27" stroke="#c98f17" />
    </>
  ),
  "green-shell": () => (
    <>
      <path d="M30 55h25q7-8 2-20L40 30z" fill="#2c9460" />
      <circle cx="28" cy="32" r="23" fill="#54c98a" />
      <path d="M29 33a3 3 0 1 1 3-4c1 6-4 10-9 8-7-3-6-15 3-17 14-3 22 16 10 26q-8 6-20 5" />
      <ellipse cx="55" cy="45" rx="5" ry="10" fill="#d8f5d9" />
      {shine("M11 26q3-10 13-12")}
    </>
  ),
  "red-shell": () => (
    <>
      <path d="M20 46h24l-2 12H22z" fill="#b52a3c" />
      <path
        d="M32 55 6 34q-5-8 3-11-1-10 9-9 3-9 14-6 11-3 14 6 10-1 9 9 8 3 3 11z"
        fill="#f2596a"
      />
      <path d="M32 55 9 23m23 32L18 14m14 41V8m0 47 14-41M32 55l23-32" stroke="#9c1f31" />
      {shine("m24 15 2 10m13-10-1 8")}
    </>
  ),
  mushroom: () => (
    <>
      <path d="M26 30q-1 12-6 21-1 8 12 8t12-8q-5-9-6-21z" fill="#f7ead0" />
      <ellipse cx="32" cy="30" rx="27" ry="7" fill="#e2c493" />
      <path d="M5 30C8 14 22 7 32 7s24 7 27 23Q32 20 5 30z" fill="#c0713a" />
      <path d="M12 59q0-6-4-10m8 10 1-7m33 7q0-7 5-10" stroke="#6fd08c" />
      {shine("M16 19q5-6 12-7")}
    </>
  ),
  "poison-mushroom": () => (
    <>
      <path d="M29 30q3 14-2 29h11q-3-15-2-29z" fill="#dcd3ee" />
      <path
        d="M32 4C20 6 19 24 10 36q3 5 7 0 0 11 4 11t3-10q8 4 14 0 1 6 4 6t4-7q5 4 8 0C45 24 44 6 32 4z"
        fill="#9a62dd"
      />
      <path d="M27 15 23 30m10-16v17m5-15 4 14" stroke="#5d339a" />
      <path d="M51 44q7 10 0 11-7-1 0-11zM12 46q6 9 0 10-6-1 0-10z" fill="#b9f052" />
    </>
  ),
  "golden-mushroom": () => (
    <>
      <path d="M7 20q18 14 18 38 7 3 14 0 0-24 18-38z" fill="#eda422" />
      <path d="M18 25q9 11 11 25m3-24v19m14-20q-9 11-10 25" stroke="#a96a0c" />
      <path d="M6 19q3-9 13-7 12-7 24-1 13-2 15 8-3 8-14 6-11 6-23 0-12 2-15-6z" fill="#ffd95c" />
      <path d="M22 17q10 5 20 0" stroke="#c98f17" />
      {spark(10, 42)}
      {spark(53, 47)}
    </>
  ),
  blooper: () => (
    <>
      <path
        d="M8 52q-6-7 6-8 1-7 12-3 12-3 16 3 17-2 14 6 7 8-9 7-10 6-19 1-18 4-20-6z"
        fill="#5560d6"
      />
      <g transform="rotate(-125 37 22)">
        <path d="M32 3h10v7q9 1 9 8v17q0 4-4 4H27q-4 0-4-4V18q0-7 9-8z" fill="#a9d8ee" />
        <path d="M23 20h28v13H23z" fill="#3a3f9e" />
        <path d="M30 1h14v5H30z" fill="#e8f4fa" />
      </g>
      <path d="M20 35q-3 6 0 12" stroke="#5560d6" stroke-width="6" />
      {shine("M31 51h12")}
    </>
  ),
  boo: () => (
    <>
      <path
        d="M30 44C12 40 22 32 17 24 11 10 24 2 34 3c14 1 17 14 10 22l11-3q-3 11-15 11-9 4-10 11z"
        fill="#b6f0e6"
      />
      <path
        d="m23 14 7 3-5 4zm17 0-7 3 5 4zm-9 9q5 4 1 8-5-3-1-8z"
        fill="#1b1d2a"
        stroke-width="1"
      />
      <path d="M24 46h13v11H24z" fill="#f7ead0" />
      <path d="M14 56h33q-2 5-8 5H22q-6 0-8-5z" fill="#d9a93c" />
    </>
  ),
  star: () => (
    <>
      <path d="m14 14 18 9 18-9-9 18 9 18-18-9-18 9 9-18z" fill="#7cc7f5" />
      <path d="m32 2 7 23 23 7-23 7-7 23-7-23-23-7 23-7z" fill="#fff3c0" />
      <path
        d="M32 4v28l6-7zm28 28H32l7 6zM32 60V32l-6 7zM4 32h28l-7-6z"
        fill="#e9b23a"
        stroke="none"
      />
    </>
  ),
  lightning: () => (
    <>
      <path d="M15 34a10 10 0 0 1-1-20Q19 3 31 5q9 1 12 9a10 10 0 1 1 6 20z" fill="#8393b8" />
      <path d="M30 24h13l-7 13h9L23 62l5-18h-8z" fill="#ffe45e" />
      <path d="m13 41-3 8m43-8-3 8" stroke="#94d2ff" />
      {shine("M20 15q4-6 11-5")}
    </>
  ),
  poison: () => (
    <>
      <path d="M26 10h12v14a18 18 0 1 1-12 0z" fill="#dcd3ee" />
      <path d="M14 39q9-5 18 0t18 0a18 18 0 1 1-36 0z" fill="#a5e03f" />
      <path d="M24 4h16v7H24z" fill="#9a62dd" />
      <path d="m26 44 12 9m0-9-12 9" stroke-width="3" />
    </>
  ),
  cursed: () => (
    <>
      <path d="m7 13 23-5-2 14 6 8-5 10 5 14-18 5z" fill="#b6f0e6" />
      <path d="m38 7 21 4-7 47-13-3-4-15 6-10-6-8z" fill="#74c9bd" />
      <path d="m19 26 6 8-3 9-6-8z" fill="#1b1d2a" />
    </>
  ),
  lucky: () => (
    <>
      <path d="M32 30q2 20 12 30" stroke="#2c9460" stroke-width="5" />
      {[45, 135, 225, 315].map((turn) => (
        <path
          key={turn}
          d="M32 30C10 14 24-2 32 9 40-2 54 14 32 30z"
          transform={`rotate(${turn} 32 30)`}
          fill="#5fd88f"
        />
      ))}
    </>
  ),
  shield: () => (
    <>
      <path d="M32 4q11 7 24 7 2 35-24 49Q6 46 8 11q13 0 24-7z" fill="#d9e6ef" />
      <path d="M32 11q8 5 18 6 0 25-18 36-18-11-18-36 10-1 18-6z" fill="#3d8fdc" />
      <path d="m32 17 3 10 10 3-10 3-3 12-3-12-10-3 10-3z" fill="#fff3c0" stroke="none" />
    </>
  ),
  blind: () => (
    <>
      <path d="M3 32q29-36 58 0-29 36-58 0z" fill="#fbf5e6" />
      <circle cx="32" cy="32" r="13" fill="#7cc7f5" />
      <circle cx="32" cy="32" r="6" fill="#1b1d2a" />
      <path d="M49 7q8-2 7 6L35 38q1 14-3 14t-3-7L15 58q-8 1-7-6z" fill="#5560d6" />
    </>
  ),
};

/** What an item or an effect looks like until somebody draws it. */
const parcel = () => (
  <>
    <path d="M10 18h44v38H10z" fill="#c0713a" />
    <path d="M28 18h8v38h-8zm4 0Q14 2 18 18zm0 0Q50 2 46 18z" fill="#f2c45a" />
  </>
);

/** The picture of an item or an effect. It is decoration: name it beside. */
export function Art({ id }: { id: string }) {
  return (
    <svg class="kart-art" viewBox="0 0 64 64" aria-hidden="true">
      {(DRAWINGS[id] ?? parcel)()}
    </svg>
  );
}
