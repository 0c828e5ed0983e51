export {
  addCounter,
  type Board,
  type CardGame,
  cardsInPlay,
  createCards,
  endPeriod,
  type Known,
  newBoard,
  type Piece,
  type Play,
  type Player,
  type PlayerId,
  playerAt,
  seatOf,
  sendCard,
  type TargetId,
} from "./board.ts";
export type { Ability, CardData } from "./card-data.ts";
export { type CardFile, CardFileError, loadCards } from "./card-files.ts";
export { cardFileJsonSchema } from "./card-schema.ts";
export {
  type Answer,
  addWork,
  type Chain,
  type ChainRules,
  type ChainStep,
  newChain,
  type Question,
  type TraceLine,
  type Trigger,
} from "./chain.ts";
export { compileRules, type RuleTable } from "./compile.ts";
export { type Action, action, type Deed, defineEffect, type Effect } from "./effect.ts";
export { claim, type Flags, isClaimed, releaseFlags } from "./flags.ts";
export { applyLayers, type Layer, type Modifier, type StatExplanation } from "./layers.ts";
export { answer, resolve, type UsableAbility, usableAbilities } from "./play.ts";
export { canSpend, emptyPool, gain, type Pool, spend } from "./pools.ts";
export { type BoardReading, explainStat, know } from "./reading.ts";
export { type CardRules, cardData, defineCardRules, type Rulebook } from "./rulebook.ts";
export { answerChain, runChain } from "./run-chain.ts";
export { read } from "./standing.ts";
export { rulesText } from "./text.ts";
