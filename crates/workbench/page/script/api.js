/** @import { Routes } from "./types.js" */

/** The server refused, and said why. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.isConflict = status === 409;
  }
}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route][0]} body
 * @returns {Promise<Routes[Route][1]>}
 */
export async function ask(route, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${route}`, request).catch(() => {
    throw new Error("The workbench has stopped. Run `rift workbench` again; what you typed is still here.");
  });
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response.json();
}

/**
 * @param {"card" | "art"} picture
 * @param {string} name
 */
export function pictureOf(picture, name) {
  return `/${picture}.svg?${encodeURIComponent(name)}`;
}
