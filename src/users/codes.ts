import { randomInt } from "node:crypto";

/** No vowels, so that a code spells nothing, and no letters that are taken for digits. */
const LETTERS = "BCDFGHJKMNPQRSTVWXYZ";

/** A random code that can be read aloud. */
export const newCode = (length: number): string =>
  Array.from({ length }, () => LETTERS[randomInt(LETTERS.length)]).join("");

/** A code as it is stored, however it was typed. */
export const typedCode = (typed: string): string => typed.toUpperCase().replace(/[\s-]/g, "");
