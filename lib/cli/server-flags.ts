/**
 * Node's flags for the web server, which V8 reads at startup. Its default young generation adds about
 * 60 MB to the peak of a 200,000-row import. Its default old generation grows to four times the live
 * data between collections, which adds 200 MB.
 */
export const SERVER_NODE_FLAGS = ["--max-semi-space-size=8", "--heap-growing-percent=30"];
