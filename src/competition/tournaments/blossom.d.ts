declare module "edmonds-blossom-fixed" {
  /** Takes edges as `[vertex, vertex, weight]`. Gives each vertex's partner, or -1. */
  export default function blossom(edges: number[][], maxCardinality?: boolean): number[];
}
