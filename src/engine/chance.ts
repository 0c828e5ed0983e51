import { chacha20 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, randomBytes } from "@noble/ciphers/utils.js";

/**
 * The only source of randomness that the rules may use. What it gives is secret until the rules
 * `reveal` it.
 *
 * A server gives each input fresh randomness. So a copy of its database holds what has been drawn,
 * such as the order of a shuffled deck, but tells nothing about later draws.
 */
export interface Chance {
  /** A whole number from 0 up to, but not including, `below`. */
  int(below: number): number;
  /** A roll of a die, from 1 to `sides`, which is 6 by default. */
  die(sides?: number): number;
  /** One of the items, each equally likely. */
  pick<T>(items: readonly T[]): T;
  /** The items in a new order, as a new array. */
  shuffle<T>(items: readonly T[]): T[];
}

/** 256 bits as 64 hexadecimal digits. Tests may give a number or any other text instead. */
export type Seed = string | number;

const WORDS_PER_BLOCK = 16;
const WORDS_PER_REFILL = 64;
const NONCE = new Uint8Array(12);
const ZEROS = new Uint8Array(WORDS_PER_REFILL * 4);

/** A new 256-bit seed from the system's secure random source. */
export const randomSeed = (): string => bytesToHex(randomBytes(32));

function keyOf(seed: Seed): Uint8Array {
  const text = String(seed);
  if (/^[0-9a-f]{64}$/.test(text)) return hexToBytes(text);
  const key = new Uint8Array(32);
  new TextEncoder().encode(text).forEach((byte, at) => {
    key[at % 32] = (key[at % 32] as number) * 31 + byte;
  });
  return key;
}

/** The ChaCha20 stream of a seed, which can be read at any position. */
export class Stream {
  private key: Uint8Array | undefined;
  private words: DataView | undefined;
  private first = -1;

  /** A function is asked for the seed when the stream is first read. */
  constructor(private readonly seed: Seed | (() => Seed)) {}

  /** The stream's 32-bit word at an index, counted from 0. */
  word(position: number): number {
    const first = position - (position % WORDS_PER_REFILL);
    if (first !== this.first || this.words === undefined) {
      this.key ??= keyOf(typeof this.seed === "function" ? this.seed() : this.seed);
      const bytes = chacha20(this.key, NONCE, ZEROS, undefined, first / WORDS_PER_BLOCK);
      this.words = new DataView(bytes.buffer, bytes.byteOffset);
      this.first = first;
    }
    return this.words.getUint32((position - first) * 4, true);
  }
}

/** A `Chance` that reads the stream at `cursor.draws`, and advances the cursor with each draw. */
export function chanceAt(stream: Stream, cursor: { draws: number }): Chance {
  const int = (below: number): number => {
    if (!Number.isInteger(below) || below < 1 || below > 2 ** 32) {
      throw new RangeError(`Chance needs from 1 to 2^32 things to choose from, not ${below}`);
    }
    // Redraw words above the last multiple of `below`, which would make low results likelier.
    const limit = 2 ** 32 - (2 ** 32 % below);
    for (;;) {
      const word = stream.word(cursor.draws++);
      if (word < limit) return word % below;
    }
  };
  return {
    int,
    die: (sides = 6) => int(sides) + 1,
    pick: <T>(items: readonly T[]) => items[int(items.length)] as T,
    shuffle<T>(items: readonly T[]) {
      const order = [...items];
      for (let last = order.length - 1; last > 0; last--) {
        const other = int(last + 1);
        const moved = order[last] as T;
        order[last] = order[other] as T;
        order[other] = moved;
      }
      return order;
    },
  };
}

/** A standalone `Chance` for a bot or a test. The same seed gives the same results. */
export function seededChance(seed: Seed = randomSeed()): Chance {
  return chanceAt(new Stream(seed), { draws: 0 });
}
