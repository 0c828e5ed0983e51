import { Client } from "facedown/client";
import { ofKind } from "facedown/kits/objects";
import { Hand } from "facedown/kits/objects/client";
import { objectRoom } from "facedown/kits/objects/server";
import { expect, test } from "vitest";
import { testServer } from "../support/server.ts";
import { camp, game, world } from "./camp.ts";

const { url } = await testServer({ rooms: [objectRoom(game)] });

test("the manual's hand carries a lantern, and keeps it inside the world", async () => {
  const session = await new Client(url).create(camp);
  const hand = new Hand(session, world);
  const id = ofKind(session.state, "lantern")[0]?.id ?? "";

  void hand.grab(id);
  hand.moveTo({ x: 10, y: -3, z: 0 });

  await expect
    .poll(() => session.state.objects[id]?.transform.position)
    .toMatchObject({ x: 10, y: 0 });
  session.close();
});
