import { byId, findCard, seesFace } from "../table/index.ts";
import { type CardGame, cardsInPlay, type Play, seatOf } from "./board.ts";
import { type Answer, addWork, type ChainRules, type ChainStep } from "./chain.ts";
import { type Action, action, type Deed } from "./effect.ts";
import { isClaimed } from "./flags.ts";
import { type CardTrigger, extraTimesIn, replacementsFor, watchEvent } from "./reactions.ts";
import { type BoardReading, frameOf, holds, know } from "./reading.ts";
import { askNext, type Resolution, resolution, resolveNext } from "./resolution.ts";
import { cardData, effectNamed } from "./rulebook.ts";
import { answerChain, runChain } from "./run-chain.ts";
import { abilityKey, readLater } from "./standing.ts";
import { abilityLine, actionText } from "./text.ts";

/**
 * Resolves steps in turn until all are done, a seat must answer a question, or the game ends. A
 * step that is a list of actions happens all at once. With no steps, it only runs the checks of
 * stage 3.
 *
 * Each step, with all that it sets off, goes through three stages:
 *
 * 1. Prepare. An action whose target is gone is dropped. Each replacement applies at most once to
 * the action and its results, and if several apply, the target's seat chooses their order. Then the
 * effect asks its questions.
 * 2. Perform. Abilities of the type `extra` are counted first. The action's own further steps run
 * next, and then its triggers, depth first, by higher priority and then by order of play. A
 * trigger's `if` is tested as it fires, and it sees a card that has left play as that card last
 * was.
 * 3. Check. When the step is over, everything that is dead or destroyed dies at once, and its
 * triggers run. That repeats until nothing more dies, and then the losers are found.
 *
 * The outcome is in `board.chain`.
 */
export function resolve(play: Play, ...steps: ChainStep<Deed>[]): void {
  const { chain } = play.state.board;
  if (chain.pending) throw new Error(`Seat ${chain.pending.seat} has a question to answer first.`);
  for (const step of steps) addWork(chain, step, "bottom");
  runChain(chain, chainRules(play));
}

/** Answers the pending question, and goes on resolving. */
export function answer(play: Play, given: Answer): void {
  answerChain(play.state.board.chain, chainRules(play), given);
}

/** An action ability that could be used now. Charge its `cost`, then resolve its `step`. */
export interface UsableAbility<Cost> {
  /** Its place among the card's abilities. */
  index: number;
  cost: Cost | undefined;
  step: Resolution;
}

/**
 * A card's action abilities, less those that are spent, whose condition fails, or whose first effect
 * plainly has nothing to choose. Where and when the card may act is for the game's rules to say.
 */
export function usableAbilities<Cost>(
  reading: BoardReading<Cost>,
  id: number,
): UsableAbility<Cost>[] {
  const self = know(reading, id);
  if (!self?.card) return [];
  const frame = frameOf(self);
  return cardData(reading.rulebook, self.card).abilities.flatMap((ability, index) => {
    const key = abilityKey(id, index);
    if (ability.type !== "action" || isClaimed(reading.state.board.flags, key)) return [];
    if (!holds(reading, ability.if, frame)) return [];
    const text = abilityLine(reading.rulebook, self, ability);
    const step = { ...resolution(ability, key, frame), text };
    const [first] = ability.effects;
    const chooses =
      first && !first.if && typeof first.to !== "string" && first.to.pick === "chosen";
    return chooses && !askNext(() => reading, step) ? [] : { index, cost: ability.cost, step };
  });
}

function chainRules(play: Play): ChainRules<Deed, CardTrigger> {
  const { rulebook } = play;
  const effect = (deed: Action) => effectNamed(rulebook, deed.type);
  return {
    budget: rulebook.budget,
    describe: (deed) =>
      isAction(deed) ? actionText(rulebook, deed, publicName(play, deed.target)) : deed.text,
    possible(deed) {
      if (!isAction(deed)) return !deed.once || !isClaimed(play.state.board.flags, deed.once.key);
      const { on, possible } = effect(deed);
      const what = byId(play.state.board.players, deed.target) ? "player" : "card";
      const there = seatOf(play, deed.target) !== undefined && (on === "either" || on === what);
      return there && (possible?.(play, deed) ?? true);
    },
    replacements: (deed) => (isAction(deed) ? replacementsFor(play, deed) : []),
    ask(deed, answers) {
      if (isAction(deed)) return effect(deed).ask?.(play, deed, answers);
      return answers.length === 0 ? askNext(readLater(play), deed) : undefined;
    },
    perform(deed, answers) {
      if (!isAction(deed)) return resolveNext(play, deed, answers[0]);
      return effect(deed).perform?.(play, deed, answers) ?? undefined;
    },
    watch: (deeds) => (deeds.some(isAction) ? watchEvent(play, deeds.filter(isAction)) : () => []),
    extraTimes: (deeds) => (deeds.some(isAction) ? extraTimesIn(play, deeds.filter(isAction)) : []),
    check: () => deaths(play),
    losers: () => rulebook.losers?.(play) ?? [],
  };
}

function isAction(deed: Deed): deed is Action {
  return "type" in deed;
}

function deaths(game: CardGame): Action[] {
  const { rulebook } = game;
  const now = readLater(game);
  const due: Action[] = [];
  for (const { id, face } of cardsInPlay(game)) {
    const { doomed } = face;
    // One destruction is one death: if that death is replaced, the card is no longer doomed.
    face.doomed = false;
    const known = rulebook.isDead && know(now(), id);
    const dead = doomed || (known && rulebook.isDead?.(known, cardData(rulebook, face.card)));
    if (dead) due.push(action("die", id));
  }
  return due;
}

/** What everyone may call a card or player. */
function publicName(game: CardGame, id: number): string {
  const found = findCard(game.state.board.table, id);
  if (found) return seesFace(null, found.card, found.zone) ? found.card.face.card : "a hidden card";
  const seat = seatOf(game, id);
  return seat === undefined ? "a card that has gone" : `Player ${seat + 1}`;
}
