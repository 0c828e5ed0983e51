import { type CardGame, cardsInPlay, type Known, type StatRule } from "./board.ts";
import type { Ability } from "./card-data.ts";
import { compileRules } from "./compile.ts";
import {
  type BoardReading,
  evaluate,
  frameOf,
  holds,
  know,
  passing,
  referents,
} from "./reading.ts";
import { cardData } from "./rulebook.ts";

/** The abilities of one type. */
export type AbilityOf<Type> = Extract<Ability, { type: Type }>;

/** An ability of a card in play. */
export interface Standing<Type> {
  ability: AbilityOf<Type>;
  self: Known;
  name: string;
  /** Tells it from every other ability, those of other copies of the card included. */
  key: string;
}

/** The abilities of one type that are in play, in the order of play. `now` is read only if needed. */
export function standing<Type extends Ability["type"]>(
  game: CardGame,
  now: () => BoardReading,
  type: Type,
  wanted: (ability: AbilityOf<Type>) => boolean = () => true,
): Standing<Type>[] {
  const isType = (ability: Ability): ability is AbilityOf<Type> => ability.type === type;
  const found: Standing<Type>[] = [];
  for (const { id, face } of cardsInPlay(game)) {
    cardData(game.rulebook, face.card).abilities.forEach((ability, index) => {
      if (!isType(ability) || !wanted(ability)) return;
      const self = know(now(), id);
      if (self) found.push({ ability, self, name: face.card, key: abilityKey(id, index) });
    });
  }
  return found;
}

/** The key of an ability, for its once-per flag and for telling replacements apart. */
export function abilityKey(id: number, index: number): string {
  return `${id}/${index}`;
}

/**
 * Works out the modifiers that are in force, for `know`, `explainStat` and `usableAbilities`. Call
 * it again after any change to the state. Auras are worked out from stats without auras, so no aura
 * can depend on itself or on the order in which they are looked at.
 */
export function read<Cost>({
  rulebook,
  state,
}: CardGame & Pick<BoardReading<Cost>, "rulebook">): BoardReading<Cost> {
  const { modifiers } = state.board;
  const plain: BoardReading<Cost> = {
    rulebook,
    state,
    modifiers: compileRules(modifiers),
    cards: new Map(),
  };
  const granted: StatRule[] = [];
  for (const aura of standing(plain, () => plain, "aura")) granted.push(...grants(plain, aura));
  if (granted.length === 0) return plain;
  // What is known of a card that no aura reaches still holds.
  for (const { subject } of granted) plain.cards.delete(subject);
  return { ...plain, modifiers: compileRules([...modifiers, ...granted]) };
}

/** A reading that is made when first asked for. Do not keep it across a change to the state. */
export function readLater(game: CardGame): () => BoardReading {
  let reading: BoardReading | undefined;
  return () => {
    reading ??= read(game);
    return reading;
  };
}

function grants(plain: BoardReading, { ability, self, name }: Standing<"aura">): StatRule[] {
  const frame = frameOf(self);
  if (!holds(plain, ability.if, frame)) return [];
  const { to, stat, layer } = ability;
  // An aura reaches hidden cards too: their stats are as secret as their faces.
  const subjects =
    typeof to === "string" ? referents(plain, to, frame) : passing(plain, to, self, true);
  const amount = evaluate(plain, ability.amount, frame);
  const order = self.id;
  return subjects.map(({ id }) => ({
    subject: id,
    property: stat,
    layer,
    amount,
    order,
    source: name,
  }));
}
