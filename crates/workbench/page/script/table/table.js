/** @import { Child } from "../dom.js" */
/** @import { Draft, Scene, TableState, TableStep } from "../types.js" */
/** @import { Offers } from "./pieces.js" */
/** @import { Sitting } from "./sitting.js" */
import { empty, moveFocus, notice, select } from "../controls.js";
import { capitalized, fill, make, symbols } from "../dom.js";
import { board } from "./board.js";
import { keep, kept } from "./kept.js";
import { Log } from "./log.js";
import { release } from "./pieces.js";
import { asking, keyed } from "./prompt.js";
import { Reader, words } from "./reader.js";

const CUT_SHORT =
  "A card or a deck has changed, so this game could only be played again up to here. Change it back, and Undo restores the rest.";
/** @type {[string, string][]} */
const PACES = [
  ["read", "At reading speed"],
  ["click", "When I click"],
  ["fast", "At once"],
];
const READING_MILLISECONDS = { least: 600, eachLine: 350, most: 3000 };
/** @type {Offers} */
const NO_OFFERS = { click: () => null, isPicked: () => false };

/**
 * A game as it is played: the board, what is asked, the chain and the log.
 * @template Setup
 */
export class Table {
  element = make("div", { className: "table dark" });
  #stage = make("div", { className: "stage" });
  #moment = make("h3", { className: "moment" });
  #decision = make("section", { className: "decision", ariaLabel: "What is asked" });
  #chain = make("section", { className: "chain" });
  #log = new Log();
  #undo = make(
    "button",
    { className: "small", title: "U", onclick: () => this.#act(() => this.#sitting.undo()) },
    "Undo",
  );
  #restart = make("button", { className: "small", onclick: () => this.#again() }, "Restart");
  #pace = select(PACES, kept("pace") ?? "read", (pace) => this.#setPace(pace));
  #timer = 0;
  #pending = 0;
  /** @type {TableState | null} */
  state = null;
  #sitting;
  #reader;
  #onState;

