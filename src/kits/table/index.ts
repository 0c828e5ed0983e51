export { byId, freshId, type Id } from "./ids.ts";
export { addCards, dealCards, drawCards, moveCard, removeCard, shuffleZone } from "./moves.ts";
export {
  type CardView,
  concealCard,
  seesFace,
  seesZone,
  showCard,
  viewTable,
  type ZoneView,
} from "./sight.ts";
export {
  addZone,
  type CardId,
  findCard,
  findZone,
  getZone,
  newTable,
  removeZone,
  type Table,
  type TableCard,
  type Zone,
} from "./table.ts";
