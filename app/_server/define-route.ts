import type { NextRequest } from "next/server";
import type { z } from "zod";
import { getApplication, type WebApplication } from "@/lib/bootstrap/application";
import type { AgentServices } from "@/lib/channels/agent/execute-agent-tool";
import {
  getAccessDenialReason,
  resolveActor,
  type AccessLevel,
  type ActorByAccessLevel,
} from "@/lib/platform/auth/access";
import { getCurrentActor, readCurrentUser } from "@/lib/platform/auth/current-user";
import { isSameOrigin } from "@/lib/platform/auth/is-same-origin";
import { getConfig } from "@/lib/platform/config/config";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { validateStorableJson } from "@/lib/platform/db/validate-storable-json";
import { getPublicOrigin } from "@/lib/platform/settings/connections";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import type { Failure } from "@/lib/shared/result";
import {
  ACCESS_ERRORS,
  createBadRequestError,
  CREDENTIAL_ERROR,
  CROSS_ORIGIN_ERROR,
  fromZodError,
} from "./http-errors";
import { DEFAULT_LOCALE, parseForm, type BusinessLocale } from "./parse-form";
import { isFormPost, isReadRequest, readBodyBytes, readRequestInput } from "./read-body";
import { toResponse, type RouteResult } from "./responses";
import type { RouteDoc, RouteMetadata } from "./route-metadata";
import { withRequestHandling, type RouteHandler, type RouteParams } from "./with-request-handling";

/** To pass to a feature function that runs journaled writes, which span several transactions. */
type JournalServices = RuntimeServices & AgentServices;

interface RouteOptions<Who extends AccessLevel, Input> {
  access: Who;
  /** The schema of the body or, for a GET, of the query. If omitted, the body is not read. */
  input?: z.ZodType<Input>;
  /**
   * In place of `input`, for a route that a form posts to: values are coerced, and a failure
   * returns to the form's page with what was typed. JSON is accepted in the same shape.
   */
  form?: z.ZodType<Input> | ((locale: BusinessLocale) => z.ZodType<Input>);
  /** Converts flat form fields to the shape of `input`. */
  fromForm?: (fields: Record<string, unknown>) => unknown;
  /** A timer requests it, so it bypasses next-auth and logs only server errors. */
  isPolled?: boolean;
  about?: RouteDoc;
}

export interface RouteHandlerContext<Who extends AccessLevel, Input> {
  app: WebApplication;
  services: JournalServices;
  actor: ActorByAccessLevel[Who];
  context: RootContext<ActorByAccessLevel[Who]>;
  input: Input;
  params: RouteParams;
  request: NextRequest;
}

interface CredentialRequest {
  app: WebApplication;
  services: JournalServices;
  /** Its actor is `SYSTEM_ACTOR`. */
  context: RootContext;
  request: NextRequest;
  params: RouteParams;
  /** The raw bytes, which a signature covers. */
  body: Buffer<ArrayBuffer>;
}

/** A route for another server. Cookies are ignored, and `body` is not parsed. */
interface CredentialRouteOptions<Proof> {
  access: "credential";
  /** Verifies a signature or token and returns the handler's `proof`, or null to reject. */
  credential: (request: CredentialRequest) => Proof | null | Promise<Proof | null>;
  maxBodyBytes?: number;
  about?: RouteDoc;
}

type Handler<Call> = (call: Call) => RouteResult | Promise<RouteResult>;

export type DefinedRoute = RouteHandler & RouteMetadata;

/** Declares a route handler. `access` is required, so no route is public by omission. */
export function defineRoute<Proof>(
  options: CredentialRouteOptions<Proof>,
  handle: Handler<CredentialRequest & { proof: Proof }>,
): DefinedRoute;
export function defineRoute<Who extends AccessLevel, Input = undefined>(
  options: RouteOptions<Who, Input>,
  handle: Handler<RouteHandlerContext<Who, Input>>,
): DefinedRoute;
export function defineRoute(
  options: CredentialRouteOptions<unknown> | RouteOptions<AccessLevel, unknown>,
  handle: Handler<never>,
): DefinedRoute {
  // The overloads match `handle` to `options`.
  const handler = handle as Handler<unknown>;
  const route = withRequestHandling(
    (request, params) =>
      options.access === "credential"
        ? serveWithCredential(options, handler, request, params)
        : serveWithSession(options, handler, request, params),
    { isPolled: options.access !== "credential" && options.isPolled },
  );
  const input = options.access === "credential" ? undefined : getInputSchema(options);
  return Object.assign(route, { access: options.access, about: { input, ...options.about } });
}