  /**
   * @param {Sitting<Setup>} sitting
   * @param {{ tools: Child[], draft?: () => Draft | null, onState?: () => void }} parts
   */
  constructor(sitting, { tools, draft = () => null, onState }) {
    this.#sitting = sitting;
    this.#onState = onState;
    this.#reader = new Reader(this.element, draft);
    this.#undo.dataset.key = "u";
    this.#pace.ariaLabel = "How the bot's turn goes on";
    const toolbar = make("div", { className: "toolbar" }, this.#undo, this.#restart, ...tools);
    const side = make(
      "div",
      { className: "side" },
      toolbar,
      this.#moment,
      this.#decision,
      this.#chain,
      this.#log.element,
    );
    fill(this.element, side, this.#stage, this.#reader.element);
    // The second click of a double click would land on the next question's answer.
    this.element.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
    this.#decision.onkeydown = (event) =>
      moveFocus(
        event,
        [...this.#decision.querySelectorAll("button")].filter((it) => it.offsetParent),
      );
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** Shows the game with the cards as they are now. */
  async refresh() {
    this.#reader.forget();
    try {
      await this.#show(() => this.#sitting.take({ kind: "look" }));
    } catch (error) {
      this.explain("This game cannot be played", error instanceof Error ? error.message : String(error));
    }
  }

  /**
   * The board stays as it is if the set-up is refused.
   * @param {Setup} setup
   * @param {boolean} [forgets]
   */
  begin(setup, forgets) {
    return this.#show(() => this.#sitting.begin(setup, forgets));
  }

  /** Stops the bot while nobody is looking. */
  pause() {
    clearTimeout(this.#timer);
    this.#reader.hide();
  }

  /**
   * Shows why there is no game.
   * @param {string} title
   * @param {string} [reason]
   */
  explain(title, reason = "") {
    this.pause();
    this.state = null;
    release(this.#stage);
    fill(this.#stage, empty(title, make("p", { className: "reason" }, capitalized(reason))));
    for (const part of [this.#moment, this.#decision, this.#chain]) fill(part);
    this.#log.show([]);
    this.#showTools();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, key } = event;
    const isTyping = target instanceof Element && target.matches("input, textarea, select, dialog *");
    if (!this.element.offsetParent || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.repeat && (key === "Enter" || key === " ")) return event.preventDefault();
    const buttons = [...this.element.querySelectorAll("button")];
    if (!event.repeat) buttons.find((it) => it.dataset.key === key.toLowerCase() && !it.hidden)?.click();
  }

  #again() {
    const { now } = this.#sitting;
    return now && this.#act(() => this.#sitting.begin(now.setup));
  }

  /** @param {TableStep} step */
  #take(step) {
    return this.#act(() => {
      if (step.kind !== "next" && step.kind !== "look") this.#log.markRead();
      return this.#sitting.take(step);
    });
  }

  /**
   * One thing at a time, so that each answer is to the question that is shown.
   * @param {() => Promise<TableState | null>} request
   */
  async #act(request) {
    if (this.#pending === 0) await this.#show(request);
  }

  /** @param {() => Promise<TableState | null>} request */
  async #show(request) {
    clearTimeout(this.#timer);
    this.#pending++;
    this.element.ariaBusy = "true";
    try {
      const state = await request();
      if (state) this.#draw(state);
    } finally {
      this.element.ariaBusy = String(--this.#pending > 0);
    }
  }

  /** @param {TableState} state */
  #draw(state) {
    const { scene, waiting } = state;
    const focused = document.activeElement;
    const losesFocus =
      focused === document.body || (this.element.contains(focused) && !this.#log.element.contains(focused));
    this.state = state;
    this.#reader.hide();
    const { question, rest, offers = NO_OFFERS } = this.#asked(state);
    const heading = make("p", { className: "question", tabIndex: 0, role: "status" }, ...question);
    fill(this.#moment, ...words(scene.moment));
    fill(this.#decision, state.isCutShort && notice("warning", CUT_SHORT), heading, ...rest);
    fill(this.#chain, ...chain(scene));
    release(this.#stage);
    fill(this.#stage, board(scene, offers));
    // A click that was meant for "Go on" must not answer the question that takes its place.
    this.#decision.classList.toggle("arriving", this.element.dataset.waiting === "next" && waiting.kind !== "next");
    this.element.dataset.waiting = scene.ending ? "nothing" : waiting.kind;
    const news = this.#log.show(scene.log);
    this.#showTools();
    // The question and not an answer, or pressing Enter twice would take two.
    if (losesFocus && focused !== this.#pace) heading.focus({ preventScroll: true });
    else if (focused === this.#pace) this.#pace.focus();
    this.#goOn(news);
  }

  #showTools() {
    this.#undo.disabled = !this.#sitting.canUndo;
    this.#restart.disabled = !this.#sitting.now?.history.length;
    this.#onState?.();
  }

  /**
   * @param {TableState} state
   * @returns {{ question: Child[], rest: Child[], offers?: Offers }}
   */
  #asked({ scene: { prompt, ending, seats }, waiting }) {
    if (waiting.kind === "next") {
      const next = keyed("n", "option moves-on", () => this.#take({ kind: "next" }), "Go on");
      const pace = make("label", { className: "pace" }, "Go on by itself", this.#pace);
      return { question: ["The game goes on…"], rest: [next, pace] };
    }
    if (waiting.kind === "curtain") return this.#curtain(waiting);
    if (!prompt) return { question: words(ending ?? []), rest: [] };
    const { canResolve } = waiting;
    const { options, offers } = asking(
      prompt,
      (option) => this.#take({ kind: "answer", option }),
      canResolve ? "p" : "0",
    );
    const resolve = canResolve && keyed("0", "option primary", () => this.#take({ kind: "pass" }), "Resolve");
    const isYours = prompt.who === "You" && seats[0]?.name === "You";
    const who = !isYours && make("span", { className: "who" }, `${prompt.who} decides`);
    const notes = prompt.notes.map((note) => make("p", { className: "note" }, ...words(note)));
    return { question: [who, ...words(prompt.question)], rest: [...notes, resolve, ...options], offers };
  }

  /** @param {{ seat: number, name: string, canPass: boolean }} waiting */
  #curtain({ seat, name, canPass }) {
    const look = () =>
      this.#act(() => {
        this.#sitting.seat = seat;
        return this.#sitting.take({ kind: "look" });
      });
    const note = `Both hands are hidden. Look away, unless you are ${name}.`;
    return {
      question: [canPass ? `${name} may react, or pass.` : `${name} is next. Hand over the screen.`],
      rest: [
        make("p", { className: "note" }, note),
        keyed("s", "option primary", look, `I am ${name}: show my cards`),
        canPass && keyed("p", "option moves-on", () => this.#take({ kind: "pass" }), "Pass without looking"),
      ],
    };
  }

  /** @param {string} pace */
  #setPace(pace) {
    keep("pace", pace);
    this.#goOn(0);
  }

  /** @param {number} news How many lines there are to read. */
  #goOn(news) {
    clearTimeout(this.#timer);
    if (this.state?.waiting.kind !== "next" || this.#pace.value === "click" || !this.element.offsetParent) return;
    const { least, eachLine, most } = READING_MILLISECONDS;
    const pause = this.#pace.value === "fast" ? 0 : Math.min(least + eachLine * news, most);
    this.#timer = setTimeout(() => this.#take({ kind: "next" }), pause);
  }
}

/** @param {Scene} scene */
function chain(scene) {
  if (scene.chain.length === 0) return [];
  const links = scene.chain.map((link) =>
    make("li", { tabIndex: 0 }, ...words(link.text), link.words && make("small", {}, ...symbols(link.words))),
  );
  return [make("h3", {}, "The chain: the top resolves first"), make("ol", {}, ...links)];
}
