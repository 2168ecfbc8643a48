import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020";
import { describe, expect } from "vitest";
import { CHECKUP_INPUT } from "../features/booking/fixtures";
import { findRoutes } from "../support/find-routes";
import { createHttpClient } from "../support/http-client";
import { createSiteTest } from "../support/site-fixtures";
import { createWorkingDayGenerator } from "../support/working-days";

const METRICS_TOKEN = "a-scraper's-token-of-at-least-32-characters";
const MCP_TOKEN = "an-agent's-token-of-at-least-32-characters";

const test = createSiteTest({ METRICS_TOKEN, MCP_TOKEN }).extend(
  "api",
  { scope: "file" },
  async ({ site }) => (await createHttpClient(site.url).request("/api/openapi.json")).json,
);

describe("/api/metrics", () => {
  const scrape = (client, token) =>
    client.request("/api/metrics", { headers: { authorization: `Bearer ${token}` } });

  test("answers its own token in Prometheus's format", async ({ visitor }) => {
    const { status, headers, text } = await scrape(visitor, METRICS_TOKEN);
    expect(status).toBe(200);
    expect(headers.get("content-type")).toBe("text/plain; version=0.0.4; charset=utf-8");
    expect(text).toContain("# TYPE duebook_job_lag_seconds gauge\n");
  });

  test.for(["", "wrong", MCP_TOKEN])("refuses the token '%s'", async (token, { visitor }) => {
    expect((await scrape(visitor, token)).status).toBe(401);
  });
});

describe("/api/openapi.json", () => {
  const listOperations = ({ paths }) =>
    Object.entries(paths).flatMap(([path, item]) =>
      Object.entries(item).map(([method, operation]) => ({ path, method, ...operation })),
    );

  /** What is wrong with a response, by the schema that the description gives for its status. */
  function listSchemaErrors(api, method, path, { status, json }) {
    const { responses } = api.paths[path][method];
    const { schema } = (responses[status] ?? responses.default).content["application/json"];
    const ajv = new Ajv2020({ strict: false });
    return ajv.validate({ ...schema, components: api.components }, json) ? [] : ajv.errors;
  }

  test("is valid OpenAPI 3.1, for a visitor and for staff", async ({ api, signIn }) => {
    const staff = await signIn({ role: "support" });
    for (const document of [api, (await staff.request("/api/openapi.json")).json]) {
      const validator = new Validator();
      expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
      expect(validator.version).toBe("3.1");
      const ids = listOperations(document).map(({ operationId }) => operationId);
      expect(ids).toEqual([...new Set(ids)]);
    }
  });

  test("has every route on the disk, with who may call it", async ({ api }) => {
    const described = listOperations(api).map(
      (each) => `${each.method.toUpperCase()} ${each.path} ${each["x-access"]}`,
    );
    const found = (await findRoutes()).map(
      ({ method, pattern, access }) =>
        `${method} ${pattern.replace(/\[\.*(\w+)\]/g, "{$1}")} ${access}`,
    );
    expect(described.sort()).toEqual(found.sort());
  });

  test.for([
    ["get", "/api/health", []],
    ["post", "/api/runtime/invoke", ["session"]],
    ["get", "/api/metrics", ["bearerToken"]],
    ["post", "/api/mcp", ["bearerToken"]],
    ["post", "/api/studio/events", ["studioSignature"]],
    ["post", "/api/stripe/webhook", ["stripeSignature"]],
  ])("%s %s is secured by %j", ([method, path, schemes], { api }) => {
    expect(api.paths[path][method].security.flatMap(Object.keys)).toEqual(schemes);
    expect(Object.keys(api.components.securitySchemes)).toEqual(expect.arrayContaining(schemes));
  });

  test("gives bodies, queries and path parameters as the routes take them", ({ api }) => {
    const resolve = api.paths["/api/staff/cases/{id}/resolve"].post;
    expect(resolve.parameters).toMatchObject([{ name: "id", in: "path", required: true }]);
    expect(resolve.requestBody.content["application/json"].schema.required).toEqual(
      expect.arrayContaining(["outcome", "note", "version"]),
    );
    const signIn = api.paths["/api/sign-in"].post.requestBody.content["application/json"].schema;
    expect(signIn).toMatchObject({ properties: { next: {} }, required: ["email"] });
    expect(api.paths["/api/staff/cases"].get.parameters).toContainEqual({
      name: "state",
      in: "query",
      required: false,
      schema: { type: "string", enum: ["open", "settled", "all"], default: "open" },
    });
  });

  test("shows the business's tools to staff only", async ({ api, signIn }) => {
    const bookFor = async (role) =>
      (await (await signIn({ role })).request("/api/openapi.json")).json.paths[
        "/api/studio/tools/book"
      ];
    const { schema } = (await bookFor("support")).post.requestBody.content["application/json"];
    expect(schema.properties).toHaveProperty("date");
    expect(await bookFor("customer")).toBeUndefined();
    expect(api.paths).not.toHaveProperty("/api/studio/tools/book");
  });

  test("describes real results of all five statuses", async ({ api, signIn }) => {
    const client = await signIn();
    const statuses = new Set();
    async function turn(command, body) {
      const path = `/api/runtime/${command}`;
      const response = await client.post(path, body);
      expect(listSchemaErrors(api, "post", path, response)).toEqual([]);
      const viewed = await client.request("/api/runtime");
      expect(listSchemaErrors(api, "get", "/api/runtime", viewed)).toEqual([]);
      statuses.add(response.json.status);
      return response.json;
    }
    const book = (input) => turn("invoke", { tool: "book", arguments: input });
    await book({ service: "Check-up" });
    await book({ date: "2020-01-06" });
    const { selection } = await book({
      ...CHECKUP_INPUT,
      date: createWorkingDayGenerator()(),
      time: undefined,
    });
    const choice = selection.options[0].id;
    const { confirmation } = await turn("select", { selectionId: selection.id, choice });
    await turn("confirm", { confirmationId: confirmation.id });
    await turn("chat", { message: "qwerty" });
    await turn("cancel", {});
    expect(statuses.size).toBe(5);
  });

  test("describes real error responses", async ({ api, visitor, signIn }) => {
    const path = "/api/runtime/invoke";
    const errorResponses = [await visitor.post(path), await (await signIn()).post(path)];
    expect(errorResponses.map(({ status }) => status)).toEqual([401, 400]);
    expect(errorResponses.flatMap((each) => listSchemaErrors(api, "post", path, each))).toEqual([]);
    expect(listSchemaErrors(api, "post", path, { ...errorResponses[0], status: 200 })).not.toEqual(
      [],
    );
  });
});
