import { type Card, rankOf, suitOf } from "facedown/kits/cards";
import "./pieces.css";

const SUITS = ["clubs", "diamonds", "hearts", "spades"];
const COURT = ["jack", "queen", "king", "ace"];

/** Each suit's outline, 20 wide around the origin. */
const PIPS = [
  "M0-10a4.7 4.7 0 0 1 3.9 7.3A4.7 4.7 0 1 1 1 3.6Q1.3 8 4 10h-8q2.7-2 3-6.4a4.7 4.7 0 1 1-2.9-6.3A4.7 4.7 0 0 1 0-10z",
  "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11z",
  "M0 10C-3 5-10 1-10-4.5-10-10.5-2-11.5 0-5c2-6.5 10-5.5 10 .5C10 1 3 5 0 10z",
  "M0-11C3-6 9.5-3 9.5 2c0 5-6 6-8.5 2Q1.3 8 4 10h-8q2.7-2 3-6c-2.5 4-8.5 3-8.5-2C-9.5-3-3-6 0-11z",
];

/** What the jack, the queen and the king wear. */
const HEADWEAR = [
  "M-16-10q-3-15 14-15 18 0 19 15zM6-22q6-13 18-11-2 10-14 15z",
  "M-15-10l-4-15 9 6 3-9 7 6 7-6 3 9 9-6-4 15z",
  "M-15-10l-3-20 10 9 8-13 8 13 10-9-3 20z",
];

/** A card's name, such as "queen of hearts". */
export const cardName = (card: Card): string =>
  `${COURT[rankOf(card) - 11] ?? rankOf(card)} of ${SUITS[suitOf(card)]}`;

function Pip({ suit, at, size }: { suit: number; at: string; size: number }) {
  return <path d={PIPS[suit]} transform={`translate(${at}) scale(${size})`} fill="currentColor" />;
}

function Portrait({ rank, suit }: { rank: number; suit: number }) {
  return (
    <g transform="translate(60 88)" stroke="#1b1d2a" stroke-width="1.5" stroke-linejoin="round">
      <path d={rank === 12 ? "M-14-10q-12 24-4 30h36q8-6-4-30z" : "M-14-10l-3 18h34l-3-18z"} />
      <path d="M-29 42q0-26 29-28 29 2 29 28z" fill="currentColor" />
      <path d="M-13-10h26V2a13 14 0 0 1-26 0z" fill="#f6d9b0" />
      {rank === 13 && <path d="M-13 3q6 6 13 3 7 3 13-3Q13 20 0 25-13 20-13 3z" fill="#e8e4da" />}
      <path d={HEADWEAR[rank - 11]} fill={rank === 11 ? "currentColor" : "#f2c45a"} />
      <path d="M-8-2q2.5 2 5 0M3-2q2.5 2 5 0M-3 9q3 2 6 0" fill="none" stroke-linecap="round" />
      <path d={PIPS[suit]} transform="translate(0 33) scale(.6)" fill="#fbf5e6" stroke="none" />
    </g>
  );
}

function Face({ card }: { card: Card }) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const index = COURT[rank - 11]?.charAt(0).toUpperCase() ?? String(rank);
  return (
    <g style={{ color: suit === 1 || suit === 2 ? "#c0243a" : "#1b1d2a" }}>
      <text x={rank === 10 ? 5 : 9} y="35" class="card-index" fill="currentColor">
        {index}
      </text>
      <Pip suit={suit} at="20 53" size={1.05} />
      {rank === 14 && <circle cx="60" cy="98" r="31" fill="none" stroke="#d9a93c" />}
      {rank > 10 && rank < 14 ? (
        <Portrait rank={rank} suit={suit} />
      ) : (
        <Pip suit={suit} at="60 98" size={2.4} />
      )}
    </g>
  );
}

function Back() {
  return (
    <g fill="none" stroke="#f2c45a">
      <rect x="6" y="6" width="88" height="128" rx="5" fill="#8f1f33" stroke="none" />
      <path
        d="M11 40l26-29 52 59-52 59-26-29 78-60-26-29-52 59 52 59 26-29z"
        stroke-opacity=".35"
      />
      <rect x="11" y="11" width="78" height="118" rx="3" />
      <path d="M50 34l31 36-31 36-31-36z" fill="#5f1224" stroke-width="1.5" />
      <path
        d="M33 66q17 16 34 0M38 71l-3 5M46 74l-1 6M54 74l1 6M62 71l3 5"
        stroke-width="2.5"
        stroke-linecap="round"
      />
    </g>
  );
}

/** A playing card, face down if none is given. `--card` sets its width. */
export function PlayingCard({ card }: { card?: Card | undefined }) {
  const label = card === undefined ? "face-down card" : cardName(card);
  return (
    <svg class="card" viewBox="0 0 100 140" role="img" aria-label={label}>
      <rect x=".5" y=".5" width="99" height="139" rx="9" fill="#fbf5e6" stroke="#b9ae94" />
      {card === undefined ? <Back /> : <Face card={card} />}
    </svg>
  );
}
