import type { Prisma } from "./generated/client";

/** Prisma's input type rejects interfaces, which have no index signature. */
export function toJsonColumn(value: object): Prisma.InputJsonValue {
  return value;
}
