/** @import { CostAnswer, CostProgress } from "../types.js" */
import { ask } from "../api.js";
import { openCard } from "../cards/open-card.js";
import { badge, button, notice, Progress } from "../controls.js";
import { capitalized, fill, make } from "../dom.js";
import { choose } from "../notices.js";
import { compileCards, Job } from "./job.js";
import { report } from "./report.js";

/** @type {Record<CostAnswer["verdict"], "error" | "warning" | "good" | "quiet">} */
const TONES = { strong: "error", weak: "warning", fair: "good", unclear: "quiet" };

/** The button that asks what the open card should cost, and its answer. */
export function costPanel() {
  /** The latest question, and the text that it is about. @type {{ job: Job, text: string } | undefined} */
  let asked;
  const progress = new Progress(() => {
    if (asked) asked.job.isCancelled = true;
    start.focus();
  });
  const start = button("What should this cost?", study);
  const result = make("div", { className: "stack", role: "status" });
  const element = make(
    "section",
    { id: "cost", className: "stack", ariaLabel: "Cost" },
    start,
    progress.element,
    result,
  );

  function forget() {
    if (asked) asked.job.isCancelled = true;
    asked = undefined;
    progress.hide();
    fill(result);
  }

  async function study() {
    forget();
    const [job, { draft }] = [new Job(), openCard];
    asked = { job, text: draft.text };
    const isWanted = () => asked?.job === job;
    /** @type {CostProgress | undefined} */
    let latest;
    progress.set(0, 1, "Building decks");
    result.ariaBusy = "true";
    try {
      await compileCards(job);
      if (!job.isCancelled) await ask("startCost", { job: job.name, draft });
      await job.run(async (games) => {
        latest = await ask("cost", { job: job.name, games });
        if (!isWanted()) return false;
        progress.set(latest.played, latest.most, `${latest.played} games`);
        fill(result, headline(latest.answer, "So far"));
        return !latest.done;
      });
      if (latest && isWanted()) fill(result, ...conclusion(latest));
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      if (isWanted()) fill(result, notice("warning", `${capitalized(error.message)}.`));
    } finally {
      if (isWanted()) progress.hide();
      result.ariaBusy = null;
    }
  }

  openCard.onReview(() => {
    element.hidden = openCard.subject?.kind !== "card" || !/^\s*(cost|energy)\s*:/im.test(openCard.draft.text);
    if (element.hidden || asked?.text !== openCard.draft.text) forget();
  });
  return element;
}

/**
 * @param {CostAnswer} answer
 * @param {string} label
 */
function headline({ verdict, cost, low, best, high }, label) {
  const range = low === high ? `${low}` : `${low} to ${high}, most likely ${best}`;
  return make(
    "p",
    { className: "toolbar" },
    make("b", {}, `${label}: ${range}`),
    badge(`${verdict} at ${cost}`, TONES[verdict]),
  );
}

/** @param {CostProgress} progress */
function conclusion({ answer, done, played }) {
  const reason = done ? answer.reason : `Cancelled after ${played} games. ${answer.reason}`;
  const summary = () => [headline(answer, "Fair Energy"), make("p", { className: "quiet" }, reason)];
  const explain = () => choose(`The cost of ${answer.card}`, [...summary(), report(answer.grounds)], [], "wide");
  return [...summary(), button("Show the games and similar cards", explain, "link")];
}
