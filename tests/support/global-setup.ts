import { runBuildSteps } from "@/bin/prepare.mjs";

/** Lets `npx vitest` run straight after a change to the schema. */
export function setup() {
  runBuildSteps("client");
}
