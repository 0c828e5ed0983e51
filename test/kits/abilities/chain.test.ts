import { addWork, answerChain, newChain, runChain } from "facedown/kits/abilities";
import { expect, test } from "vitest";

/** A chain whose actions are words, with no cards at all. */
function chores(more = {}) {
  const chain = newChain();
  const done = [];
  const rules = {
    describe: (chore) => chore,
    perform(chore, answers) {
      done.push([chore, ...answers.map(({ args }) => args.cups)].join(" "));
      if (chore !== "cook") return [];
      addWork(chain, "wash up", "bottom");
      addWork(chain, "light the stove", "top");
      return ["stir", "serve"];
    },
    ...more,
  };
  return { chain, done, rules };
}

test("work can be added to the top or the bottom", () => {
  const { chain, done, rules } = chores();
  addWork(chain, "cook", "bottom");
  addWork(chain, "eat", "bottom");
  runChain(chain, rules);
  expect(done).toEqual(["cook", "light the stove", "stir", "serve", "eat", "wash up"]);
});

test("the remaining steps wait on the stack while a seat answers", () => {
  const offers = [{ name: "pour", args: { cups: { kind: "int", min: 1, max: 3 } } }];
  const { chain, done, rules } = chores({
    ask: (chore, answers) =>
      chore === "stir" && answers.length < 2 ? { seat: 1, prompt: "How much?", offers } : undefined,
  });
  addWork(chain, "cook", "bottom");
  runChain(chain, rules);
  expect(() => addWork(chain, "taste", "top")).toThrow("on top of a pending question");
  answerChain(chain, rules, { name: "pour", args: { cups: 3 } });
  expect([done.at(-1), chain.pending.seat]).toEqual(["light the stove", 1]);
  answerChain(chain, rules, { name: "pour", args: { cups: 1 } });
  expect(done.slice(2)).toEqual(["stir 3 1", "serve", "wash up"]);
});
