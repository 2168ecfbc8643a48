// Runs what the Dockerfile and compose.yaml say to run. Docker itself takes no part.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { root } from "@/bin/prepare.mjs";
import { runSql } from "../support/database";
import { findFreePort } from "../support/find-free-port";
import { createTemporaryDatabase } from "../support/postgres";
import { startProcess } from "../support/start-process";
import { simulateDockerBuild, type BuildStage } from "./simulate-docker-build";
import { expectPageAssetsToLoad, OWNER_TOKEN_PATTERN, signInAsFirstOwner } from "./site-assertions";
import { createWorkspace, launchServer, listFileTimestamps } from "./workspace";

type Variables = Record<string, string>;

const { services } = parse(fs.readFileSync(path.join(root, "compose.yaml"), "utf8"));
const workspace = await createWorkspace();
const cleanup = new AsyncDisposableStack();
afterAll(() => cleanup.disposeAsync());
let image: BuildStage;
beforeAll(async () => {
  image = await simulateDockerBuild(workspace);
});

const mapValues = (variables: Variables, change: (value: string) => string) =>
  Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, change(value)]));

/** A service's environment, given a .env that sets every variable that compose.yaml names. */
const getServiceEnvironment = (service: string, dotEnv: Variables) =>
  mapValues(services[service].environment, (value) =>
    value.replace(/\$\{(\w+)[^}]*\}/g, (_, name) => dotEnv[name] ?? assert.fail(name)),
  );

/** Creates the role and empty database that the postgres image would, with a unique name. */
async function createServiceDatabase(address: string, postgresEnv: Variables) {
  expect(address).toBe(
    `postgresql://${postgresEnv.POSTGRES_USER}@database:5432/${postgresEnv.POSTGRES_DB}`,
  );
  const { url: server } = await createTemporaryDatabase(cleanup);
  const name = `duebook_test_${randomBytes(8).toString("hex")}`;
  await runSql(server, `CREATE ROLE ${name} LOGIN PASSWORD '${postgresEnv.POSTGRES_PASSWORD}'`);
  cleanup.defer(async () => void (await runSql(server, `DROP ROLE ${name}`)));
  await runSql(server, `CREATE DATABASE ${name} OWNER ${name}`);
  cleanup.defer(async () => void (await runSql(server, `DROP DATABASE ${name} WITH (FORCE)`)));
  return {
    serviceUrl: `postgresql://${name}@${new URL(server).host}/${name}`,
    testUrl: Object.assign(new URL(server), { pathname: name }).href,
  };
}

function createContainer(variables: Variables) {
  // A test opens no port beyond this machine.
  const env = {
    ...mapValues({ ...image.env, ...variables }, image.resolvePaths),
    HOST: "127.0.0.1",
  };
  const toNodeArgs = ([program, ...args]: string[]) => {
    expect(program).toBe("node");
    return args.map(image.resolvePaths);
  };
  const { ENTRYPOINT, CMD, HEALTHCHECK } = image.commands;
  return {
    start: () => launchServer(toNodeArgs([...ENTRYPOINT!, ...CMD!]), image.workdir, env),
    run: (...args: string[]) =>
      startProcess(toNodeArgs([...ENTRYPOINT!, ...args]), env, image.workdir).exited,
    health: () => startProcess(toNodeArgs(HEALTHCHECK!), env, image.workdir).exited,
  };
}

test("the service migrates PostgreSQL, reports its health, stops, and keeps its secret", async () => {
  const dotEnv = { PORT: String(await findFreePort()), POSTGRES_PASSWORD: "p@ss/w:rd#%" };
  const variables = getServiceEnvironment("duebook", dotEnv);
  const database = await createServiceDatabase(
    variables.DATABASE_URL!,
    getServiceEnvironment("database", dotEnv),
  );
  const container = createContainer({ ...variables, DATABASE_URL: database.serviceUrl });
  const application = listFileTimestamps(image.resolvePaths("/app"));

  const first = await container.start();
  expect(await container.health()).toBe(0);
  await expectPageAssetsToLoad(first.url);
  const owner = await signInAsFirstOwner(first);
  expect(await runSql(database.testUrl, 'SELECT email FROM "User"')).toEqual([
    { email: "owner@example.com" },
  ]);
  const volume = image.resolvePaths(services.duebook.volumes[0].split(":")[1]);
  const readSecret = () => fs.readFileSync(path.join(volume, "live/auth-secret"), "utf8");
  const secret = readSecret();
  expect(await container.run("backup", "today.backup")).toBe(0);
  expect(fs.readdirSync(volume)).toContain("today.backup");
  expect(await first.signal("SIGTERM")).toBe(0);
  expect(await container.health()).toBe(1);

  const second = await container.start();
  expect((await owner.request("/api/auth/session")).text).toContain("owner@example.com");
  expect(second.logs.join("\n")).not.toMatch(OWNER_TOKEN_PATTERN);
  expect(readSecret()).toBe(secret);
  expect(listFileTimestamps(image.resolvePaths("/app"))).toEqual(application);
});

test("the image alone runs the embedded database in its volume, and not as root", async () => {
  const container = createContainer({ PORT: String(await findFreePort()) });
  await signInAsFirstOwner(await container.start());
  expect(await container.health()).toBe(0);
  const volumeFiles = fs.readdirSync(image.resolvePaths(image.volumes[0]!), { recursive: true });
  expect(volumeFiles).toContainEqual(expect.stringMatching(/PG_VERSION$/));
  expect(image.user).not.toBe("root");
});
