import { expect, test } from "vitest";
import { applySituationActions, isToolEnabled } from "@/lib/runtime/situations/situations";

const defineSituation = (name, overrides) => ({
  name,
  who: "model",
  tools: { add: [], hide: [] },
  ...overrides,
});
const SITUATIONS = [
  defineSituation("deal", { who: "code", tools: { add: ["agree"], hide: [] } }),
  defineSituation("hardship", { requires: "deal" }),
  defineSituation("budget", { requires: "hardship" }),
  defineSituation("quiet", { tools: { add: [], hide: ["agree", "hours"] } }),
  ...["a", "b", "c"].map((name) => defineSituation(name)),
];

const createCodeActivation = (name) => ({ name, by: "code" });
const createModelActivation = (name) => ({ name, by: "model" });

function applyTestActions(before, actions, cause = { by: "code", toolId: "check" }) {
  const { active, events, recentlyResolved } = applySituationActions(
    SITUATIONS,
    before,
    actions,
    cause,
  );
  return {
    active,
    recentlyResolved,
    events: events.map(({ kind, name, text }) => `${kind} ${name}, ${text}`),
  };
}
const applyModelActions = (before, actions) => applyTestActions(before, actions, { by: "model" });

function buildRejectedResult(active, reason) {
  return { active, recentlyResolved: [], events: [expect.stringMatching(reason)] };
}

test("a result starts a situation at once", () => {
  const events = ["started deal, by tool check"];
  expect(applyTestActions([], { situation: "deal" })).toEqual({
    active: [createCodeActivation("deal")],
    recentlyResolved: [],
    events,
  });
});

test("resolving disables the tools immediately, and the instructions after the reply", () => {
  const changed = applyTestActions([createCodeActivation("deal")], { resolve_situation: "deal" });
  expect(changed).toEqual({
    active: [],
    recentlyResolved: ["deal"],
    events: ["resolved deal, by tool check"],
  });
  expect(isToolEnabled(SITUATIONS, changed.active, "agree")).toBe(false);
});

test("a result that does both resolves first, and keeps no instructions", () => {
  expect(
    applyTestActions(["a", "b", "c"].map(createCodeActivation), {
      resolve_situation: "a",
      situation: "deal",
    }),
  ).toEqual({
    active: ["b", "c", "deal"].map(createCodeActivation),
    recentlyResolved: [],
    events: ["resolved a, by tool check", "started deal, by tool check"],
  });
});

test("a rejected action does not prevent the other action", () => {
  expect(applyTestActions([], { resolve_situation: "a", situation: "b" }).active).toEqual([
    createCodeActivation("b"),
  ]);
  const changed = applyTestActions([createCodeActivation("a")], {
    resolve_situation: "a",
    situation: "unknown",
  });
  expect(changed).toMatchObject({ active: [], recentlyResolved: ["a"] });
});

test("resolving ends the situations that wait for it", () => {
  const before = [
    createCodeActivation("deal"),
    createModelActivation("hardship"),
    createModelActivation("budget"),
  ];
  const { active, events } = applyTestActions(before, { resolve_situation: "deal" });
  expect(active).toEqual([]);
  expect(events.slice(1)).toEqual([
    "resolved hardship, because deal was resolved",
    "resolved budget, because hardship was resolved",
  ]);
});

test("requires restricts a model, but not a tool", () => {
  const startRuntime = { situation: "hardship" };
  expect(applyModelActions([], startRuntime)).toEqual(
    buildRejectedResult([], /^refused_to_start.*waits for deal/),
  );
  expect(applyModelActions([createCodeActivation("deal")], startRuntime).events).toEqual([
    "started hardship, by the model",
  ]);
  expect(applyTestActions([], startRuntime).active).toEqual([createCodeActivation("hardship")]);
});

test("a model neither starts nor resolves a code situation", () => {
  expect(applyModelActions([], { situation: "deal" })).toEqual(
    buildRejectedResult([], /^refused_to_start/),
  );
  const before = [createCodeActivation("deal")];
  expect(applyModelActions(before, { resolve_situation: "deal" })).toEqual(
    buildRejectedResult(before, /^refused_to_resolve/),
  );
});

test("an unknown name is refused", () => {
  expect(applyTestActions([], { situation: "x" })).toEqual(
    buildRejectedResult([], /^refused_to_start x.*no such/),
  );
  expect(applyTestActions([], { resolve_situation: "x" })).toEqual(
    buildRejectedResult([], /^refused_to_resolve x.*no such/),
  );
});

test("resolving what is not active is refused", () => {
  expect(applyTestActions([], { resolve_situation: "a" })).toEqual(
    buildRejectedResult([], /^refused_to_resolve.*not active/),
  );
});

test("a fourth drops the oldest that a model started", () => {
  expect(
    applyTestActions(
      [createCodeActivation("a"), createModelActivation("b"), createModelActivation("c")],
      { situation: "deal" },
    ),
  ).toMatchObject({
    active: [createCodeActivation("a"), createModelActivation("c"), createCodeActivation("deal")],
    events: ["dropped b, to make room for deal", "started deal, by tool check"],
  });
});

test("a fourth is refused when tools started all three", () => {
  const before = ["a", "b", "c"].map(createCodeActivation);
  expect(applyTestActions(before, { situation: "deal" })).toEqual(
    buildRejectedResult(before, /^refused_to_start/),
  );
});

test("a model that starts a fourth is refused", () => {
  const before = ["a", "b", "c"].map(createModelActivation);
  expect(applyModelActions(before, { situation: "quiet" })).toEqual(
    buildRejectedResult(before, /3 are already active/),
  );
});

test("starting what is active does nothing, and is not recorded", () => {
  const active = ["a", "b", "c"].map(createModelActivation);
  expect(applyTestActions(active, { situation: "b" })).toEqual({
    active,
    recentlyResolved: [],
    events: [],
  });
});

test.for([
  [[], ["hours"]],
  [["deal"], ["agree", "hours"]],
  [["deal", "quiet"], []],
])("with %j active, %j are offered: hiding wins", ([active, offered]) => {
  const tools = ["agree", "hours"].filter((id) =>
    isToolEnabled(SITUATIONS, active.map(createCodeActivation), id),
  );
  expect(tools).toEqual(offered);
});
