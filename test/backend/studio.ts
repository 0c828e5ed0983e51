import { once } from "node:events";
import express from "express";
import { exportJWK, generateKeyPair, SignJWT } from "jose";

export const ADMIN_TOKEN = "the-admin-token-of-the-tests";
export const WEBHOOK_SECRET = `whsec_${Buffer.alloc(24, 7).toString("base64")}`;

/** Calls a route, and gives its status and its body. */
export async function ask(url, token, at, body, headers = {}) {
  const [method, path] = at.split(" ");
  const response = await fetch(url + path, {
    method,
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  const text = await response.text();
  return { status: response.status, body: text ? JSON.parse(text) : undefined };
}

/** A studio's own server on loopback: an OpenID provider's keys, and an app to add routes to. */
export async function startStudio() {
  const app = express();
  const listening = app.listen(0, "127.0.0.1");
  await once(listening, "listening");
  const url = `http://127.0.0.1:${listening.address().port}`;
  let current = null;
  const studio = {
    app,
    url,
    down: false,
    fetches: 0,
    published: [],
    settings: {
      authJwksUrl: `${url}/keys`,
      authIssuer: "https://studio.example",
      authAudience: "game",
    },
    env: {
      AUTH_JWKS_URL: `${url}/keys`,
      AUTH_ISSUER: "https://studio.example",
      AUTH_AUDIENCE: "game",
    },
    /** Signs with a new key from now on, and publishes only that. */
    async rotate() {
      const { publicKey, privateKey } = await generateKeyPair("ES256");
      current = { privateKey, kid: crypto.randomUUID() };
      studio.published = [{ ...(await exportJWK(publicKey)), kid: current.kid }];
    },
    token(sub, claims = {}, { key = current.privateKey, alg = "ES256" } = {}) {
      const iat = Date.now() / 1000;
      const usual = {
        sub,
        name: sub,
        iss: "https://studio.example",
        aud: "game",
        iat,
        exp: iat + 600,
      };
      return new SignJWT({ ...usual, ...claims })
        .setProtectedHeader({ alg, kid: current.kid })
        .sign(key);
    },
    close() {
      listening.closeAllConnections();
      listening.close();
    },
  };
  await studio.rotate();
  app.get("/keys", (_request, response) => {
    studio.fetches++;
    if (studio.down) response.sendStatus(500);
    else response.json({ keys: studio.published });
  });
  return studio;
}
