// Rules and pages read the same files, so an item's name and text need no place in the state.
import { catalogue } from "facedown/kits/effects";
import type { Tier } from "../poker-mario-kart.ts";
import * as effects from "./effects/index.ts";
import type { KartEffect, KartItem } from "./table.ts";
import * as common from "./tiers/common.ts";
import * as rare from "./tiers/rare.ts";
import * as uncommon from "./tiers/uncommon.ts";

/** The items that each tier of the roll can bring. */
export type Tiers = Record<Tier, readonly KartItem[]>;

/** The tier table. */
export const TIERS: Tiers = {
  common: catalogue(Object.values(common)).all,
  uncommon: catalogue(Object.values(uncommon)).all,
  rare: catalogue(Object.values(rare)).all,
};

/** Every item, by id. */
export const ITEMS = catalogue(Object.values(TIERS).flat());

/** Every effect, by id. */
export const EFFECTS = catalogue<KartEffect>(Object.values(effects));
