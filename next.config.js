// Pages get their content security policy from proxy.ts, because it carries a nonce.
const everywhere = {
  "X-Content-Type-Options": "nosniff",
  // Sign-in links carry a token, which must not reach another site. Under "no-referrer" a browser
  // would send "Origin: null" with our own forms.
  "Referrer-Policy": "same-origin",
  "X-Frame-Options": "DENY",
  "Permissions-Policy": "camera=(), microphone=(), geolocation=(), payment=(), usb=()",
  "Cross-Origin-Opener-Policy": "same-origin",
};
// A route that refuses a browser draws a plain page, which has one stylesheet.
const api = {
  "Content-Security-Policy": "default-src 'none'; style-src 'self'; frame-ancestors 'none'",
};

const rule = (source, headers) => ({
  source,
  headers: Object.entries(headers).map(([key, value]) => ({ key, value })),
});

// A function on Vercel has only the files that the build traced, and a setting's file is not one.
const { VERCEL, TOOLS_FILE, PREVIEW_TOOLS_FILE } = process.env;
const toolFiles = VERCEL
  ? [TOOLS_FILE, PREVIEW_TOOLS_FILE].map((file) => file?.trim()).filter(Boolean)
  : [];

/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // With either of these on, `next dev` writes a file into the project.
  agentRules: false,
  experimental: {
    agentUpgrade: false,
    // `next start` reads no source maps, and the package omits them.
    turbopackSourceMaps: process.env.NODE_ENV !== "production",
    // .ci/run builds once in a fresh clone, so nothing would read the 300 MB cache.
    turbopackFileSystemCacheForBuild: process.env.BUILD_CACHE !== "0",
  },
  // A signature covers the address exactly as it was sent.
  skipTrailingSlashRedirect: true,
  skipProxyUrlNormalize: true,
  // `npm run typecheck` does this, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // A lockfile in some parent folder must not be taken for the project's root.
  turbopack: { root: import.meta.dirname },
  outputFileTracingIncludes: { "/*": toolFiles },
  headers: () => [rule("/:path*", everywhere), rule("/api/:path*", api)],
};
