import { matchMaker } from "@colyseus/core";
import { cardText } from "facedown/kits/cards";
import { yawOf } from "facedown/kits/objects";
import { expect } from "vitest";
import { RIM } from "../../client-demo/objects/plan.ts";
import { guest } from "../support/guest.ts";

/** In the world's units, and in radians. */
const NEAR = 0.04;

/** Runs in a page: reads the boxes, shapes and text on its surface, and nothing of its state. */
function readDrawing() {
  const floor = document.querySelector(".surface")?.getBoundingClientRect();
  return [...document.querySelectorAll(".thing")].map((thing) => {
    const box = thing.getBoundingClientRect();
    const art = thing.querySelector(".thing-art");
    const all = (selector, read) => [...thing.querySelectorAll(selector)].map(read);
    const shares = [
      (box.x + box.width / 2 - floor.x) / floor.width,
      (box.y + box.height / 2 - floor.y) / floor.height,
    ];
    return {
      id: thing.dataset.id,
      kind: thing.dataset.kind,
      shares: floor.height > floor.width ? shares.reverse() : shares,
      turn: ((Number.parseFloat(getComputedStyle(art).rotate) || 0) * Math.PI) / 180,
      lifted: getComputedStyle(art).filter !== "none",
      look: [
        ...all(".thing-art use", (use) => use.href.baseVal.replace("#kitchen-", "")),
        ...all("text, .sandbox-count, .sandbox-tray span", (text) => text.textContent),
        ...all(".die circle", () => "spot"),
      ].join(" "),
      markup: art.innerHTML,
    };
  });
}

/** What should be drawn of each kind, worked out apart from the pages' own code. */
const LOOKS = {
  ingredient: ({ food, stage, hot }) => [`${food}-${stage}`, ...(hot ? ["steam"] : [])],
  plate: ({ contents }) => ["plate", ...contents.map((food) => `${food}-ready`)],
  pile: ({ faceUp, face, count }) => [
    ...(faceUp ? [cardText(face)[0].replace("T", "10")] : []),
    ...(count > 1 ? [count] : []),
  ],
  die: ({ value }) => Array(value).fill("spot"),
  chip: ({ value }) => [value],
  tray: ({ seat }, { seats }) => [
    seats[seat].cardCount,
    `card${seats[seat].cardCount === 1 ? "" : "s"}`,
  ],
};

/** One match, the pages that show it, and the comparison of those with each other and the server. */
export class Audit {
  /** By name. */
  pages = new Map();
  /** One check is one object, after one scenario, on all pages and the server. */
  checks = 0;

  static async open(url, game, size, options) {
    const host = await (await guest(url, "Host")).create(game, options);
    return Object.assign(new Audit(), { host, size, route: `#/play/${game}/${host.room.roomId}` });
  }

  /** The server's own state. Only for a held object is the place what it relays, not what it stores. */
  get state() {
    const state = structuredClone(matchMaker.getLocalRoomById(this.host.room.roomId).match.state);
    const relayed = this.host.state.objects;
    for (const thing of Object.values(state.objects)) {
      if (thing.holder >= 0) thing.transform = relayed[thing.id]?.transform ?? thing.transform;
    }
    return state;
  }

  /** Waits for an object on the server to have some fields. */
  async sees({ id }, fields) {
    await expect.poll(() => this.state.objects[id]).toMatchObject(fields);
  }

  /** Waits until every page has drawn what the server has. Throws, naming what differs, if not. */
  async check(scenario, timeout = 30_000) {
    const faults = async () => (await this.faults()).join("; ");
    await expect.poll(faults, { message: scenario, timeout, interval: 60 }).toBe("");
    this.checks += Object.keys(this.state.objects).length;
  }

  async faults() {
    const drawings = await Promise.all(
      [...this.pages].map(async ([name, page]) => [name, await page.evaluate(readDrawing)]),
    );
    const { state } = this;
    const ids = new Set(drawings.flatMap(([, drawn]) => drawn.map(({ id }) => id)));
    return [...new Set([...ids, ...Object.keys(state.objects)])].flatMap((id) => {
      const copies = drawings.map(([name, drawn]) => [name, drawn.filter((one) => one.id === id)]);
      return copies.flatMap(([name, [drawn, twin]]) => {
        const thing = state.objects[id];
        if (!thing || !drawn || twin) return [`${name} has too few or too many of ${id}`];
        const wrong = this.compare(drawn, thing, state);
        if (drawn.markup !== copies[0][1][0]?.markup) wrong.push(`unlike ${copies[0][0]}`);
        return wrong.map((how) => `${name} draws ${thing.kind} ${id} ${how}`);
      });
    });
  }

  compare({ kind, shares, turn, lifted, look }, thing, state) {
    const { position, quaternion } = thing.transform;
    const [x, y] = ["x", "y"].map((axis, at) => shares[at] * (this.size[axis] + 2 * RIM) - RIM);
    const due = (LOOKS[thing.kind]?.(thing, state) ?? [thing.kind]).join(" ");
    return [
      kind !== thing.kind && `as a ${kind}`,
      Math.hypot(x - position.x, y - position.y) > NEAR && `at ${x.toFixed(2)}, ${y.toFixed(2)}`,
      Math.abs(Math.sin((turn - yawOf(quaternion)) / 2)) > NEAR && `turned by ${turn}`,
      lifted !== thing.holder >= 0 && (lifted ? "lifted" : "lying"),
      look !== due && `as "${look}", not "${due}"`,
    ].filter(Boolean);
  }
}
