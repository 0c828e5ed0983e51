// The arithmetic of a turn, written out.
import type { EventOf } from "facedown";
import { applyWild, type Card, faceOf, numberOf } from "../../schema/numero/cards.ts";
import { type Pile, totalOf, withWilds } from "../../schema/numero/centre.ts";
import { type Draft, groupsOf } from "../../schema/numero/draft.ts";
import type { Numero } from "../../schema/numero/spec.ts";

/** The event of a whole turn. */
export type Turn = Extract<EventOf<Numero>, { type: "played" }>;

/** One equation. An open one still has a gap in it. */
export interface Line {
  text: string;
  kind: "wild" | "open" | "closed";
}

function wildLine(card: Card, before: number): Line {
  const face = faceOf(card);
  const { label } = face;
  let left = `${label} of ${before}`;
  if (face.kind === "power") left = label.replace("x", String(before));
  else if (face.kind === "root") left = `${label.replace("∛", "³√")}${before}`;
  else if (/^[−×÷]/.test(label)) left = `${before} ${label[0]} ${label.slice(1)}`;
  else if (label.includes(".")) left = `${before} × ${label}`;
  return { text: `${left} = ${applyWild(card, before)}`, kind: "wild" };
}

function sumLine(terms: readonly number[], total: number | undefined): Line {
  const closed = terms.reduce((sum, term) => sum + term, 0) === total;
  const left = [...terms, ...(closed ? [] : ["?"])].join(" + ");
  return { text: total ? `${left} = ${total}` : left, kind: closed ? "closed" : "open" };
}

function playLines(play: string, card: Card, groups: Pile[][], whole: boolean): Line[] {
  const number = numberOf(card);
  const values = (groups.length > 0 ? groups : [[]]).map((group) =>
    group.map(({ value }) => value),
  );
  if (play === "take") return values.map((group) => sumLine(group, number));
  if (play !== "build") return [];
  return [sumLine([number, ...values.flat()], whole ? number + totalOf(groups.flat()) : undefined)];
}

/** The working of the picks so far. `whole` says that they could be played as they are. */
export function draftLines(centre: readonly Pile[], draft: Draft, whole: boolean): Line[] {
  const wilds = draft.wilds.map(({ card, pile }, at) =>
    wildLine(card, withWilds(centre, draft.wilds.slice(0, at))[pile]?.value ?? 0),
  );
  return [...wilds, ...playLines(draft.play, draft.card, groupsOf(centre, draft), whole)];
}

/** The working of a turn that has been played. */
export function turnLines({ wilds, targets, play, cards, groups }: Turn): Line[] {
  return [
    ...wilds.map(({ card }, at) => wildLine(card, targets[at] ?? 0)),
    ...playLines(play, cards[0] ?? 0, groups, true),
  ];
}
