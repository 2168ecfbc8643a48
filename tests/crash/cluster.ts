import type { Database } from "@/lib/platform/db/client";
import { createHttpClient, createSignedInClient, SESSION_COOKIE } from "../support/http-client";
import { startServer } from "../support/server";
import type { EnvVariables } from "../support/start-process";

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** One signed-in session, with a client for each server. */
export type ClusterSession = Awaited<ReturnType<Cluster["signIn"]>>;

export type ServerIndex = 0 | 1;

export const getOtherServerIndex = (serverIndex: ServerIndex): ServerIndex =>
  serverIndex === 0 ? 1 : 0;

/** Two built servers on one database. */
export async function startCluster(db: Database, databaseUrl: string, env: EnvVariables) {
  const servers = await Promise.all([
    startServer({ databaseUrl, env }),
    startServer({ databaseUrl, env }),
  ]);
  let killCount = 0;

  /** Sends SIGKILL synchronously, and resolves once a replacement process is listening. */
  async function killAndRestart(serverIndex: ServerIndex) {
    const { kill, port } = servers[serverIndex];
    await kill();
    killCount += 1;
    servers[serverIndex] = await startServer({ databaseUrl, env, port });
  }

  async function signIn(userId: string) {
    const first = await createSignedInClient(servers[0].url, db, userId);
    const second = createHttpClient(servers[1].url);
    second.cookies.set(SESSION_COOKIE, first.cookies.get(SESSION_COOKIE)!);
    return [first, second] as const;
  }

  const stop = () => Promise.all(servers.map(({ kill }) => kill()));
  return { killAndRestart, signIn, stop, killCount: () => killCount };
}
