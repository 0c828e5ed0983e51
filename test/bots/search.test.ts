import { counts, int, one, randomBot, seededChance, some, text } from "facedown";
import { describe, expect, test } from "vitest";
import { game as ticTacToe } from "../../examples/tic-tac-toe.ts";
import { candidates, isForced } from "../../src/bots/search/candidates.ts";
import { search } from "../../src/bots/search/search.ts";
import { LEVELS, UNDO_MOVES } from "../../src/bots/search/search-bot.ts";
import { listOffers, validateMove } from "../../src/engine/offers.ts";
import { offering, pass, sitDown, tiny } from "../engine/tiny.ts";
import { game as guess } from "./guess.ts";

const think = (match, seat, playouts = 200, seed = 1) =>
  search(match.game, match.sight(seat), {
    seed,
    playouts,
    milliseconds: Infinity,
    avoid: UNDO_MOVES,
  });

describe("tic-tac-toe, against every line of play", () => {
  const turned = (cells) => [6, 3, 0, 7, 4, 1, 8, 5, 2].map((at) => cells[at]);
  const mirrored = (cells) => [2, 1, 0, 5, 4, 3, 8, 7, 6].map((at) => cells[at]);
  const turns = (cells) => [cells, turned(cells)].flatMap((each) => [each, each.toReversed()]);
  /** One name for a board and its seven images, so that each position is played once. */
  const nameOf = (cells) => [cells, mirrored(cells)].flatMap(turns).map(String).sort()[0];

  function losses(seat, choose) {
    const seen = new Set();
    const walk = (match) => {
      const { cells, over, winners, active } = match.state;
      if (seen.has(nameOf(cells))) return 0;
      seen.add(nameOf(cells));
      if (over) return Number(winners[0] === 1 - seat);
      const replies = match.turn(active).offers[0].args.cell.of;
      const cellsToTry = active === seat ? [choose(match, seen.size).args.cell] : replies;
      return cellsToTry.reduce((sum, cell) => {
        const next = match.fork();
        next.move(active, { name: "mark", args: { cell } });
        return sum + walk(next);
      }, 0);
    };
    return walk(sitDown(ticTacToe).match);
  }

  test.each([0, 1])("the top level never loses from seat %d", (seat) => {
    expect(losses(seat, (match, seed) => think(match, seat, LEVELS.hard.playouts, seed))).toBe(0);
  });

  test("the lowest level does", () => {
    expect(losses(1, (match, seed) => think(match, 1, LEVELS.easy.playouts, seed))).toBeGreaterThan(
      0,
    );
  });
});

describe("secrets", () => {
  /** The moves that a player makes, over every die and two sealed guesses of the other seat. */
  function movesOver(own, choose) {
    const sums = [1, 2, 3, 4, 5, 6].flatMap((other) =>
      [2, 12].map((sum) => {
        const { match, move } = sitDown(guess, { seed: other });
        match.arrange(({ seats }) => {
          [seats[0].die, seats[1].die] = [own, other];
        });
        move(1, "guess", { sum });
        return choose(match).args.sum;
      }),
    );
    return [...new Set(sums)];
  }

  test.each([1, 6])("with a %d, its move is one good guess, whatever is hidden", (own) => {
    const sums = movesOver(own, (match) => think(match, 0, 300));
    expect(sums).toHaveLength(1);
    expect(Math.abs(sums[0] - (own + 3.5))).toBeLessThan(2);
  });

  test("a search that is handed the true state fails that test", () => {
    const cheat = (match) => {
      const definition = { ...guess.definition, imagine: () => structuredClone(match.state) };
      return think({ game: { ...guess, definition }, sight: (seat) => match.sight(seat) }, 0);
    };
    expect(movesOver(1, cheat)).toEqual([2, 3, 4, 5, 6, 7]);
  });
});

