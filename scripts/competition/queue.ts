import { seededChance } from "facedown";
import { groupBySkill, type Seeker } from "../../src/competition/grouping.ts";

type Pair = (waiting: Seeker[], now: number) => Seeker[][];

const POLICIES = {
  bySkill: (waiting, now) => groupBySkill(waiting, 2, now),
  firstCome: (waiting) =>
    waiting.flatMap((one, at) => (at % 2 ? [[waiting[at - 1] as Seeker, one]] : [])),
} satisfies Record<string, Pair>;

/** Players who come at random, so many a minute, with a normal `mu` of mean 25 and deviation 5. */
function arrivals(perMinute: number, count: number): Seeker[] {
  const chance = seededChance("arrivals");
  const uniform = () => chance.die(1e9) / 1e9;
  let since = 0;
  return Array.from({ length: count }, (_, at) => {
    since -= (Math.log(uniform()) * 60_000) / perMinute;
    const normal = Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
    return { user: String(at), mu: 25 + 5 * normal, since, avoid: [] };
  });
}

function describe(values: number[]) {
  values.sort((one, other) => one - other);
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return { mean, p95: values[Math.floor(values.length * 0.95)] as number };
}

/** Pairs a seeded stream of players once a second. Gives the gaps in `mu`, and the waits in seconds. */
export function simulateQueue(policy: keyof typeof POLICIES, perMinute: number, players: number) {
  const coming = arrivals(perMinute, players).reverse();
  const [gaps, waits]: [number[], number[]] = [[], []];
  let waiting: Seeker[] = [];
  for (let now = 0; coming.length > 0 || waiting.length > 1; now += 1000) {
    while ((coming.at(-1)?.since ?? Infinity) <= now) waiting.push(coming.pop() as Seeker);
    for (const table of POLICIES[policy](waiting, now)) {
      const [one, other] = table as [Seeker, Seeker];
      gaps.push(Math.abs(one.mu - other.mu));
      waits.push(...table.map(({ since }) => (now - since) / 1000));
      waiting = waiting.filter((seeker) => !table.includes(seeker));
    }
  }
  return { gap: describe(gaps), wait: describe(waits) };
}
