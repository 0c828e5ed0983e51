import { InvalidArgumentError } from "commander";

/** Reads an option that is a number in a range. */
export const between = (least: number, most: number) => (text: string) => {
  if (/^\d+(\.\d+)?$/.test(text) && Number(text) >= least && Number(text) <= most) {
    return Number(text);
  }
  throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`);
};

/** Reads an option that is a count. */
export const upTo = (most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`);
};
