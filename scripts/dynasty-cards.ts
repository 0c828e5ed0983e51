// Checks Dynasty's card files and prints each card's rules text, or with --schema prints their
// JSON Schema. Usage: npx tsx scripts/dynasty-cards.ts [--schema] [FILE...]
import { readFileSync } from "node:fs";
import { CardFileError, cardFileJsonSchema, loadCards, rulesText } from "facedown/kits/abilities";
import { cardRules } from "../schema/dynasty/card-rules.ts";

const given = process.argv.slice(2);
if (given.length === 0) {
  console.error("Name one or more card files, or give --schema.");
  process.exitCode = 2;
} else if (given.includes("--schema")) {
  console.log(JSON.stringify(cardFileJsonSchema(cardRules), null, 2));
} else {
  try {
    const files = given.map((name) => ({ name, text: readFileSync(name, "utf8") }));
    const rulebook = loadCards(cardRules, files);
    for (const { name, type, stats } of rulebook.cards.values()) {
      const numbers = rulebook.stats.flatMap((stat) =>
        stat in stats ? `${stat} ${stats[stat]}` : [],
      );
      console.log(`${name} (${[type, ...numbers].join(", ")})`, ...rulesText(rulebook, name));
    }
  } catch (error) {
    if (!(error instanceof CardFileError || (error instanceof Error && "path" in error)))
      throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
