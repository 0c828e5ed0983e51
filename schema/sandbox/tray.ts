import { Thing } from "facedown/kits/objects";

/** A seat's place at the table. Cards that are put down on it go into that seat's hand. */
export class Tray extends Thing {
  override fixed = true;
  seat = 0;
}
