import { describe, expect, test } from "vitest";
import { assembleTools } from "@/lib/bootstrap/assemble-tools";
import { builtInTools } from "@/lib/bootstrap/built-in-tools";
import { compileToolFile } from "@/lib/connectors/tool-file/compile/compile-tool-file";
import { BOOKING_TOOL_IDS } from "@/lib/connectors/tool-file/validate/reserved-tool-ids";
import { buildKennelYaml, ENV, KENNEL_YAML, type ToolFileMutator } from "./fixtures";

const compileYaml = (text: string) =>
  compileToolFile(text, "k.yml", { others: builtInTools, env: ENV });

function listCompileErrors(text: string) {
  const compiled = compileYaml(text);
  return compiled.ok ? [] : compiled.errors;
}

function assembleToolFiles(...texts: string[]) {
  const settings = { secret: "s".repeat(32), url: "https://a.example", clock: Date.now, env: ENV };
  return assembleTools(
    texts.map((text) => ({ name: "k.yml", text })),
    settings,
  );
}

const buildReadToolSpec = (id: string) => ({
  id,
  tool: {},
  request: { method: "GET", url: "https://a.example" },
});
const constant = { source: "constant", value: "x" };

const VALIDATION_ERROR_CASES: [RegExp, ToolFileMutator][] = [
  [/version: Must be "2"/, ({ file }) => (file.version = 1)],
  [/sesion: Unknown key. Did you mean "session"/, ({ file }) => (file.sesion = {})],
  [/timeout: Unknown key. Did you mean "timeout_ms"/, ({ stay }) => (stay.request.timeout = 5)],
  [
    /owner.pth: Unknown key. Did you mean "path"/,
    ({ stay }) => (stay.request.map.body.owner.pth = 1),
  ],
  [/tools\[0\].request.url: Is required/, ({ rooms }) => delete rooms.request.url],
  [/method: Must be GET, HEAD/, ({ rooms }) => (rooms.request.method = "FETCH")],
  [
    /auth.type: Must be none, api-key, or session/,
    ({ rooms }) => (rooms.request.auth.type = "basic"),
  ],
  [
    /attempts: Must be a whole number from 1 to 5/,
    ({ rooms }) => (rooms.request.retry = { attempts: 6 }),
  ],
  [/trigger_hints: Must be a list/, ({ rooms }) => (rooms.trigger_hints = "rooms")],
  [/tools\[2\]: Must be a set of keys/, ({ file }) => file.tools.push("rooms")],
  [
    /already the id of tools\[2\]/,
    ({ file }) => file.tools.push(buildReadToolSpec("a"), buildReadToolSpec("a")),
  ],
  [/"pay" that cannot be replaced/, ({ stay }) => (stay.id = "pay")],
  [
    /Missing: search_services, availability, my_appointments, reschedule, cancel_a/,
    ({ stay }) => (stay.id = "book"),
  ],
  [
    /input_schema: .*unknown keyword: "requird"/,
    ({ stay }) => (stay.tool.input_schema.requird = []),
  ],
  [
    /input_schema: .*unknown format "day"/,
    ({ stay }) => (stay.tool.input_schema.properties.day.format = "day"),
  ],
  [/output_schema: .*\$async/, ({ stay }) => (stay.response.output_schema.$async = true)],

  [
    /no tool "free_room". Did you mean "free_rooms"/,
    ({ stay }) => stay.depends_on.push({ tool: "free_room" }),
  ],
  [/"free_rooms" writes/, ({ rooms }) => (rooms.behavior = { effect: "side-effect" })],
  [
    /cycle: a -> b -> a/,
    ({ file }) =>
      file.tools.push(
        { ...buildReadToolSpec("a"), depends_on: [{ tool: "b" }] },
        { ...buildReadToolSpec("b"), depends_on: [{ tool: "a" }] },
      ),
  ],
  [
    /navigates_to: These form a cycle/,
    ({ rooms, stay }) =>
      Object.assign(rooms, {
        selection: stay.depends_on[0].select,
        navigates_to: { tool: "free_rooms" },
      }),
  ],
  [/requires "day", and nothing supplies it/, ({ stay }) => delete stay.depends_on[0].arguments],
  [
    /\$.room is not in the input_schema/,
    ({ stay }) => (stay.depends_on[0].map["$.room"] = "$.name"),
  ],
  [
    /"other" is not in depends_on/,
    ({ stay }) => (stay.behavior.recovery.refresh_dependency = "other"),
  ],
  [/statuses\[0\]: 503 does not prove/, ({ stay }) => (stay.behavior.recovery.statuses = [503])],
  [/No tool publishes "dog"/, ({ stay }) => (stay.references = { consume: { dog: "dog" } })],
  [/this tool needs a selection/, ({ rooms }) => (rooms.navigates_to = { tool: "book_stay" })],
  [
    /cannot come from the customer/,
    ({ rooms, stay }) =>
      Object.assign(rooms, {
        selection: stay.depends_on[0].select,
        navigates_to: { tool: "book_stay", arguments: { room_token: "$.day" } },
      }),
  ],

  [/body.dog: Must be a path/, ({ stay }) => (stay.request.map.body.dog = "dog")],
  [/body.dog: Must be a path/, ({ stay }) => (stay.request.map.body.dog = "$.__proto__.x")],
  [/body.dog: For a fixed value/, ({ stay }) => (stay.request.map.body.dog = 3)],
  [/\$.dgo is not in the input_schema/, ({ stay }) => (stay.request.map.body.dog = "$.dgo")],
  [
    /source: Must be tool-input, session/,
    ({ stay }) => (stay.request.map.body.owner.source = "env"),
  ],
  [/session path must be/, ({ stay }) => (stay.request.map.body.owner.path = "$.user.phone")],
  [/for previews only/, ({ stay }) => (stay.request.map.body.owner.source = "selection")],
  [
    /must name one of this tool's dependencies/,
    ({ rooms }) => (rooms.request.map.query.x = { source: "dependency", path: "$" }),
  ],
  [
    /preview.room: Would show/,
    ({ stay }) => (stay.behavior.confirmation = { preview: { room: "$.room_token" } }),
  ],
  [/label_path: Would show/, ({ stay }) => (stay.depends_on[0].select.label_path = "$.door_code")],
  [/A GET has no body/, ({ rooms }) => (rooms.request.map.body = "$")],

  [/\{id\} has no value/, ({ stay }) => (stay.request.url += "/{id}")],
  [/The url has no \{id\}/, ({ stay }) => (stay.request.map.path = { id: "$.dog" })],
  [/cannot be in the host/, ({ stay }) => (stay.request.url = "https://a.example{dog}/")],
  [/"%" that two hex digits/, ({ stay }) => (stay.request.url += "/%{dog}")],
  [/user name or password/, ({ stay }) => (stay.request.url = "https://me:hunter2@a.example/")],
  [
    /request.url: The credential would travel unencrypted/,
    ({ stay }) => (stay.request.url = "http://a.example"),
  ],
  [
    /lookup.url: The credential would travel/,
    ({ stay }) => (stay.reconcile.lookup.url = "http://a.example/{key}"),
  ],
  [/OTHER_KEY must be set/, ({ stay }) => (stay.request.auth.env = "OTHER_KEY")],
  [/AUTH_SECRET is one of Duebook's own/, ({ stay }) => (stay.request.auth.env = "AUTH_SECRET")],
  [/not a valid header name/, ({ stay }) => (stay.request.idempotency.header = "My Key")],
  [/Duebook sets Host itself/, ({ stay }) => (stay.request.map.headers = { Host: constant })],
  [/is set twice/, ({ stay }) => (stay.request.map.headers = { "idempotency-key": constant })],
  [
    /Use request.auth for a credential/,
    ({ stay }) => (stay.request.map.headers = { Authorization: constant }),
  ],

  [/never learns the key/, ({ stay }) => delete stay.request.idempotency],
  [/Must hold \{key\}/, ({ stay }) => (stay.reconcile.lookup.url = "https://a.example/last")],
  [/needs reconcile.lookup/, ({ stay }) => delete stay.reconcile.lookup],
  [/no time to resend/, ({ stay }) => (stay.reconcile.resend_within_ms = 1000)],
  [
    /a resend is a second write/,
    ({ stay }) => {
      delete stay.request.idempotency;
      stay.reconcile = { resend_within_ms: 60_000 };
    },
  ],
  [/Only a write has an outcome/, ({ rooms, stay }) => (rooms.reconcile = stay.reconcile)],
];

test.for(VALIDATION_ERROR_CASES)("reports %s, and nothing else", ([expected, change]) => {
  expect(listCompileErrors(buildKennelYaml(change))).toEqual([expect.stringMatching(expected)]);
});

describe.for(
  Object.entries({
    "as written": (text: string) => text,
    "with a byte order mark": (text: string) => `\uFEFF${text}`,
    "with CRLF": (text: string) => text.replaceAll("\n", "\r\n"),
    "with an unquoted version": (text: string) => text.replace('version: "2"', "version: 2"),
  }),
)("a file %s", ([, save]) => {
  test("gives the same tools", () => {
    expect(assembleToolFiles(save(KENNEL_YAML)).catalog.identity).toBe(
      assembleToolFiles(KENNEL_YAML).catalog.identity,
    );
  });

  test("has all its errors reported at once, each with its location", () => {
    const text = `version: "2"
tools:
  - id: a
    tool: { titel: A }
    request: { method: GET, url: "https://a.example/{x}" }
  - id: b
    tool: {}
    request:
      method: POST
`;
    expect(listCompileErrors(save(text))).toEqual([
      'k.yml:4:13: tools[0].tool.titel: Unknown key. Did you mean "title"?',
      "k.yml:5:29: tools[0].request.url: {x} has no value in request.map.path.",
      "k.yml:8:5: tools[1].request.url: Is required.",
    ]);
  });
});

test.for([
  ["", /^k.yml:1:1: version: Is required/],
  ["- a", /^k.yml:1:1: Must be a set of keys/],
  ["version: 2\nversion: 2", /^k.yml:2:1: Map keys must be unique/],
  ["tools:\n\t- a", /^k.yml:2:1: Tabs/],
  ["a: 1\n---\nb: 2", /Only one YAML document/],
  ["a: *b", /^k.yml:1:4: No anchor "&b"/],
  ["a: &a [*a]", /nested over 64 levels/],
  ["a: !!binary aGk=", /Unresolved tag/],
  ["[".repeat(20_000), /^k.yml:/],
  ["#".repeat(2 ** 20 + 1), /larger than 1 MiB/],
  [
    Array.from(
      { length: 12 },
      (_, n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : 1)}]`,
    ).join("\n"),
    /expands to over 200000 values/,
  ],
] as const)("rejects text that is not a tool file: $1", ([text, expected]) => {
  expect(listCompileErrors(text)[0]).toMatch(expected);
});

test("anchors and merge keys share settings", () => {
  const text = `version: 2
tools:
  - { id: a, tool: {}, request: &api { method: GET, url: "https://a.example" } }
  - { id: b, tool: {}, request: { <<: *api, method: post } }`;
  expect(assembleToolFiles(text).fileTools.map(({ kind }) => kind)).toEqual([
    "read",
    "remote_write",
  ]);
});

test("applies limits, and names the router's settings once", () => {
  const text = buildKennelYaml(({ file, rooms, stay }) => {
    Object.assign(file, { models: [{ any: 1 }], session: { ttl_ms: 5000, max_sessions: 9 } });
    rooms.response.model_view = stay.response.model_view = { fields: [] };
  });
  expect(assembleToolFiles(text).catalog.limits).toMatchObject({
    sessionTtlMs: 5000,
    maxSteps: 32,
  });
  expect(compileYaml(text)).toMatchObject({
    notes: [
      expect.stringMatching(/: models, session.max_sessions, tools\[\].response.model_view.$/),
    ],
  });
});

test("a changed definition changes the catalog's identity", () => {
  const moved = KENNEL_YAML.replace("/stays\n", "/v2/stays\n");
  expect(assembleToolFiles(moved).catalog.identity).not.toBe(
    assembleToolFiles(KENNEL_YAML).catalog.identity,
  );
});

test("the booking tools are replaced as a set, and files add up", () => {
  const buildToolFile = (ids: string[]) =>
    JSON.stringify({ version: "2", tools: ids.map(buildReadToolSpec) });
  expect(assembleToolFiles(buildToolFile(["business_info"])).hasLocalBooking).toBe(true);
  const { catalog, fileTools, hasLocalBooking } = assembleToolFiles(
    KENNEL_YAML,
    buildToolFile(BOOKING_TOOL_IDS),
  );
  expect(hasLocalBooking).toBe(false);
  expect(fileTools.map(({ id }) => id)).toEqual(["free_rooms", "book_stay", ...BOOKING_TOOL_IDS]);
  expect(fileTools).toContain(catalog.tools.get("book"));
  expect(() => assembleToolFiles(KENNEL_YAML, KENNEL_YAML)).toThrow(
    /"free_rooms" that cannot be replaced/,
  );
});
