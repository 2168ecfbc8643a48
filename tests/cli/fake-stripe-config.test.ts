import { expect, test } from "vitest";
import { Config } from "@/lib/platform/config/config";
import { parseEnvironment } from "@/lib/platform/config/environment";

test("DUEBOOK_DEMO_STRIPE is rejected outside the demo", () => {
  const settings = {
    DATABASE_URL: "postgresql://localhost/duebook",
    AUTH_URL: "http://localhost:3000",
    AUTH_SECRET: "s".repeat(32),
    DUEBOOK_DEMO_STRIPE: "http://127.0.0.1:3001",
  };
  expect(() => parseEnvironment(Config, settings)).toThrow(/DUEBOOK_DEMO_STRIPE/);
  expect(() => parseEnvironment(Config, { ...settings, DUEBOOK_DEMO: "true" })).not.toThrow();
});
