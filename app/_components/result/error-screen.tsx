import { AutoRefresh } from "@/app/_components/auto-refresh";
import { PhoneLink } from "@/app/_components/business-details";
import { ErrorSummary } from "@/app/_components/error-summary";
import { InvokeForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";
import { ACCOUNT_GRANT } from "@/lib/features/billing";
import type { RuntimeError, RuntimeErrorCode } from "@/lib/runtime/errors";
import { isPointerWithin, listInputFields } from "@/lib/runtime/tools/input-fields";
import type { Tool } from "@/lib/runtime/tools/tool";
import { toFieldName, ToolForm } from "./tool-form";
import type { RenderContext } from "./tool-views";

const SERVER_ERROR_TITLE = "We can't do that just now";

/** A new code does not compile until it has a title. Its message comes from the runtime. */
const ERROR_TITLES = {
  TOOL_NOT_FOUND: "We don't offer that",
  TOOL_NOT_AVAILABLE: "That step isn't open yet",
  INPUT_SCHEMA_VIOLATION: "Check your details",
  INPUT_SELECTION_STALE: "That choice is out of date",
  CONFIRMATION_STALE: "That confirmation is out of date",
  SESSION_EXPIRED: "This page timed out",
  SESSION_BUSY: "Try that again",
  AUTH_REJECTED: SERVER_ERROR_TITLE,
  TOOL_REJECTED: "We can't do that",
  TOOL_UNREACHABLE: SERVER_ERROR_TITLE,
  TOOL_TIMEOUT: SERVER_ERROR_TITLE,
  TOOL_SERVER_ERROR: SERVER_ERROR_TITLE,
  TOOL_REDIRECT_BLOCKED: SERVER_ERROR_TITLE,
  TOOL_OUTPUT_SCHEMA_VIOLATION: SERVER_ERROR_TITLE,
  TOOL_EXECUTION_UNCERTAIN: "We are checking on this",
  DEPENDENCY_LIMIT: SERVER_ERROR_TITLE,
  RATE_LIMITED: "Please wait a moment",
  RATE_SESSION_LIMIT: "Please sign in again",
  ROUTING_NO_MATCH: "We didn't understand that",
  MODEL_PROVIDER_ERROR: "The assistant is unavailable",
  MODEL_TIMEOUT: "The assistant is unavailable",
} satisfies Record<RuntimeErrorCode, string>;

/** Renders the invalid fields with their submitted values. Null if no field matches an error. */
function renderFieldErrorsScreen(
  { code, message, details }: RuntimeError,
  timeZone: string,
  tool?: Tool,
): Screen | null {
  const { problems = [], retry } = details ?? {};
  const fields = (tool ? listInputFields(tool) : []).filter((field) =>
    problems.some(({ pointer }) => isPointerWithin(pointer, field.pointer)),
  );
  if (!retry || fields.length === 0) return null;
  const fieldErrors = problems.map((problem) => ({
    field: toFieldName(
      fields.find((field) => isPointerWithin(problem.pointer, field.pointer))?.pointer ?? "",
    ),
    message: problem.message,
  }));
  return {
    title: ERROR_TITLES[code],
    notice: <ErrorSummary message={message} fields={fieldErrors} />,
    lead: "Nothing was booked or charged. Everything else that you gave us is kept.",
    content: (
      <ToolForm
        timeZone={timeZone}
        tool={retry.tool}
        fields={fields}
        known={retry.arguments}
        accountId={retry.expectedGrants?.[ACCOUNT_GRANT]}
        problems={fieldErrors}
      />
    ),
  };
}

export function renderErrorScreen(
  error: RuntimeError,
  { actor, business }: Pick<RenderContext, "actor" | "business">,
  tool?: Tool,
): Screen {
  const retry = error.details?.problems ? undefined : error.details?.retry;
  return (
    renderFieldErrorsScreen(error, business.timeZone, tool) ?? {
      title: ERROR_TITLES[error.code],
      icon: retry ? "clock" : "info",
      lead: error.message,
      content: (
        <>
          <div className="actions">
            {retry && (
              <InvokeForm
                tool={retry.tool}
                known={retry.arguments}
                accountId={retry.expectedGrants?.[ACCOUNT_GRANT]}
              >
                <button className="button">Show fresh choices</button>
              </InvokeForm>
            )}
            {actor.kind === "bill_link" ? (
              <a href="/billing" className="button-plain">
                Back to billing
              </a>
            ) : (
              <a href="/appointments" className="button-plain">
                My appointments
              </a>
            )}
            <a href="/" className="link py-2 text-center">
              Go to the home page
            </a>
          </div>
          {error.details?.reference && (
            <p>
              The reference is <strong>{error.details.reference}</strong>.
            </p>
          )}
          {error.code === "TOOL_EXECUTION_UNCERTAIN" && !error.details?.reference && (
            <AutoRefresh everySeconds={2} />
          )}
          {business.phone && (
            <p className="text-muted">
              Need a hand? Call <PhoneLink phone={business.phone} />.
            </p>
          )}
        </>
      ),
    }
  );
}
