import { Thing } from "facedown/kits/objects";

/** A die of six sides. */
export class Die extends Thing {
  value = 1;
  /** How often it has been rolled, so that the same value twice still shows as a roll. */
  rolls = 0;
}
