import type { StateOf } from "facedown";
import { heldBy, NOBODY, type ObjectBot, occupantOf, ofKind } from "facedown/kits/objects";
import type { Food } from "../../schema/kitchen/ingredient.ts";
import type { Kitchen, KitchenThing } from "../../schema/kitchen.ts";

type View = StateOf<Kitchen>;

/** What each plate still lacks, once the fullest plates have each been matched to an order. */
function needsOf(view: View): { plate: KitchenThing; food: Food }[] {
  const orders = [...view.orders];
  const plates = ofKind(view, "plate").sort((a, b) => b.contents.length - a.contents.length);
  return plates.flatMap((plate) => {
    const at = orders.findIndex(({ foods }) => plate.contents.every((has) => foods.includes(has)));
    const foods = at < 0 ? [] : (orders.splice(at, 1)[0]?.foods ?? []);
    return foods.filter((food) => !plate.contents.includes(food)).map((food) => ({ plate, food }));
  });
}

/** The station that something could usefully be carried to now. */
function destination(view: View, thing: KitchenThing): KitchenThing | undefined {
  if (!("next" in thing) || thing.next === "") return undefined;
  if (thing.next === "plate" && thing.kind === "ingredient") {
    const need = needsOf(view).find(({ food }) => food === thing.food);
    return need ? need.plate : ofKind(view, "bin")[0];
  }
  return ofKind(view, thing.next).find(({ id }) => !occupantOf(view, id));
}

/** What is worth picking up: finished dishes, then food under way, then food from the crates. */
function errands(view: View): KitchenThing[] {
  const crates = new Set(ofKind(view, "crate").map(({ id }) => id));
  const pieces = ofKind(view, "ingredient");
  const underWay = pieces.filter(({ station }) => !crates.has(station));
  const needs = needsOf(view);
  const lacking = (food: Food) =>
    needs.filter((need) => need.food === food).length >
    underWay.filter((piece) => piece.food === food && piece.stage !== "burnt").length;
  const fresh = pieces.filter(({ station, food }) => crates.has(station) && lacking(food));
  return [
    ...ofKind(view, "plate"),
    ...underWay.filter(({ stage, station }) => stage !== "raw" || station === ""),
    ...fresh.sort((one, other) => Number(one.food === "bun") - Number(other.food === "bun")),
  ].filter((thing) => thing.holder === NOBODY && destination(view, thing));
}

/** A cook who works on the oldest orders first. */
export const bot: ObjectBot<Kitchen> = ({ view, seat }, chance) => {
  const held = heldBy(view, seat);
  if (held) {
    const aside = { ...held.transform, position: { x: 2 + chance.int(5), y: 4.4, z: 0 } };
    const transform = destination(view, held)?.transform ?? aside;
    return { name: "release", data: { id: held.id, transform } };
  }
  const [errand] = errands(view);
  return errand ? { name: "grab", data: { id: errand.id } } : null;
};
