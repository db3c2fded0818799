// What is wrong with the open card, and what it breaks elsewhere.
/** @import { Edit, Extent, Problem, Review, Trouble } from "../types.js" */
import { button, notice } from "../controls.js";
import { capitalized, counted, fill, make } from "../dom.js";
import { showView } from "../shell/views.js";
import { failureDetails } from "../tests/failure.js";
import { openCard } from "./open-card.js";

/** @param {(extent: Extent) => void} select Puts the caret at a part of the draft. */
export function problemList(select) {
  const element = make("div", { id: "problems", ariaLive: "polite" });
  let shown = "";
  openCard.onChange(() => {
    // A repair is an edit of the text that it was found in, so it cannot be offered for any other.
    if (!openCard.isReviewed) element.inert = true;
    element.ariaBusy = String(element.inert);
  });
  openCard.onReview(() => {
    const { review } = openCard;
    if (!review || openCard.isTyping) return;
    const { problems, examined } = review;
    const isSameCard = shown.startsWith(JSON.stringify([openCard.id]));
    element.ariaBusy = String(!examined);
    element.inert = !examined && isSameCard;
    const state = JSON.stringify([openCard.id]) + JSON.stringify([problems, examined, openCard.draft]);
    if (element.inert || state === shown) return;
    shown = state;
    const troubles = examined?.elsewhere ?? [];
    // While it has an error of its own, whatever uses it could only say so again.
    const hasError = problems.some(({ severity }) => severity === "error");
    const elsewhere = hasError && troubles.length > 0 ? [consequences(troubles)] : troubles.map(troubleRow);
    const rows = [...problems.map((it) => problemRow(it, select)), ...elsewhere];
    fill(element, ...rows, rows.length === 0 && allClear(review));
  });
  return element;
}

/** @param {Review} review */
function allClear({ examined, subject }) {
  if (!examined) return make("div", { className: "notice waiting quiet" }, "Checking…");
  const { passed, untried } = examined;
  const isPlayable = subject?.kind === "card" || subject?.kind === "token";
  const tests = passed > 0 ? `${counted(passed, "test")} passed.` : isPlayable && "It has no test yet.";
  const rest = untried > 0 && ` ${untried} more will run when you save.`;
  const words = make("p", { className: "grow" }, make("b", {}, "No problems. "), tests, rest);
  const row = notice("good", words, isPlayable && button("Try it on the table", () => showView("trial"), "link"));
  row.classList.add("row");
  return Object.assign(row, { id: "all-clear" });
}

/**
 * @param {Problem} problem
 * @param {(extent: Extent) => void} select
 */
function problemRow(problem, select) {
  const { repair, severity, message, code } = problem;
  const heading = button(
    [capitalized(message), make("span", { className: "code" }, code)],
    () => select(problem),
    "message",
  );
  const mend = (/** @type {Edit} */ edit) => {
    openCard.apply(edit);
    select({ start: edit.start, end: edit.start });
  };
  const offer = repair && !openCard.draft.readOnly && button(describe(repair), () => mend(repair), "repair primary");
  return notice(severity === "error" ? "error" : "warning", heading, ...failureDetails(problem), offer);
}

/** @param {Trouble} trouble */
function troubleRow(trouble) {
  const { file, message } = trouble;
  const where = make("p", {}, "Elsewhere: ", linkTo(trouble), " ", make("small", { className: "quiet" }, file));
  return notice("error", where, make("b", {}, capitalized(message)), ...failureDetails(trouble));
}

/** @param {Trouble[]} troubles */
function consequences(troubles) {
  const places = [...new Map(troubles.map((it) => [`${it.file} ${it.title}`, it])).values()];
  const links = places.flatMap((it, at) => [at > 0 && " · ", linkTo(it)]);
  return notice("warning", "Until it is mended, it also breaks: ", ...links);
}

/** @param {Trouble} trouble */
function linkTo({ key, title, file }) {
  return button(title || file, () => (key === null ? showView("decks") : openCard.show({ key })), "link");
}

/** @param {Edit} repair */
function describe({ start, end, text }) {
  if (!text.trim()) return `Remove “${openCard.draft.text.slice(start, end).trim()}”`;
  return `${start === end ? "Add" : "Change to"} “${text.trim()}”`;
}
