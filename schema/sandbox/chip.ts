import { Thing } from "facedown/kits/objects";

/** A counter, worth whatever the players say. */
export class Chip extends Thing {
  value = 1;
}
