import { yawOf } from "facedown/kits/objects";
import { testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { game } from "./camp.ts";
import { at, find, placeOf, put } from "./places.ts";

function camp() {
  const table = testMatch(game, { players: ["Ada", "Bo", "Cy"] });
  const lanterns = [5, 6, 7].map((y) =>
    Object.values(table.state.objects).find((thing) => placeOf(thing)[1] === y),
  );
  const now = ({ id }) => table.state.objects[id];
  return { table, lanterns, now, ada: table.players[0], bo: table.players[1] };
}

test("an object snaps to the nearest station in range that is free and accepts it", () => {
  const { lanterns, now, ada } = camp();
  put(ada, lanterns[0], at(1.8, 1));
  expect(now(lanterns[0])).toMatchObject({ station: "", transform: at(1.8, 1) });
  for (const { id } of lanterns) ada.command("light", { id });
  put(ada, lanterns[0], at(3.6, 1));
  expect(now(lanterns[0]).station).toBe("");
  for (const lantern of lanterns) put(ada, lantern, at(1.8, 1));
  expect(lanterns.map(now).map(placeOf)).toEqual([
    [2, 1],
    [1, 1],
    [1.8, 1],
  ]);
  expect(lanterns.map((lantern) => now(lantern).oil)).toEqual([3, 3, 2]);
});

test("a throw slows to rest, bounces off a wall, spins, and costs one more step", () => {
  const { table, lanterns, now, ada } = camp();
  const { id } = lanterns[0];
  ada.command("grab", { id });
  const [velocity, spin] = [
    { x: -20, y: 0, z: 0 },
    { x: 0, y: 0, z: 2 },
  ];
  const { step } = ada.command("release", { id, transform: at(4, 5), velocity, spin });
  table.advance(60);
  expect(placeOf(now({ id }))).toEqual([6, 5]);
  expect(yawOf(now({ id }).transform.quaternion)).toBeCloseTo(1, 3);
  expect(table.state.step).toBe(step + 1);
});

test("a throw can be caught on its way, and snaps where it comes to rest", () => {
  const { table, lanterns, now, ada, bo } = camp();
  const { id } = lanterns[0];
  ada.command("light", { id });
  ada.command("grab", { id });
  const hurl = { id, transform: at(12.5, 1), velocity: { x: -20, y: 0, z: 0 } };
  ada.command("release", hurl);
  table.advance(0.5);
  bo.command("grab", { id });
  table.advance(5);
  expect(now({ id })).toMatchObject({ holder: 1, transform: at(5, 1) });
  bo.command("release", hurl);
  table.advance(1);
  expect(placeOf(now({ id }))).toEqual([2, 1]);
});

test("a refusal says why, and someone who leaves lets go", () => {
  const { table, lanterns, now, ada, bo } = camp();
  const [{ id }, other] = lanterns;
  ada.command("grab", { id });
  const fast = { x: 21, y: 0, z: 0 };
  const bent = { ...at(1, 1), quaternion: { x: 0, y: 0, z: 0, w: 0 } };
  const rows = [
    [bo, "grab", { id }, "Ada is holding that."],
    [bo, "light", { id }, "Ada is holding that."],
    [bo, "release", { id, transform: at(1, 1) }, "You are not holding that."],
    [bo, "grab", { id: find(table.state, "hook").id }, "That cannot be picked up."],
    [bo, "grab", { id: "constructor" }, "That is no longer there."],
    [bo, "grab", null, "id: Invalid input."],
    [ada, "grab", { id: other.id }, "Put down what you are holding first."],
    [ada, "release", { id, transform: at(41, 1) }, "transform.position: out of bounds."],
    [ada, "release", { id, transform: bent }, "transform.quaternion: not of length 1."],
    [ada, "release", { id, transform: at(1, 1), velocity: fast }, "velocity: faster than 20."],
  ];
  for (const [who, name, data, message] of rows) {
    expect(who.tryCommand(name, data)?.message).toBe(message);
  }
  ada.act("leave");
  expect(now({ id })).toMatchObject({ holder: -1, transform: at(5, 5) });
});
