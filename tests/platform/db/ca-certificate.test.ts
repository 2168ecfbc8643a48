import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect as connectSocket, createServer, type AddressInfo, type Socket } from "node:net";
import { TLSSocket } from "node:tls";
import pg from "pg";
import { expect } from "vitest";
import { Environment, parseEnvironment } from "@/lib/platform/config/environment";
import { cancelStatement } from "@/lib/platform/db/cancel-statement";
import { connectDatabase } from "@/lib/platform/db/client";
import { toClientConfig } from "@/lib/platform/db/connection-target";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { createInstallation } from "@/tests/cli/fixtures";
import { isPostgresServer } from "@/tests/support/database";
import { TEST_AUTH_SECRET } from "@/tests/support/server";
import { test } from "./backup-fixtures";

function createCertificate(directory: string, name: string, extraOptions = "") {
  const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${extraOptions}`;
  execFileSync("openssl", options.trim().split(" "), { cwd: directory, stdio: "pipe" });
  const read = (extension: string) => readFileSync(`${directory}/${name}.${extension}`, "utf8");
  return { cert: read("pem"), key: read("key") };
}

/** Terminates PostgreSQL's TLS negotiation in front of `databaseUrl`, with a private CA. */
async function startTlsProxy(
  cleanup: AsyncDisposableStack,
  directory: string,
  databaseUrl: string,
  subjectAltName = "IP:127.0.0.1",
) {
  const caCertificate = createCertificate(directory, "ca").cert;
  const signing = `-CA ca.pem -CAkey ca.key -addext subjectAltName=${subjectAltName}`;
  const credentials = createCertificate(directory, "server", signing);
  const { host, port } = new pg.Client(databaseUrl);
  const target = host.startsWith("/") ? { path: `${host}/.s.PGSQL.${port}` } : { host, port };
  const sockets: Socket[] = [];
  const server = createServer((socket) => {
    socket.once("data", () => {
      socket.write("S");
      const client = new TLSSocket(socket, { isServer: true, ...credentials });
      const upstream = connectSocket(target);
      sockets.push(client, upstream);
      for (const each of [client, upstream]) each.on("error", () => undefined);
      client.pipe(upstream).pipe(client);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanup.defer(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = Object.assign(new URL(databaseUrl), { host: address, search: "sslmode=require" });
  return { url: url.href, caCertificate };
}

test("each command connects through a private CA once DATABASE_CA_CERT is set", async ({
  databases,
  cleanup,
  directory,
}) => {
  const { url, caCertificate } = await startTlsProxy(
    cleanup,
    directory,
    await databases.createEmpty(),
  );
  const installation = await createInstallation();
  const settings = { DATABASE_URL: url, AUTH_SECRET: TEST_AUTH_SECRET };
  const rejected = await installation.run("migrate", settings);
  expect(await rejected.exited).toBe(1);
  expect(rejected.logs.join("\n")).toContain("Set DATABASE_CA_CERT");

  const DATABASE_CA_CERT = caCertificate.replaceAll("\n", "\\n");
  for (const line of ["migrate", "backup one", "restore one"]) {
    const command = await installation.run(line, { ...settings, DATABASE_CA_CERT });
    expect(await command.exited, command.logs.join("\n")).toBe(0);
  }
}, 120_000);

test("the CA and the host name are verified, except the host name under verify-ca", async ({
  database,
  cleanup,
  directory,
}) => {
  const target = await startTlsProxy(cleanup, directory, database.url, "DNS:other.example");
  await expect(applyMigrations(target)).rejects.toThrow("does not match certificate");
  const url = target.url.replace("require", "verify-ca");
  const otherCertificate = createCertificate(directory, "other").cert;
  await expect(applyMigrations({ url, caCertificate: otherCertificate })).rejects.toThrow(
    "certificate",
  );

  const db = connectDatabase({ ...target, url }, 1);
  cleanup.defer(() => db.$disconnect());
  expect(await db.holiday.count()).toBe(0);
});

test.runIf(isPostgresServer)(
  "a CancelRequest uses the CA too",
  async ({ database, cleanup, directory }) => {
    const client = new pg.Client(
      toClientConfig(await startTlsProxy(cleanup, directory, database.url)),
    );
    await client.connect();
    cleanup.defer(() => client.end());
    const statement = client.query("SELECT pg_sleep(30)").catch((error) => error.code);
    await cancelStatement(client);
    expect(await statement).toBe("57014");
  },
);

test("a file name in DATABASE_CA_CERT is rejected", () => {
  expect(() => parseEnvironment(Environment, { DATABASE_CA_CERT: "ca.pem" })).toThrow(
    /^DATABASE_CA_CERT: must be the PEM text/,
  );
});
