export { type Catalogue, catalogue } from "./catalogue.ts";
export {
  ActiveEffect,
  addEffect,
  type Bearer,
  type Effect,
  fireEffects,
  hasEffect,
  PERMANENT,
  spendEffect,
  tickEffects,
} from "./effects.ts";
export { byPriority, type Item } from "./items.ts";
