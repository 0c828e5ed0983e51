// A studio's backend. It pairs its own users, learns their results, and can ban one of them.
import express from "express";
import type { ServerEvent } from "facedown/server";
import { Webhook } from "standardwebhooks";

/** Where Facedown runs, and its `ADMIN_TOKEN` and `WEBHOOK_SECRET`. */
export interface Settings {
  server: () => string;
  adminToken: string;
  webhookSecret: string;
}

export function studioBackend({ server, adminToken, webhookSecret }: Settings) {
  async function admin(path: string, body: object = {}) {
    const response = await fetch(`${server()}/admin${path}`, {
      method: "POST",
      headers: { authorization: `Bearer ${adminToken}` },
      body: JSON.stringify(body),
    });
    const answer = (await response.json()) as { id: string; error?: string };
    if (!response.ok) throw new Error(answer.error);
    return answer;
  }

  /** By match: the users who won it. An event can come twice, which here does no harm. */
  const winners = new Map<string, (string | null)[]>();
  const signer = new Webhook(webhookSecret);
  const routes = express.Router();
  routes.post("/webhook", express.text({ type: "*/*" }), (request, response) => {
    let event: ServerEvent;
    try {
      event = signer.verify(request.body, request.headers as Record<string, string>) as ServerEvent;
    } catch {
      return void response.sendStatus(401);
    }
    if (event.type === "match.ended") {
      const { match, seats, result } = event.data;
      const won = seats.filter(({ seat }) => result.winners.includes(seat));
      winners.set(
        match,
        won.map(({ user }) => user),
      );
    }
    response.sendStatus(204);
  });

  return {
    routes,
    winners,
    /** Gives the id of a match that only these accounts can join. The same pairing gives the same one. */
    async pair(pairing: string, game: string, accounts: string[]) {
      const players = accounts.map((account) => `user:${account}`);
      const { id } = await admin("/matches", { game, players, key: pairing, turnSeconds: 60 });
      return id;
    },
    ban: (account: string) => admin(`/users/${encodeURIComponent(`user:${account}`)}/ban`),
  };
}
