/** A Numero card: its place in the pack, from 0 to 88. */
export type Card = number;

/** The colours of the number cards. They make no difference to play. */
export const COLOURS = ["red", "blue", "green", "yellow"] as const;
/** The highest number card. */
export const HIGHEST = 15;
/** The highest value that wild cards may give a pile. Without one, powers outgrow exact numbers. */
export const VALUE_LIMIT = 9999;

/** What a wild card does, in whole numbers so that the arithmetic is exact. */
type Operation =
  | { readonly kind: "subtract"; readonly amount: number }
  | { readonly kind: "scale"; readonly times: number; readonly over: number }
  | { readonly kind: "power" | "root"; readonly degree: number };

/** What is printed on a card, and the lowest level whose pack has it. */
export type Face = { readonly label: string; readonly level: number } & (
  | { readonly kind: "number"; readonly value: number; readonly colour: (typeof COLOURS)[number] }
  | Operation
);

const OPERANDS = [2, 3, 4, 5];

const PARTS: readonly (readonly [label: string, times: number, over: number])[] = [
  ["1/2", 1, 2],
  ["1/3", 1, 3],
  ["2/3", 2, 3],
  ["3/4", 3, 4],
  ["3/5", 3, 5],
  ["0.2", 1, 5],
  ["0.5", 1, 2],
  ["0.8", 4, 5],
  ["1.5", 3, 2],
  ["25%", 1, 4],
  ["40%", 2, 5],
  ["50%", 1, 2],
  ["125%", 5, 4],
];

// Stored matches hold cards by their place here, so a new face can only go at the end.
const FACES: readonly Face[] = [
  ...COLOURS.flatMap((colour) =>
    Array.from({ length: HIGHEST }, (_, index): Face => {
      return { kind: "number", label: `${index + 1}`, level: 1, value: index + 1, colour };
    }),
  ),
  ...OPERANDS.map((amount): Face => ({ kind: "subtract", label: `−${amount}`, level: 2, amount })),
  ...OPERANDS.map((times) => scale(`×${times}`, 3, times, 1)),
  ...OPERANDS.map((over) => scale(`÷${over}`, 3, 1, over)),
  ...PARTS.map(([label, times, over]) => scale(label, 4, times, over)),
  { kind: "power", label: "x²", level: 4, degree: 2 },
  { kind: "power", label: "x³", level: 4, degree: 3 },
  { kind: "root", label: "√", level: 4, degree: 2 },
  { kind: "root", label: "∛", level: 4, degree: 3 },
];

/** The unshuffled pack for a level from 1 to 4. */
export function pack(level: number): Card[] {
  if (!FACES.some((face) => face.level === level)) {
    throw new RangeError(`Numero has levels 1 to 4, not ${level}.`);
  }
  return FACES.flatMap((face, card) => (face.level <= level ? [card] : []));
}

/** What is printed on a card. */
export function faceOf(card: Card): Face {
  const face = FACES[card];
  if (!face) throw new RangeError(`Numero has no card ${card}.`);
  return face;
}

/** A card's number, or 0 for a wild card. */
export function numberOf(card: Card): number {
  const face = faceOf(card);
  return face.kind === "number" ? face.value : 0;
}

/** Whether a card is wild. */
export function isWild(card: Card): boolean {
  return numberOf(card) === 0;
}

/** What a wild card makes of a value, or undefined unless that is a whole number within bounds. */
export function applyWild(wild: Card, value: number): number | undefined {
  const face = faceOf(wild);
  if (face.kind === "number") throw new RangeError(`A ${face.label} is not a wild card.`);
  const result = operate(face, value);
  return result !== undefined && result > 0 && result <= VALUE_LIMIT ? result : undefined;
}

function operate(operation: Operation, value: number): number | undefined {
  switch (operation.kind) {
    case "subtract":
      return value - operation.amount;
    case "scale": {
      const product = value * operation.times;
      return product % operation.over === 0 ? product / operation.over : undefined;
    }
    case "power":
      return value ** operation.degree;
    case "root": {
      const nearest = Math.round(value ** (1 / operation.degree));
      return nearest ** operation.degree === value ? nearest : undefined;
    }
  }
}

function scale(label: string, level: number, times: number, over: number): Face {
  return { kind: "scale", label, level, times, over };
}
