import { rooms } from "../../rooms/index.ts";
import type { GameInfo } from "../../src/protocol/routes.ts";
import { fieldsOf, type Schema } from "./json-schema.ts";
import { blocks, code, linkTo, table } from "./markdown.ts";

const listed = (label: string, names: readonly string[] = []) =>
  names.length > 0 && `${label}: ${names.map(code).join(", ")}.`;

function gameOf(game: GameInfo): string {
  const spec = rooms.find((room) => room.game.spec.id === game.id)?.game.spec;
  const meanings = (what: string, names: readonly string[] = []) =>
    table(
      [what, "Meaning"],
      names.map((name) => [code(name), spec?.meanings[name]]),
    );
  return blocks(
    `## ${game.name}`,
    game.description,
    fieldsOf(game.rules as Schema, "Rule option"),
    meanings("Move", spec?.moves),
    meanings("Action", spec?.actions),
    listed("Phases", spec?.phases),
    listed("Events", spec?.events),
    listed("Bot levels", game.levels),
    listed("Exports", game.exports),
  );
}

/** Each bundled game, from the answer of `GET /games` and from its spec. */
export function gamesPage(games: GameInfo[]): string {
  const rows = games.map(({ id, name, seats: { min, max }, defaultSeats, joining }) => [
    linkTo(name),
    code(id),
    min === max ? String(min) : `${min} to ${max}, by default ${defaultSeats}`,
    code(joining),
  ]);
  return blocks(table(["Game", "Id", "Seats", "Joining"], rows), games.map(gameOf));
}
