import { Thing } from "facedown/kits/objects";

/** A station that is built in: a board, a stove, a mat, the hatch or the bin. */
export class Fixture extends Thing {
  override fixed = true;
}
