import { expect, test } from "vitest";
import { Store } from "../../src/store/store.ts";
import { needing, testPostgres } from "../support/services.ts";

const postgres = await testPostgres();

needing("postgres")("PostgreSQL", () => {
  test("a store outlives a crash of its database", async () => {
    const store = await Store.open(await postgres.database());
    await store.setting("colour", "red");
    await postgres.restart();
    expect(await store.setting("colour", "blue")).toBe("red");
    await store.close();
  });
});
