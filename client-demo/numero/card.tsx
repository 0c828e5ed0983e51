import { type Card, type Face, faceOf } from "../../schema/numero/cards.ts";
import type { Pile } from "../../schema/numero/centre.ts";

const INKS = { red: "#bb2438", blue: "#1c5fb0", green: "#1b7040", yellow: "#935c00" };
const RAYS = Array.from({ length: 24 }, (_, at) => around(at, 24, at % 2 ? 37 : 44)).join(" ");
const MOST_LABELS = 4;

function around(at: number, count: number, radius: number): [number, number] {
  const angle = (2 * Math.PI * at) / count;
  return [50 + radius * Math.sin(angle), 70 - radius * Math.cos(angle)];
}

/** What is printed on a card, in short. */
export const labelOf = (card: Card): string => faceOf(card).label;

/** A card as it is read out. */
export function nameOf(card: Card): string {
  const face = faceOf(card);
  return `${face.kind === "number" ? face.colour : "wild"} ${face.label}`;
}

/** A number in a ring of as many beads. */
function NumberFace({ value, colour }: Extract<Face, { kind: "number" }>) {
  return (
    <g fill={INKS[colour]}>
      <rect width="100" height="140" rx="9" fill="#fbf5e6" />
      <path d="M0 9q0-9 9-9h82q9 0 9 9v5L0 26zM100 131q0 9-9 9H9q-9 0-9-9v-5l100-12z" />
      <circle cx="50" cy="70" r="41" fill="none" stroke={INKS[colour]} opacity=".3" />
      {Array.from({ length: value }, (_, at) => around(at, value, 41)).map(([x, y]) => (
        <circle key={`${x} ${y}`} cx={x} cy={y} r="3.2" />
      ))}
      <text x="50" y={value > 9 ? 85 : 88} font-size={value > 9 ? 42 : 52}>
        {value}
      </text>
    </g>
  );
}

function WildFace({ label }: Face) {
  // Few fonts have the sign for a cube root.
  const text = label.replace("∛", "³√").replace("√", "√x");
  return (
    <g fill="#271a02">
      <rect width="100" height="140" rx="9" fill="#3b2468" />
      <rect x="4" y="4" width="92" height="132" rx="6" fill="none" stroke="#f2c45a" />
      <polygon points={RAYS} fill="#f2c45a" />
      <text x="50" y={text.length > 2 ? 80 : 84} font-size={[40, 40, 40, 31, 23][text.length]}>
        {text}
      </text>
      <text x="50" y="130" font-size="13" fill="#f2c45a">
        WILD
      </text>
    </g>
  );
}

function Back() {
  return (
    <g fill="none" stroke="#f2c45a" stroke-width="4" stroke-linecap="round">
      <rect width="100" height="140" rx="9" fill="#1f3566" stroke="none" />
      <rect x="6" y="6" width="88" height="128" rx="5" stroke-width="2" />
      <path d="M22 50h20M32 40v20M58 50h20M24 82l16 16M40 82L24 98M58 90h20M68 81v.1M68 99v.1" />
    </g>
  );
}

/** A card, or with none a card's back. It is decoration: label it beside. `--card` sets its width. */
export function NumeroCard({ card }: { card?: Card }) {
  const face = card === undefined ? undefined : faceOf(card);
  return (
    <svg class="numero-card" viewBox="0 0 100 140" aria-hidden="true">
      {!face ? (
        <Back />
      ) : face.kind === "number" ? (
        <NumberFace {...face} />
      ) : (
        <WildFace {...face} />
      )}
    </svg>
  );
}

/** A pile of the centre as it is read out. */
export function pileName({ cards, value }: Pile): string {
  if (cards.length === 1) return cards.map(nameOf).join();
  return `pile worth ${value}: ${cards.map(labelOf).join(", ")}`;
}

/** A single card, or a stack under a slate that says what it is worth and what is in it. */
export function PileFace({ cards, value }: Pile) {
  if (cards.length === 1) return <NumeroCard card={cards[0]} />;
  const labels =
    cards.length > MOST_LABELS ? `${cards.length} cards` : cards.map(labelOf).join(", ");
  return (
    <span class="numero-stack">
      {cards.slice(-2).map((card) => (
        <NumeroCard key={card} card={card} />
      ))}
      <svg class="numero-card" viewBox="0 0 100 140" aria-hidden="true">
        <rect
          x="2"
          y="2"
          width="96"
          height="136"
          rx="8"
          fill="#16202e"
          stroke="#fbf5e6"
          stroke-width="4"
        />
        <text x="50" y="72" font-size={value > 99 ? 32 : 52} fill="#f2c45a">
          {value}
        </text>
        <path d="M16 90h68" stroke="#fbf5e6" opacity=".5" />
        <text x="50" y="118" font-size={Math.min(21, 150 / labels.length)} fill="#fbf5e6">
          {labels}
        </text>
      </svg>
    </span>
  );
}
