import type { User } from "../engine/input.ts";
import type { Position } from "../engine/position.ts";

/** Each Latin letter, with the digits and the Cyrillic and Greek letters that pass for it. */
const LOOKALIKES = {
  a: "аα",
  b: "вβ",
  c: "сϲ",
  e: "еεё",
  h: "нһη",
  j: "ј",
  k: "кκ",
  l: "i1|іιӏı",
  m: "мμ",
  n: "ν",
  o: "0оο",
  p: "рρ",
  s: "ѕ",
  t: "тτ",
  x: "хχ",
  y: "уυγ",
  z: "ζ",
};
const PASSES_FOR = new Map(
  Object.entries(LOOKALIKES).flatMap(([letter, others]) => [...others].map((it) => [it, letter])),
);
const UNNOTICED = /[\p{M}\p{P}\p{Z}\p{C}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** A name as it looks at a glance: without case, accents, spaces, punctuation or unseen characters. */
const glanceAt = (name: string): string =>
  [...name.normalize("NFKD").toLowerCase().replace(UNNOTICED, "")]
    .map((character) => PASSES_FOR.get(character) ?? character)
    .join("");

/** A user's name for one match. It gets a number if it looks like another's there, or like a bot's. */
export function distinctName({ state, holders, departed }: Position, { id, name }: User): string {
  const earlier = departed.filter(({ user }) => user !== id).map((holder) => holder.name ?? "");
  const others = state.seats.filter(({ seat }) => holders[seat]).map((player) => player.name);
  const bots = holders.map((_, seat) => `Bot ${seat + 1}`);
  const taken = new Set([...earlier, ...others, ...bots].map(glanceAt));
  const shown = glanceAt(name) === "" ? "Player" : name;
  let distinct = shown;
  for (let number = 2; taken.has(glanceAt(distinct)); number++) distinct = `${shown} (${number})`;
  return distinct;
}
