import type { SetFile, SharedSet } from "./types.js";

/** What answers the page. `host.js` is the server's, and the site's build puts one of `../../site` in its place. */
export type Host = {
  home: "server" | "site" | "shared";
  /** Takes a request's JSON and gives the reply's, or throws a `Refusal`. */
  send(route: string, json: string): Promise<string>;
  /** As `send`, for a request that may take long. It sees only the set's files, and changes nothing. */
  sendAside(route: string, json: string): Promise<string>;
  /** Gets a message whenever the set is in danger, those from before it listened too. */
  onTrouble(listener: (message: string) => void): void;
  /** Only the static site has these. */
  shelf?: Shelf;
  sharedFile?(set: SharedSet): Promise<Blob>;
};

/** The sets that this browser keeps. */
export type Shelf = {
  names(): Promise<string[]>;
  /** Gives the new set's name, which has a number if this one is taken. */
  create(name: string, files: SetFile[] | "example" | "empty"): Promise<string>;
  remove(name: string): Promise<void>;
  /** Leaves the page, for that set or else the one that was opened last. */
  open(name?: string): void;
};
