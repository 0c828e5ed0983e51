// A server with the demo that the tests built, for a test to kill.
import { serve } from "facedown/server";
import { PokerMarioKartRoom } from "../../rooms/poker-mario-kart/room.ts";

const { url } = await serve({ rooms: [PokerMarioKartRoom], page: process.env.PAGE });
console.log(`ready at ${url}`);
