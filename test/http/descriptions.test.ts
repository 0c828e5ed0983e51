import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { game as kuhn } from "../../examples/kuhn-poker.ts";
import { game as oddOrEven } from "../../examples/odd-or-even.ts";
import { game as ticTacToe } from "../../examples/tic-tac-toe.ts";
import { rooms } from "../../rooms/index.ts";
import { standardCards } from "../../schema/dynasty/cards.ts";
import { game as template } from "../../templates/my-game/rooms/my-game/rules.ts";
import { testServer } from "../support/server.ts";

const all = [...rooms, ...[kuhn, oddOrEven, ticTacToe, template].map((game) => gameRoom(game))];
const { url } = await testServer({ rooms: all, databaseUrl: "sqlite::memory:" });
const games = await (await fetch(`${url}/games`)).json();
const told = (game) => games.find(({ id }) => id === game);

test.each(all.map(({ game }) => game.spec))(
  "GET /games has the rules of $id, and what each offer means",
  (spec) => {
    const { description, meanings } = told(spec.id);
    expect(description.length).toBeGreaterThan(60);
    const names = [...spec.moves, ...spec.actions];
    expect(names.filter((name) => !spec.meanings[name]?.endsWith("."))).toEqual([]);
    for (const name of names) expect(meanings[name]).toContain(spec.meanings[name]);
    expect(meanings.leave).toContain("Give up your seat");
  },
);

test("a move that is named like a built-in action has both meanings", () => {
  expect(told("arena").meanings.cancel).toMatch(
    /^As a move: Drop .* As an action: Close the table/,
  );
});

test("Dynasty's rules have every card, since its state has only their names and stats", () => {
  const lines = told("dynasty").description.split("The cards:\n")[1].split("\n");
  expect(lines.map((line) => /^- (.*?) \(/.exec(line)[1])).toEqual([...standardCards.cards.keys()]);
});
