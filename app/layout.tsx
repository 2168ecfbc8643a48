import type { ReactNode } from "react";
import "./globals.css";

/** The header and footer query the database, so `definePage` renders them and handles errors. */
export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body className="flex min-h-dvh flex-col">{children}</body>
    </html>
  );
}