function getInputSchema({
  form,
  input,
}: RouteOptions<AccessLevel, unknown>): z.ZodType | undefined {
  // A form has the same fields in every locale.
  return typeof form === "function" ? form(DEFAULT_LOCALE) : (form ?? input);
}

async function serveWithCredential(
  { credential, maxBodyBytes }: CredentialRouteOptions<unknown>,
  handle: Handler<CredentialRequest & { proof: unknown }>,
  request: NextRequest,
  params: RouteParams,
): Promise<Response> {
  // Only browsers send Origin. It is not compared with Host, which DNS rebinding can match.
  const origin = request.headers.get("origin");
  if (origin !== null && origin !== getConfig().AUTH_URL)
    return toResponse(request, CROSS_ORIGIN_ERROR);
  const body = await readBodyBytes(request, maxBodyBytes);
  if ("error" in body) return toResponse(request, body);
  const app = getApplication();
  const context = { db: app.db, actor: SYSTEM_ACTOR, now: app.clock() };
  const call = { app, services: app, context, request, params, body };
  const proof = await credential(call);
  return toResponse(request, proof === null ? CREDENTIAL_ERROR : await handle({ ...call, proof }));
}

async function serveWithSession(
  options: RouteOptions<AccessLevel, unknown>,
  handle: Handler<RouteHandlerContext<AccessLevel, unknown>>,
  request: NextRequest,
  params: RouteParams,
): Promise<Response> {
  if (!isReadRequest(request) && !(await isSameOriginRequest(request)))
    return toResponse(request, CROSS_ORIGIN_ERROR);
  const app = getApplication();
  const sessionActor = await (options.isPolled
    ? readCurrentUser(app.db, app.clock())
    : getCurrentActor());
  const actor = resolveActor(options.access, sessionActor);
  const denial = getAccessDenialReason(options.access, actor, getConfig().DUEBOOK_DEMO);
  if (denial) return toResponse(request, ACCESS_ERRORS[denial]);

  const hasInput = Boolean(options.input ?? options.form);
  const body = hasInput ? await readRequestInput(request) : { value: undefined };
  if ("error" in body) return toResponse(request, body);
  const context = { db: app.db, actor, now: app.clock() };
  if (validateStorableJson(params)) return toResponse(request, ACCESS_ERRORS.not_found);
  const parsed = options.form
    ? await parseForm(options.form, context, body)
    : parseInput(options, request, body.value);
  const result =
    "error" in parsed
      ? parsed
      : await handle({ app, services: app, actor, context, ...parsed, params, request });
  return toResponse(request, result, options.form ? body.value : undefined);
}

/** The stored origin is needed only behind a proxy that rewrites Host, so it is queried last. */
async function isSameOriginRequest({ headers }: Request): Promise<boolean> {
  return (
    isSameOrigin(headers, getConfig().AUTH_URL) ||
    isSameOrigin(headers, await getPublicOrigin(getApplication().db))
  );
}

function parseInput<Input>(
  { input: schema, fromForm }: RouteOptions<AccessLevel, Input>,
  request: Request,
  body: unknown,
): { input: Input } | Failure {
  if (!schema) return { input: undefined as Input };
  const isReshaped = fromForm && isFormPost(request);
  const value = isReshaped ? fromForm(body as Record<string, unknown>) : body;
  const storageError = isReshaped && validateStorableJson(value);
  if (storageError) return createBadRequestError(storageError);
  const parsed = schema.safeParse(value);
  if (parsed.success) return { input: parsed.data };
  return fromZodError(parsed.error);
}
