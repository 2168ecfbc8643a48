import { once } from "node:events";
import { createServer, request } from "node:http";
import { findFreePort } from "../support/find-free-port";
import { startServer } from "../support/server";

/** Vercel's production environment variables, which disable the job timer. */
export const VERCEL_PRODUCTION_ENV = { VERCEL: "1", VERCEL_ENV: "production" };

/** Replaces `startServer` with two servers behind a round-robin proxy. */
export async function startLoadBalancedServers({
  databaseUrl,
  env,
  port,
}: Parameters<typeof startServer>[0]) {
  let requestCount = 0;
  const proxy = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    const { method, url: path, socket } = incoming;
    const headers = {
      ...incoming.headers,
      // Overwrite the client's values, as Vercel does.
      "x-forwarded-for": socket.remoteAddress,
      "x-forwarded-host": incoming.headers.host,
      "x-forwarded-proto": "http",
    };
    const target = { host: "127.0.0.1", port: servers[requestCount++ % 2]!.port, agent: false };
    const upstream = request({ ...target, method, path, headers }, (response) => {
      response.pipe(outgoing.writeHead(response.statusCode!, response.headers));
    });
    upstream.on("error", () => outgoing.headersSent || outgoing.writeHead(502).end());
    outgoing.on("close", () => {
      upstream.destroy();
      // The unread remainder of a rejected body would block the next request on this connection.
      incoming.unpipe().resume();
    });
    incoming.pipe(upstream);
  });

  port ??= await findFreePort();
  const url = `http://localhost:${port}`;
  await once(proxy.listen(port, "127.0.0.1"), "listening");
  const start = () =>
    startServer({ databaseUrl, env: { ...VERCEL_PRODUCTION_ENV, AUTH_URL: url, ...env } });
  const servers = await Promise.all([start(), start()]);
  const logs: string[] = [];
  for (const server of servers) server.onLine((line) => logs.push(line));

  async function kill() {
    proxy.close().closeAllConnections();
    await Promise.all(servers.map((server) => server.kill()));
  }
  return { url, port, logs, servers, kill };
}
