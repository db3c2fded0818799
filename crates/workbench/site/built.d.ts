// What build.js writes into the scripts.

/** The source of worker.js. */
declare const WORKER_SOURCE: string;
/** The addresses of the site's files. Each has its contents' hash, so no cache can mix two versions. */
declare const ASSETS: { program: string; example: string; player: string };
