import { PressGuard } from "facedown/client";
import { expect, test } from "vitest";

const press = (timeStamp, clientX = 0) => ({ timeStamp, clientX, clientY: 0 });

test.each([
  ["a quick double click counts once", [[0], [70]], [true, false]],
  ["so does a slow one, with a finger that slips", [[0], [250, 20]], [true, false]],
  ["a press somewhere else counts", [[0], [70, 60]], [true, true]],
  ["a later press counts", [[0], [400]], [true, true]],
  [
    "someone who keeps pressing gets through",
    [[0], [150], [300], [450]],
    [true, false, false, true],
  ],
  [
    "an arrow can be pressed fast",
    [
      [0, 0, "up"],
      [70, 0, "up"],
    ],
    [true, true],
  ],
  ["what takes its place cannot", [[0, 0, "up"], [70], [140, 0, "down"]], [true, false, false]],
])("%s", (_, presses, counted) => {
  const guard = new PressGuard();
  expect(presses.map(([at, x, meaning]) => guard.allows(press(at, x), meaning))).toEqual(counted);
});
