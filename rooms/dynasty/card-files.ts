import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decodeText } from "facedown";
import { CARD_FILES, type Cards, loadDecks } from "../../schema/dynasty/cards.ts";

const SHIPPED = fileURLToPath(new URL("../../schema/dynasty/cards/", import.meta.url));

/**
 * Loads the card files from their text. A file that is imported as a module has already lost its
 * line numbers, and all but the last value of a repeated field.
 */
export function readCards(): Cards {
  return loadDecks(
    CARD_FILES.map(({ name }) => ({
      name,
      text: decodeText(readFileSync(join(SHIPPED, name)), name),
    })),
  );
}
