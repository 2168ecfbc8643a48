import path from "node:path";

/** This file and the command-line bundle in `dist/cli` are both two directories below the root. */
export const PACKAGE_ROOT = path.join(import.meta.dirname, "../..");
