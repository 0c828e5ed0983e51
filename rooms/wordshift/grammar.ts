import type { Plain } from "facedown";
import { compileRules, type RuleTable } from "facedown/kits/abilities";
import { isNoun, type Noun, type Property, type Word } from "../../schema/wordshift/words.ts";
import type { Sentence as SentSentence } from "../../schema/wordshift.ts";
import { byCell, cellOf, type Piece, ROW } from "./board.ts";

/** One rule, with the tiles that spell it. */
export type Sentence = Plain<SentSentence>;

/** The rules in force on one board. */
export type Table = RuleTable<Sentence>;

const canFollowIs = (word: Word): word is Noun | Property => word !== "is" && word !== "and";

/** Reads away from an IS: a word that fits, and one more after each AND. */
function readList<Kind extends Word>(
  tiles: Map<number, Piece[]>,
  from: number,
  stride: number,
  fits: (word: Word) => word is Kind,
): { kind: Kind; tiles: number[] }[] {
  const list: { kind: Kind; tiles: number[] }[] = [];
  let joint: number[] = [];
  for (let cell = from + stride; ; cell += 2 * stride) {
    const before = list.length;
    for (const { kind, id } of tiles.get(cell) ?? []) {
      if (fits(kind)) list.push({ kind, tiles: stride > 0 ? [...joint, id] : [id, ...joint] });
    }
    const and = tiles.get(cell + stride)?.find(({ kind }) => kind === "and");
    if (list.length === before || !and) return list;
    joint = [and.id];
  }
}

/** Reads every rule afresh from the rows and the columns. */
export function parse(pieces: readonly Piece[]): Table {
  const words = pieces.filter(({ word }) => word);
  const tiles = byCell(words);
  const found: Sentence[] = [];
  for (const is of words) {
    if (is.kind !== "is") continue;
    for (const stride of [1, ROW]) {
      for (const subject of readList(tiles, cellOf(is), -stride, isNoun).reverse()) {
        for (const property of readList(tiles, cellOf(is), stride, canFollowIs)) {
          found.push({
            subject: subject.kind,
            property: property.kind,
            tiles: [...subject.tiles, is.id, ...property.tiles],
          });
        }
      }
    }
  }
  return compileRules(found);
}

/** Whether a piece has a property. A word tile is always PUSH, and never anything else. */
export function has(table: Table, piece: Piece, property: Property): boolean {
  return piece.word ? property === "push" : table.has(piece.kind as Noun, property);
}

/** The things that a rule gives a property. */
export function thingsWith(table: Table, pieces: readonly Piece[], property: Property): Piece[] {
  const nouns: Word[] = table.subjectsWith(property);
  return nouns.length === 0 ? [] : pieces.filter(({ word, kind }) => !word && nouns.includes(kind));
}
