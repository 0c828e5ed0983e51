import { ofKind, yawOf } from "facedown/kits/objects";
import { checkGame, testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { bot } from "../../rooms/sandbox/bot.ts";
import { game } from "../../rooms/sandbox/rules.ts";
import { at, find, put } from "./places.ts";

function sitting(seed = 1) {
  const table = testMatch(game, { players: ["Ada", "Bo"], seed });
  const [ada, bo] = table.players;
  const piles = () => ofKind(ada.view, "pile");
  return { table, ada, bo, piles, deck: piles()[0] };
}

test("a card is taken off the deck, flipped, turned, stacked and handed to someone", () => {
  const { table, ada, bo, piles, deck: card } = sitting();
  put(ada, card, at(6, 3.5), { how: "top" });
  expect(piles().map(({ id, count }) => [id === card.id, count])).toEqual([
    [true, 1],
    [false, 51],
  ]);
  ada.command("flip", { id: card.id });
  ada.command("turn", { id: card.id });
  const { face, transform } = table.spectator.view.objects[card.id];
  expect(face).toBeTypeOf("number");
  expect(yawOf(transform.quaternion)).toBeCloseTo(Math.PI / 2, 3);
  put(ada, card, piles()[1]);
  expect(piles()).toMatchObject([{ count: 52, faceUp: true, face }]);
  put(ada, piles()[0], find(table.state, "tray", { seat: 1 }), { how: "top" });
  expect(bo.view.seats[1].hand).toMatchObject([{ face }]);
  expect(ada.view.seats[1]).toMatchObject({ hand: [], cardCount: 1 });
});

test("hands are dealt, played from, left face down by a leaver, and gathered", () => {
  const { table, ada, bo, piles, deck } = sitting();
  ada.command("deal", { id: deck.id, count: 3 });
  const [card] = bo.view.seats[1].hand;
  expect(ada.tryCommand("play", { card: card.id })?.message).toBe("That card is not in your hand.");
  bo.command("play", { card: card.id });
  bo.act("leave");
  expect(piles().map(({ count, face }) => [count, face])).toEqual([
    [46, undefined],
    [1, card.face],
    [2, undefined],
  ]);
  expect(table.sit("Cy").view.seats[1].hand).toEqual([]);
  ada.command("gather");
  expect(piles()).toMatchObject([{ count: 52, faceUp: false }]);
});

test("a die rolls when it is asked to or thrown, and not when it is only moved", () => {
  const { table, ada } = sitting();
  const { id } = find(table.state, "die");
  table.script({ dice: [2, 4] });
  put(ada, { id }, at(5, 5));
  ada.command("roll", { id });
  ada.command("grab", { id });
  ada.command("release", { id, transform: at(5, 5), velocity: { x: 5, y: 0, z: 0 } });
  expect(ada.heard("rolled").map(({ value }) => value)).toEqual([2, 4]);
});

test("carrying a face-down card and following it through a shuffle look alike for any deck", () => {
  const [one, other] = [1, 2].map((seed) => {
    const { ada, bo, piles, deck: card } = sitting(seed);
    const seen = [];
    const note = () => seen.push([ada.view, ada.events]);
    bo.command("draw", { id: card.id, count: 2 });
    ada.command("grab", { id: card.id, how: "top" });
    note();
    ada.command("release", { id: card.id, transform: piles()[1].transform });
    ada.command("shuffle", { id: piles()[0].id });
    bo.command("play", { card: bo.view.seats[1].hand[0].id, faceUp: false });
    note();
    ada.command("flip", { id: piles()[0].id });
    return { seen, turnedUp: piles()[0].face };
  });
  expect(one.seen).toEqual(other.seen);
  expect(one.turnedUp).not.toBe(other.turnedUp);
});

test("the leak check catches a sandbox that shows a card to whoever carries it", async () => {
  const { commands } = game.definition;
  const grab = (context, data) => {
    const refusal = commands.grab(context, data);
    if (!refusal && "face" in context.state.objects[data.id]) {
      context.emit("played", context.state.objects[data.id], context.seat);
    }
    return refusal;
  };
  const leaky = { ...game, definition: { ...game.definition, commands: { ...commands, grab } } };
  const { failures } = await checkGame({ game: leaky, commands: bot }, { seed: 1 });
  expect(failures).toMatchObject([{ check: "leaks", path: expect.stringContaining("face") }]);
});
