/** @import { History, Piece, Scene, Step } from "../types.js" */

import { fill, make, phrase } from "../dom.js";
import { toast } from "../notices.js";
import { board } from "./board.js";

/**
 * A game on the table. The server keeps nothing: it replays the answers that it is sent, so undoing is going back to
 * an earlier list of them.
 */
export class Table {
  /** @type {Scene[]} The scene after each of the player's steps. */
  #scenes = [];
  /** A reply is dropped if a later request has been made. */
  #requests = 0;
  #isWaiting = false;
  #showsFurther = false;
  #element;
  #play;
  #onScene;

  /**
   * @param {HTMLElement} element
   * @param {(history: History | null, step: Step) => Promise<Scene>} play
   * @param {(scene: Scene | undefined) => void} [onScene]
   */
  constructor(element, play, onScene) {
    this.#element = element;
    this.#play = play;
    this.#onScene = onScene;
  }

  get scene() {
    return this.#scenes.at(-1);
  }

  restart() {
    this.#scenes = [];
    return this.refresh();
  }

  /** Shows the game with the cards as they are now. */
  async refresh() {
    try {
      const scene = await this.#request({ kind: "look" });
      if (!scene) return;
      this.#scenes.splice(-1, 1, scene);
      this.#draw();
    } catch (error) {
      this.explain(error instanceof Error ? error.message : String(error));
    }
  }

  /**
   * Shows why there is no game.
   * @param {string} reason
   */
  explain(reason) {
    fill(this.#element, make("p", { className: "empty" }, reason.charAt(0).toUpperCase() + reason.slice(1)));
    this.#onScene?.(undefined);
  }

  /** @param {Step} step */
  async #take(step) {
    const scene = !this.#isWaiting && (await this.#request(step));
    if (!scene) return;
    this.#scenes.push(scene);
    this.#draw();
  }

  /** @param {Step} step */
  async #request(step) {
    const request = ++this.#requests;
    this.#isWaiting = true;
    this.#element.ariaBusy = "true";
    try {
      const scene = await this.#play(this.scene?.history ?? null, step);
      if (request !== this.#requests) return null;
      if (scene.restarted) {
        this.#scenes = [];
        toast("A card in this game has changed, so it starts again.");
      }
      return scene;
    } finally {
      this.#isWaiting &&= request !== this.#requests;
      this.#element.ariaBusy = String(this.#isWaiting);
    }
  }

  /** @param {number} kept */
  #rewind(kept) {
    if (this.#isWaiting) return;
    this.#scenes.length = kept;
    this.#draw();
  }

  #draw() {
    const { scene } = this;
    if (!scene) return;
    const listed = scene.prompt?.options ?? [];
    const offered = [...listed, ...(scene.prompt?.further ?? [])];
    const buttons = offered.map(({ label }, option) => {
      const className = option < listed.length ? "option" : "further";
      return make("button", { className, onclick: () => this.#take({ kind: "answer", option }) }, ...phrase(label));
    });
    const byHand = make(
      "details",
      { className: "by-hand", open: this.#showsFurther, hidden: offered.length === listed.length },
      make("summary", {}, "By hand"),
      make("div", { className: "options" }, ...buttons.slice(listed.length)),
    );
    byHand.ontoggle = () => (this.#showsFurther = byHand.open);
    /** @param {Piece} piece */
    const offer = (piece) => {
      const own = buttons.filter((_, option) => piece.id !== null && offered[option]?.piece === piece.id);
      const isFurther = own.some((button) => byHand.contains(button));
      const singleOut = () => {
        byHand.open ||= isFurther;
        for (const button of buttons) button.classList.toggle("singled", own.includes(button));
        own[0]?.focus();
      };
      return own.length > 1 || isFurther ? singleOut : own[0] ? () => own[0]?.click() : null;
    };
    const log = this.#log(scene);
    const side = make(
      "div",
      { className: "side" },
      ...this.#decision(scene, buttons.slice(0, listed.length)),
      byHand,
      chain(scene),
      make("h3", {}, "Log"),
      log,
    );
    fill(this.#element, board(scene, offer), side);
    log.scrollTop = log.scrollHeight;
    this.#onScene?.(scene);
  }

  /**
   * @param {Scene} scene
   * @param {HTMLElement[]} buttons
   */
  #decision({ moment, prompt, winners }, buttons) {
    const disabled = this.#scenes.length < 2;
    const undo = make("button", { disabled, onclick: () => this.#rewind(this.#scenes.length - 1) }, "Undo");
    const restart = make("button", { disabled, onclick: () => this.#rewind(1) }, "Restart");
    const resolve =
      prompt?.canResolve &&
      make("button", { className: "primary", onclick: () => this.#take({ kind: "resolve" }) }, "Resolve");
    const ending = winners.length > 0 ? `${winners.join(" and ")} won the game` : "the game is over";
    return [
      make("div", { className: "row" }, make("h3", {}, moment), undo, restart),
      make("p", { className: "question", role: "status" }, ...phrase(prompt?.question ?? ending)),
      make("div", { className: "options" }, resolve, ...buttons),
    ];
  }

  /** @param {Scene} scene */
  #log(scene) {
    const known = this.#scenes.at(-2)?.log.length ?? 0;
    const lines = scene.log.map((line, index) =>
      make("li", { className: index < known ? "" : "fresh" }, ...phrase(line)),
    );
    return make("ol", { className: "log" }, ...lines);
  }
}

/** @param {Scene} scene */
function chain(scene) {
  const items = scene.chain.map((item) => make("li", {}, ...phrase(item)));
  const title = items.length > 0 ? "Chain, from the top" : "The chain is empty";
  return make("section", {}, make("h3", {}, title), make("ol", { className: "chain" }, ...items));
}
