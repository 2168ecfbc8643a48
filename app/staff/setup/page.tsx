import type { ReactNode } from "react";
import { Icon } from "@/app/_components/icon";
import { defineSettingsPage, SETTINGS_PATH } from "../settings/_define-settings-page";
import { listSetupSteps, type SetupStep } from "./_steps";

function StepList({ steps, firstNumber }: { steps: SetupStep[]; firstNumber: number }): ReactNode {
  return (
    <ol className="rows">
      {steps.map(({ title, description, href, isDone }, index) => (
        <li key={title}>
          <a href={href} className="row grid-cols-[auto_1fr_auto]">
            <span
              aria-hidden
              className={`grid size-8 place-items-center rounded-full text-sm font-semibold ${isDone ? "bg-accent text-white" : "border border-edge"}`}
            >
              {isDone ? <Icon name="check" className="size-4" /> : firstNumber + index}
            </span>
            <span>
              <span className="block font-semibold">{title}</span>
              <span className="block text-sm text-muted">{isDone ? "Done" : description}</span>
            </span>
            <Icon name="right" className="size-5 text-muted" />
          </a>
        </li>
      ))}
    </ol>
  );
}

export default defineSettingsPage(async (call) => {
  const { required, recommended } = await listSetupSteps(call);
  const next = required.find(({ isDone }) => !isDone);
  const doneCount = required.filter(({ isDone }) => isDone).length;
  return {
    title: next ? "Get started" : "You are ready for bookings",
    lead: next
      ? `${doneCount} of ${required.length} steps done. Each takes a minute or two.`
      : "Open your site and book as a customer would.",
    back: undefined,
    content: (
      <>
        <StepList steps={required} firstNumber={1} />
        <div className="actions">
          <a href={next?.href ?? "/"} className="button">
            {next ? "Continue" : "Open your site"}
          </a>
          <a href={SETTINGS_PATH} className="button-plain">
            All settings
          </a>
        </div>
        <h2 className="pt-4">Before you tell your customers</h2>
        <StepList steps={recommended} firstNumber={required.length + 1} />
      </>
    ),
  };
});
