import { faceOf, numberOf, pack } from "../../schema/numero/cards.ts";
import { choices } from "../../schema/numero/choices.ts";
import { draftAfter, emptyDraft } from "../../schema/numero/draft.ts";

/** Gives cards by their labels, such as "10 −2 50%", and never the same card twice. */
export function cardSource() {
  const left = pack(4);
  return (text) =>
    (text.match(/\S+/g) ?? []).map((label) => {
      const index = left.findIndex((card) => faceOf(card).label === label);
      if (index < 0) throw new Error(`No ${label} is left in the pack.`);
      return left.splice(index, 1)[0];
    });
}

/** A centre such as "10 6+4 −2", in which 6+4 is a build. */
export function centreOf(text, cards) {
  return (text.match(/\S+/g) ?? []).map((pile) => {
    const joined = cards(pile.replaceAll("+", " "));
    return { cards: joined, value: joined.reduce((sum, card) => sum + numberOf(card), 0) };
  });
}

/** A situation with its cards written as text. */
export function situation(hand, centre, mode = "open") {
  const cards = cardSource();
  return { hand: cards(hand), centre: centreOf(centre, cards), mode };
}

/** Cards as text. */
export function labels(cards) {
  return cards.map((card) => faceOf(card).label).join(" ");
}

/** A pick as text, such as "wild −2 0", "take 9" or "pile 1". */
export function say({ name, card, pile }) {
  return [name, card === undefined ? [] : labels([card]), pile ?? []].flat().join(" ");
}

/** Follows picks written as "take 9, pile 0", each of which must be on offer. */
export function follow(at, text, onPick = (_draft, _pick) => {}) {
  let draft = emptyDraft();
  for (const said of text ? text.split(", ") : []) {
    const pick = listPicks(choices(at, draft)).find((pick) => say(pick) === said);
    if (!pick) throw new Error(`"${said}" is not on offer.`);
    onPick(draft, pick);
    draft = draftAfter(draft, pick);
  }
  return draft;
}

/** Choices as one flat list. */
export function listPicks(offered) {
  return [
    ...offered.wild.flatMap(({ card, piles }) =>
      piles.map((pile) => ({ name: "wild", card, pile })),
    ),
    ...["take", "build", "discard"].flatMap((name) =>
      offered[name].map((card) => ({ name, card })),
    ),
    ...offered.pile.map((pile) => ({ name: "pile", pile })),
    ...["finish", "cancel", "discardHand", "pass"]
      .filter((name) => offered[name])
      .map((name) => ({ name })),
  ];
}
