import { filter } from "facedown";
import { Thing } from "facedown/kits/objects";

export class Lantern extends Thing {
  lit = false;
  glass = { colour: "amber", cracks: 0 };
  @filter((viewer, lantern) => viewer === lantern.holder) oil = 3;
  _maker = "Quillfeather & Daughters";
}
