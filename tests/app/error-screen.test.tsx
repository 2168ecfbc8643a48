import { AppRouterContext } from "next/dist/shared/lib/app-router-context.shared-runtime";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { renderErrorScreen } from "@/app/_components/result/error-screen";
import type { RenderContext } from "@/app/_components/result/tool-views";
import { ScreenView } from "@/app/_components/screen";
import { createRuntimeError, RUNTIME_ERROR_CODES } from "@/lib/runtime/errors";

const renderContext = {
  actor: { kind: "user" },
  business: { phone: "(617) 555-0100" },
} as RenderContext;

test.each(RUNTIME_ERROR_CODES)("%s is shown in words, with a way on", (code) => {
  const error = createRuntimeError(code);
  const html = renderToStaticMarkup(
    <AppRouterContext value={{} as never}>
      <ScreenView screen={renderErrorScreen(error, renderContext)} form={null} />
    </AppRouterContext>,
  );

  expect(html).toMatch(/<h1[^>]*>[A-Z][a-z]+ [^<]+<\/h1>/);
  expect(html).toContain(renderToStaticMarkup(error.message));
  expect(html).toContain('href="/"');
  expect(html).toContain('href="tel:6175550100"');
  expect(html).not.toMatch(/[A-Z]+_[A-Z]+|undefined/);
});
