import type { ReactNode } from "react";
import type { FormFlash } from "@/app/_server/form-flash";
import { ErrorSummary } from "./error-summary";
import { Icon, type IconName } from "./icon";
import { PostForm } from "./post-form";

const WIDTH_CLASSES = {
  narrow: "max-w-md",
  medium: "max-w-2xl",
  chat: "max-w-3xl",
  wide: "max-w-5xl",
  full: "",
};

/** A page's content between the header and the footer. */
export interface Screen {
  title: string;
  lead?: ReactNode;
  content: ReactNode;
  /** Rendered above `title`. */
  notice?: ReactNode;
  icon?: IconName;
  /** With `fields`, it is a button that posts them to `href`. */
  back?: { href: string; label: string; fields?: NodeJS.Dict<string> };
  width?: keyof typeof WIDTH_CLASSES;
  /** The HTTP status of a page that reports an error. */
  status?: number;
  /** Rendered beside `title`. */
  actions?: ReactNode;
  /** On a staff page, `content` fills the window with no padding, and renders its own `h1`. */
  isFullBleed?: boolean;
  /** A staff page that is rendered again after each change. Its forms must be `PinnedForm`s. */
  isLive?: boolean;
  /** Omits `title` and `lead` in print, for a page whose `content` is handed to customers. */
  isHeadingUnprinted?: boolean;
}

interface Props {
  screen: Screen;
  site?: string;
  form: FormFlash | null;
}

function BackControl({ href, label, fields }: NonNullable<Screen["back"]>): ReactNode {
  const props = {
    className:
      "inline-flex cursor-pointer items-center gap-1 py-1 text-sm font-medium text-muted hover:text-ink print:hidden",
    children: (
      <>
        <Icon name="left" className="size-4" />
        <span className="line-clamp-1">{label}</span>
      </>
    ),
  };
  return fields ? (
    <PostForm action={href} hidden={fields}>
      <button {...props} />
    </PostForm>
  ) : (
    <a href={href} {...props} />
  );
}

export function ScreenView({ screen, site, form }: Props): ReactNode {
  const { title, lead, content, notice, icon, back, width = "medium" } = screen;
  const documentTitle = site && site !== title ? `${title} · ${site}` : title;
  const head = (
    <>
      <title>{form ? `Error: ${documentTitle}` : documentTitle}</title>
      <meta name="description" content={typeof lead === "string" && lead ? lead : documentTitle} />
    </>
  );
  if (screen.isFullBleed) {
    return (
      <main id="main" className="flex min-h-0 min-w-0 flex-1 flex-col">
        {head}
        {form && <ErrorSummary message={form.message} fields={form.fields} />}
        {notice}
        {content}
      </main>
    );
  }
  return (
    <main
      id="main"
      data-width={width}
      className={`mx-auto w-full flex-1 space-y-6 px-4 py-8 sm:px-6 sm:py-12 print:space-y-3 print:p-0 ${WIDTH_CLASSES[width]}`}
    >
      {head}
      {back && <BackControl {...back} />}
      {form && <ErrorSummary message={form.message} fields={form.fields} />}
      {notice}
      <div
        className={`flex flex-wrap items-start justify-between gap-x-6 gap-y-3 ${screen.isHeadingUnprinted ? "print:hidden" : ""}`}
      >
        <div className="min-w-0 grow basis-64 space-y-2">
          {icon && (
            <span className="mb-4 grid size-12 place-items-center rounded-full bg-accent-soft text-accent">
              <Icon name={icon} className="size-6" />
            </span>
          )}
          <h1 className="text-2xl font-semibold tracking-tight text-balance sm:text-3xl">
            {title}
          </h1>
          {lead && (
            <p data-lead className="text-muted sm:text-lg">
              {lead}
            </p>
          )}
        </div>
        {screen.actions && (
          <div className="actions flex-row flex-wrap items-center print:hidden">
            {screen.actions}
          </div>
        )}
      </div>
      {content}
    </main>
  );
}