describe("kinds of game", () => {
  const imagine = ({ view }) => view;
  const start = (rules, declared, options) =>
    sitDown(tiny({ imagine, ...rules }, declared), options);
  const win = ({ seat, end }) => end({ winners: [seat] });
  const lose = ({ seat, end }) => end({ winners: [1 - seat] });

  test("in a sealed phase it does not expect the others to answer its choice", () => {
    // Hiding wins two times in three, but would always lose to a seeker who saw where.
    const sealed = ({ end }, [hider, seeker]) => {
      if (hider.name === "settle") end();
      else end({ winners: [hider.args.at === seeker.args.at ? 1 : 0] });
    };
    const offers = ({ seat }) => ({ go: { at: one([1, 2, 3, 4]) }, settle: seat === 0 });
    const { match } = start({ phases: { play: { offers, sealed } } });
    expect(think(match, 0, 2000).name).toBe("go");
  });

  test("it finishes a move of several picks, and neither cancels nor undoes", () => {
    const offers = ({ state }) => ({ pick: { n: int(1, 3) }, cancel: state.total > 0 });
    const pick = (context, { n }) => {
      context.state.total = context.state.total * 4 + n;
      if (context.state.total > 16) (context.state.total === 0b10_11_01 ? win : lose)(context);
    };
    const cancel = ({ state }) => Object.assign(state, { total: 0 });
    const play = { offers, moves: { pick, cancel } };
    const { match, move } = start({ phases: { play }, undo: ["pick"] });
    const wrong = match.fork();
    wrong.move(0, { name: "pick", args: { n: 1 } });
    expect(think(wrong, 0).name).toBe("pick");
    for (const _ of [1, 2, 3]) match.move(0, think(match, 0, 500));
    expect(match.state.winners).toEqual([0]);
    expect(() => move(0, "cancel")).toThrow("game-over");
  });

  test("at an endless table with a free seat, it looks past a pause and counts chips", () => {
    const bet = ({ state, endPhase }, { amount }) => [state.notes.push(amount), endPhase()];
    const exit = ({ state, players: [me, other], chance, endRound }) => {
      const amount = state.notes.pop();
      // A small bet always wins, and a large one nearly always.
      const gain = amount < 10 || chance.int(10) > 0 ? amount : -amount;
      me.chips += gain;
      other.chips -= gain;
      endRound({ winners: [gain > 0 ? 0 : 1] });
    };
    const offers = () => ({ bet: { amount: int(1, 1000) } });
    const play = { offers, moves: { bet }, pause: 10, exit, next: "play" };
    const buyIn = () => ({ min: 1, max: 1000, default: 1000 });
    const table = { joining: "between-rounds", seats: { min: 2, max: 3 } };
    const { match } = start({ phases: { play }, buyIn }, table);
    expect(think(match, 0, 400).args.amount).toBeGreaterThan(500);
  });

  test("in a solitaire it goes for the score", () => {
    const take = ({ end }, { n }) => end({ scores: [n.reduce((sum, each) => sum + each, 0)] });
    const play = { offers: () => ({ take: { n: some([4, -2, 1, -7]) } }), moves: { take } };
    const { match } = start({ phases: { play } }, { seats: 1 }, { people: 1 });
    expect(think(match, 0).args.n.toSorted()).toEqual([1, 4]);
  });

  test("a game that need never end is cut short", () => {
    const phases = {
      play: offering({ lose, on: ({ goto }) => goto("on") }),
      on: offering({ pass }),
    };
    expect(think(start({ phases }).match, 0, 6).name).toBe("on");
  });

  test("a state that is imagined wrongly is an error", () => {
    const wrongly = ({ view }) => ({ ...view, active: 1 });
    const { match } = start({ phases: { play: offering({ win, lose }) }, imagine: wrongly });
    expect(() => think(match, 0)).toThrow(/"imagine" made a state that disagrees with the sight/);
  });
});

test("huge offers give a few legal moves, with the ends of a range and every small offer", () => {
  const many = Array.from({ length: 200 }, (_, at) => at);
  const offers = listOffers({
    fold: true,
    raise: { to: int(20, 2 ** 50) },
    deal: { cards: some(many, { min: 3 }), to: one(many), times: int(-5, 5000) },
  });
  const moves = candidates(offers, seededChance(1));
  expect(moves).toHaveLength(64);
  expect(moves.map(({ name, args }) => validateMove(offers, name, args))).toEqual(moves);
  expect(moves.map(({ name, args }) => args.to ?? name)).toEqual(
    expect.arrayContaining(["fold", 20, 2 ** 50]),
  );
});

test.each([
  [{ a: true }, true],
  [{ a: { x: one([1]), y: int(2, 2), z: some([]) } }, true],
  [{ a: true, b: true }, false],
  [{ a: { x: some([1]) } }, false],
  [{ a: { x: some([1, 2], { min: 2 }) } }, false],
])("%j leaves no choice: %s", (offered, forced) => {
  const offers = listOffers(offered);
  const chance = seededChance(1);
  const moves = Array.from({ length: 20 }, () => JSON.stringify(randomBot({ offers }, chance)));
  expect([isForced(offers), new Set(moves).size === 1]).toEqual([forced, forced]);
});

describe("answers out of turn", () => {
  /** Seat 0 can settle for a draw, or dare, and then win unless seat 1 objects in time. */
  const game = tiny({
    phases: {
      play: offering({ settle: ({ end }) => end(), dare: ({ goto }) => goto("dared") }),
      dared: {
        mayAnswer: () => [1],
        offers: ({ seat }) => ({
          win: seat === 0,
          object: seat === 1 && { fee: counts({ gold: 2 }, { min: 1 }), why: text(1, 9) },
        }),
        moves: {
          win: ({ end }) => end({ winners: [0] }),
          object: ({ end }, { fee }) => end({ winners: [fee.gold === 2 ? 1 : 0] }),
        },
      },
    },
    imagine: ({ view }) => ({ ...view, notes: [] }),
  });

  test("a search expects them", () => {
    expect(think(sitDown(game).match, 0).name).toBe("settle");
  });

  test("a search makes them, with counts and text filled in", () => {
    const table = sitDown(game);
    table.move(0, "dare");
    const args = { fee: { gold: 2 }, why: expect.any(String) };
    expect(think(table.match, 1)).toEqual({ name: "object", args });
  });
});
