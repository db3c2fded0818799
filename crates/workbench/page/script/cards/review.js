/** @import { Editor } from "./editor.js" */
/** @import { Edit, Explanation, Problem, Review } from "../types.js" */
import { counted, fill, make, symbols } from "../dom.js";

export const problemList = make("div", { id: "problems", ariaLive: "polite" });
export const drawn = make("img", { id: "drawn", alt: "The card as it prints", hidden: true });
export const explanationPanel = make("div", { id: "explanation" });

/**
 * Shows what the compiler made of a draft: its problems, the drawn card and the explanation.
 * @param {Review} review
 * @param {{ text: string, readOnly: boolean }} draft
 * @param {Editor} editor
 */
export function showReview(review, draft, editor) {
  editor.underline(review.problems);
  const problems = review.problems.map((problem) => problemRow(problem, draft, editor));
  fill(problemList, ...problems, problems.length === 0 && allClear(review));

  drawn.hidden = !review.svg;
  if (review.svg) drawn.src = `data:image/svg+xml,${encodeURIComponent(review.svg)}`;

  showExplanation(review);
}

/**
 * A card is broken for most of the time that it is being typed, so its last explanation stays, marked as old.
 * @param {Review} review
 */
function showExplanation({ subject, svg, explanation }) {
  const panel = explanationPanel;
  const earlier = panel.dataset.card === subject?.name ? [...panel.querySelectorAll("article")] : [];
  const abilities = explanation?.map(ability) ?? earlier;
  const [isEmpty, isStale] = [abilities.length === 0, !explanation];
  const waiting = isEmpty ? "Once it compiles, this says how it will be played." : "As it was when it last compiled:";
  const remark = isStale ? waiting : isEmpty && "It has no abilities.";
  panel.dataset.card = subject?.name;
  panel.classList.toggle("stale", isStale);
  fill(panel, svg && remark && make("p", { className: "quiet" }, remark), ...abilities);
}

/** @param {Review} review */
function allClear({ passed }) {
  const tests = passed > 0 ? `${counted(passed, "test")} passed.` : "Try it on the table to make its first test.";
  return make("div", { className: "problem", id: "all-clear" }, make("div", {}, make("b", {}, "No problems. "), tests));
}

/**
 * @param {Problem} problem
 * @param {{ text: string, readOnly: boolean }} draft
 * @param {Editor} editor
 */
function problemRow(problem, draft, editor) {
  const { repair } = problem;
  const code = make("span", { className: "code" }, problem.code);
  const words = make(
    "div",
    {},
    make("button", { className: "message", onclick: () => editor.select(problem) }, code, problem.message),
    ...problem.notes.map((note) => make("p", {}, note)),
    problem.state && make("pre", {}, problem.state),
  );
  const mend =
    repair &&
    !draft.readOnly &&
    make("button", { className: "repair primary", onclick: () => editor.apply(repair) }, describe(repair, draft.text));
  return make("div", { className: `problem ${problem.severity}` }, words, mend);
}

/**
 * @param {Edit} repair
 * @param {string} source
 */
function describe({ start, end, text }, source) {
  if (!text.trim()) return `Remove “${source.slice(start, end).trim()}”`;
  return `${start === end ? "Add" : "Change to"} “${text.trim()}”`;
}

/** @param {Explanation} explanation */
function ability({ title, text, points }) {
  const items = points.map((point) =>
    make("li", {}, ...symbols(point.text), " ", make("span", { className: "rules" }, point.rules.join(", "))),
  );
  return make("article", {}, make("h3", {}, title), make("h4", {}, ...symbols(text)), make("ul", {}, ...items));
}
