import path from "node:path";
import { installPackages } from "../install-packages";

export async function loadPeers() {
  installPackages(path.join(import.meta.dirname, "peers"));
  // A developer's tracing settings would slow LangGraph, and send its runs to another service.
  for (const name of Object.keys(process.env)) {
    if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];
  }
  return import("./peers/packages.mjs");
}

export type Peers = Awaited<ReturnType<typeof loadPeers>>;
