import { Command, InvalidArgumentError, Option } from "commander";
import type { Generation } from "../colyseus/codegen.ts";
import { gamesOption } from "./arguments.ts";
import { type Bundled, chooseRoom, idOf } from "./games.ts";

const LANGUAGES = "csharp gdscript lua haxe c cpp java dart swift ts js".split(" ");

interface Options extends Generation {
  games?: string;
}

function namespaceIn(text: string): string {
  if (/^[a-z_]\w*(\.[a-z_]\w*)*$/i.test(text)) return text;
  throw new InvalidArgumentError("It must be names with dots between them, such as My.Game.");
}

async function generate(bundled: Bundled, game: string | undefined, options: Options) {
  const room = await chooseRoom(bundled, game, options.games, "generate classes for");
  const { flatClassesOf } = await import("../state/flat-classes.ts");
  const { generateClasses } = await import("../colyseus/codegen.ts");
  // The C# SDK looks for a state's classes in its namespace, so two games must not share one.
  const own = idOf(room).replace(/(?:^|-+)(\w?)/g, (_, first: string) => first.toUpperCase());
  const { namespace = options.language === "csharp" ? `Facedown.${own}` : undefined } = options;
  const files = generateClasses(flatClassesOf(room.game.spec.shape), { ...options, namespace });
  console.log(files.join("\n"));
}

/** `facedown codegen`: writes a game's state classes for a Colyseus SDK. */
export function codegenCommand(bundled: Bundled): Command {
  return new Command("codegen")
    .description("write a game's state classes for a client in another language")
    .argument("[game]", "a game's id, or a path as for --games; optional if there is only one game")
    .addOption(gamesOption())
    .addOption(
      new Option("--language <name>", "the client's language")
        .choices(LANGUAGES)
        .makeOptionMandatory(),
    )
    .requiredOption(
      "--output <folder>",
      "where to write a file for each class, or one file in all for ts and js",
    )
    .option(
      "--namespace <name>",
      "the classes' namespace or package; in C# each game needs its own, which by default is " +
        "like Facedown.MyGame",
      namespaceIn,
    )
    .action((game: string | undefined, options: Options) => generate(bundled, game, options));
}
