import { headers } from "next/headers";
import { redirect, unstable_rethrow } from "next/navigation";
import type { ReactNode } from "react";
import { AccentStyle } from "@/app/_components/accent-style";
import { AppShell } from "@/app/_components/app-shell";
import { notFoundScreen, renderHttpErrorScreen } from "@/app/_components/http-error-screens";
import { ScreenView, type Screen } from "@/app/_components/screen";
import { getApplication, type WebApplication } from "@/lib/bootstrap/application";
import {
  getAccessDenialReason,
  resolveActor,
  type AccessDenialReason,
  type AccessLevel,
  type ActorByAccessLevel,
} from "@/lib/platform/auth/access";
import { getCurrentActor } from "@/lib/platform/auth/current-user";
import { getConfig } from "@/lib/platform/config/config";
import type { BrowserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { validateStorableJson } from "@/lib/platform/db/validate-storable-json";
import { getSettings, type BusinessSettings } from "@/lib/platform/settings/business-settings";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { withRequestId } from "@/lib/platform/telemetry/request-id";
import { setResponseStatus } from "@/lib/platform/telemetry/response-status";
import { allowFraming } from "./allow-framing";
import { readFormFlash, type FormFlash } from "./form-flash";
import { ACCESS_ERRORS, getHttpStatus, handleUnexpectedError } from "./http-errors";
import { withQuery } from "./local-path";
import { runJobsAfterResponse } from "./run-jobs-after-response";

export interface PageContext<Who extends AccessLevel = "customer" | "billing"> {
  app: WebApplication;
  actor: ActorByAccessLevel[Who];
  context: RootContext<ActorByAccessLevel[Who]>;
  business: BusinessSettings;
  params: NodeJS.Dict<string>;
  query: NodeJS.Dict<string>;
  /** The state of a rejected form submission, if the request is its redirect. */
  form: FormFlash | null;
}

interface PageProps {
  params?: Promise<NodeJS.Dict<string>>;
  searchParams?: Promise<NodeJS.Dict<string | string[]>>;
}

export interface PageOptions<Who extends AccessLevel> {
  access: Who;
  /** The page can be framed by `embedOrigins`. It reads no cookie, and has no header or footer. */
  isEmbedded?: Who extends "public" ? boolean : never;
}

export interface ShellProps extends Pick<PageContext<AccessLevel>, "business" | "context"> {
  /** The session's actor, whatever the page's access level. */
  user: BrowserActor | null;
  isDemo: boolean;
  path: string;
  screen: Screen;
  children: ReactNode;
}

/** Surrounds a page's content with its navigation. */
export type ShellRenderer = (props: ShellProps) => ReactNode | Promise<ReactNode>;

export type PageComponent = ((props: PageProps) => Promise<ReactNode>) & { access: AccessLevel };

export function renderCustomerShell(props: ShellProps): ReactNode {
  return (
    <>
      <AccentStyle color={props.business.accentColour} />
      <AppShell {...props} />
    </>
  );
}

function renderAccessDeniedScreen(denial: AccessDenialReason, path: string): Screen {
  if (denial === "signed_out") redirect(withQuery("/sign-in", { next: path }));
  if (denial === "no_profile") redirect(withQuery("/welcome", { next: path }));
  return denial === "not_found" ? notFoundScreen : renderHttpErrorScreen(ACCESS_ERRORS[denial]);
}

/** Keeps the first value of each key, and drops values that PostgreSQL cannot store. */
function normalizeParams(query: NodeJS.Dict<string | string[]>): NodeJS.Dict<string> {
  const entries = Object.entries(query).map(([key, value]) => [key, [value].flat()[0]] as const);
  return Object.fromEntries(entries.filter(([, value]) => !validateStorableJson(value)));
}

/**
 * Declares a page. `access` is required. `renderScreen` must run all of the page's queries, so that
 * their errors are caught here: Next's own error page is blank without JavaScript.
 */
export function definePage<Who extends AccessLevel>(
  { access, isEmbedded }: PageOptions<Who>,
  renderScreen: (call: PageContext<Who>) => Screen | Promise<Screen>,
  renderShell: ShellRenderer = renderCustomerShell,
): PageComponent {
  async function render(props: PageProps, path: string): Promise<ReactNode> {
    const app = getApplication();
    const isDemo = getConfig().DUEBOOK_DEMO;
    const sessionActor = isEmbedded ? null : await getCurrentActor();
    const actor = resolveActor(access, sessionActor) as ActorByAccessLevel[Who];
    const context = { db: app.db, actor, now: app.clock() };
    const business = await getSettings(context);
    if (isEmbedded) await allowFraming(business.embedOrigins);
    const query = normalizeParams((await props.searchParams) ?? {});
    const params = normalizeParams((await props.params) ?? {});
    const form = isEmbedded ? null : await readFormFlash(query);
    const denial = getAccessDenialReason(access, actor, isDemo);
    const screen = denial
      ? renderAccessDeniedScreen(denial, path)
      : await renderScreen({ app, actor, context, business, params, query, form });
    if (screen.status) setResponseStatus(screen.status);
    const content = <ScreenView screen={screen} site={business.name} form={form} />;
    if (isEmbedded) {
      return (
        <>
          <AccentStyle color={business.accentColour} />
          {content}
        </>
      );
    }
    const user = sessionActor;
    return renderShell({ business, context, user, isDemo, path, screen, children: content });
  }

  const Page = (props: PageProps): Promise<ReactNode> =>
    withRequestId(async () => {
      const path = (await headers()).get("x-path") ?? "/";
      const startedAt = performance.now();
      // On Vercel, the polling of a pending page is what runs its status check jobs.
      runJobsAfterResponse({ isWrite: false });
      try {
        return await render(props, path);
      } catch (error) {
        unstable_rethrow(error);
        const failure = handleUnexpectedError(error);
        setResponseStatus(getHttpStatus(failure));
        return <ScreenView screen={renderHttpErrorScreen(failure)} form={null} />;
      } finally {
        const durationMs = Math.round(performance.now() - startedAt);
        getLogger().info({ path: path.split("?")[0], durationMs }, "page");
      }
    });
  return Object.assign(Page, { access });
}
