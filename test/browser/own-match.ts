/** Opening the page of a match whose options a test has chosen. */
import { Client } from "facedown/client";
import { signedIn, visit } from "../support/browser.ts";

/** Creates a private match with no pauses, and gives the token and the route of its first seat. */
export async function createMatch(url, game, options) {
  const client = new Client(url);
  await client.signIn("Ada");
  const session = await client.create(game, { private: true, pace: 0, ...options });
  session.close();
  return { token: client.token, route: `#/play/${game}/${session.id}` };
}

/** The same, as a page. */
export async function ownMatch(url, game, options, looks = {}) {
  const { token, route } = await createMatch(url, game, options);
  return visit(url, { route, storageState: signedIn(url, { token }), ...looks });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Waits until a table has an enabled control or the match is over, and says if it goes on. */
export async function isAsked(page, controls) {
  const found = await page.waitForFunction((selector) => {
    if (document.querySelector(".result")) return "over";
    return document.querySelector(`[aria-busy=false] :is(${selector}):enabled`) && "asked";
  }, controls);
  return (await found.jsonValue()) === "asked";
}
