import { Client } from "@colyseus/sdk";
import { calculateJwkThumbprint, exportJWK, generateKeyPair, SignJWT } from "jose";

const client = new Client(process.argv[2] ?? "http://127.0.0.1:2567");

// The key is the agent's identity, and its chips hang on it: a real agent keeps it in a file.
const { privateKey, publicKey } = await generateKeyPair("EdDSA");
const key = await exportJWK(publicKey);
const sub = await calculateJwkThumbprint(key);
const { audience } = (await client.http.get("/auth/agent")).data;
const newToken = () =>
  new SignJWT({ sub, aud: audience })
    .setProtectedHeader({ alg: "EdDSA" })
    .setExpirationTime("1m")
    .sign(privateKey);

await client.http.post("/auth/agent", { body: { name: "Caller", key, proof: await newToken() } });

// A token is checked when it is presented, so a connection outlives the one that opened it.
client.auth.token = await newToken();
const room = await client.create("holdem", { bots: 2, pace: 0, buyIn: 2000 });
let leaving = false;

room.onMessage("update", async ({ turn, events, receipt }) => {
  if (receipt) {
    client.auth.token = await newToken();
    console.log("Paid out:", (await client.http.get("/me")).data, receipt);
    await room.leave();
  } else if (!leaving && events.some(({ type }: { type: string }) => type === "roundOver")) {
    leaving = true;
    await room.request("act", { id: "goodbye", name: "leave" });
  } else if (turn && !leaving) {
    const offered = turn.offers.map(({ name }: { name: string }) => name);
    const name = ["postBlind", "check", "call", "show"].find((move) => offered.includes(move));
    await room.request("move", { turn: turn.id, name });
  }
});
