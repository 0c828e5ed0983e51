export { byId, freshId, type Id, type IdSource } from "./ids.ts";
export {
  addCards,
  dealCards,
  drawCards,
  moveCard,
  type Placement,
  removeCard,
  shuffleZone,
} from "./moves.ts";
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
  type Position,
  removeZone,
  type Table,
  type TableCard,
  type Zone,
  type ZoneOptions,
} from "./table.ts";
