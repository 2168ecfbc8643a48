import fs from "node:fs";
import { createRemoteJWKSet, jwtVerify } from "jose";
import { expect, test } from "vitest";
import { KENNEL_YAML } from "../connectors/tool-file/fixtures";
import { createJsonResponder, startFakeApi } from "../support/fake-api";
import { createInstallation, postJson, toCookieRequestInit } from "./fixtures";

const ENV = { KENNEL_API_KEY: "kennel-key", TOOLS_FILE: "tools.yml" };

test.each(["check-tools tools.yml", "start", "demo"])(
  "%s exits on an invalid tool file, with no stack trace",
  async (name) => {
    const { directory, run } = await createInstallation();
    fs.writeFileSync(`${directory}/tools.yml`, KENNEL_YAML.replace("settle_ms", "setle_ms"));
    const command = await run(name, ENV);
    expect(await command.exited).toBe(1);
    expect(command.logs).toEqual([
      expect.stringMatching(/^tools.yml:\d+:7: tools\[1\].reconcile.setle_ms: Unknown key/),
      "tools.yml has 1 mistake.",
    ]);
  },
);

test.each([
  ["check-tools tools.yml", 0, Buffer.from(`\uFEFF${KENNEL_YAML}`, "utf16le"), /has no mistakes/],
  ["check-tools tools.yml", 1, Buffer.from("title: café", "latin1"), /not UTF-8/],
  ["check-tools other.yml", 1, "", /^other.yml: There is no such file/],
  ["check-tools .", 1, "", /not a file/],
  ["start", 1, KENNEL_YAML, /KENNEL_API_KEY must be set/],
])("%s exits %i with no API key set", async (name, code, content, message) => {
  const { directory, run } = await createInstallation();
  fs.writeFileSync(`${directory}/tools.yml`, content);
  const command = await run(name, { TOOLS_FILE: "tools.yml" });
  expect(await command.exited).toBe(code);
  expect(command.logs.join("\n")).toMatch(message);
});

test("the demo serves a file's tools, and publishes the key to their tokens", async () => {
  const api = await startFakeApi();
  api.on("GET /me", createJsonResponder({ visits: 3 }));
  const { directory, launch } = await createInstallation("demo");
  const request = {
    method: "GET",
    url: `${api.url}/me`,
    auth: { type: "session" },
    allow_insecure_http: true,
  };
  const file = { version: 2, routing: {}, tools: [{ id: "me", tool: {}, request }] };
  fs.writeFileSync(`${directory}/tools.yml`, JSON.stringify(file));
  const { url, logs } = await launch("demo", ENV);
  expect(logs.filter((line) => line.includes("not used: routing"))).toHaveLength(1);

  const signedIn = await postJson(url, "/api/demo/sign-in", { email: "ana@example.com" });
  const response = await fetch(`${url}/api/runtime/invoke`, {
    method: "POST",
    headers: {
      ...toCookieRequestInit(signedIn).headers,
      "content-type": "application/json",
      origin: url,
    },
    body: JSON.stringify({ tool: "me" }),
  });
  expect(await response.json()).toMatchObject({ status: "completed", data: { visits: 3 } });
  const token = api.requests()[0]!.headers.authorization!.replace("Bearer ", "");
  const keys = createRemoteJWKSet(new URL("/.well-known/jwks.json", url));
  const { payload } = await jwtVerify(token, keys, { issuer: url, audience: api.url });
  expect(payload.email).toBe("ana@example.com");
});
