/** @import { Child } from "../dom.js" */
/** @import { Outcome } from "./checks.js" */
import { ask } from "../api.js";
import { openCard } from "../cards/open-card.js";
import { button, notice, Progress } from "../controls.js";
import { capitalized, counted, fill, keepingFocus, make } from "../dom.js";
import { toast, warn } from "../notices.js";
import { statesOf } from "../set/states.js";
import { set } from "../set.js";
import { shownView, showView } from "../shell/views.js";
import { checks } from "./checks.js";
import { failureDetails } from "./failure.js";
import { reviewSnapshot } from "./snapshot.js";

const STORED_AT_ONCE = 20;
const MOST_NAMES = 40;

/** The set's tests and snapshots, with what needs attention first. */
export function testsView() {
  const progress = new Progress();
  const results = make("div", { id: "results" });
  const heading = make("div", { className: "toolbar" }, make("h2", { className: "grow" }, "Tests"), progress.element);
  const draw = () => keepingFocus(results, () => fill(results, ...sections()));
  const follow = () => {
    const job = [checks.tests, checks.snapshots].find(({ isCurrent }) => !isCurrent);
    results.ariaBusy = String(!!job);
    if (job) progress.set(job.done, job.total, job === checks.tests ? "Playing the tests…" : "Comparing snapshots…");
    else progress.hide();
  };
  checks.onChange((isFinished) => {
    follow();
    if (isFinished && shownView() === "tests") draw();
  });
  const show = () => {
    follow();
    draw();
    void checks.resume();
  };
  return { id: "tests", title: "Tests", element: make("main", { className: "page narrow" }, heading, results), show };
}

function sections() {
  const [tests, snapshots] = [checks.tests.items, checks.snapshots.items];
  if (!tests) return [];
  const failing = tests.filter(({ failures }) => failures.length > 0);
  const passing = tests.filter(({ failures }) => failures.length === 0);
  /** @param {string} wanted */
  const cardsThatAre = (wanted) =>
    (snapshots ?? []).flatMap(({ card, comparison }) => (comparison === wanted ? card : []));
  const [different, missing] = [cardsThatAre("different"), cardsThatAre("missing")];
  const untested = set.overview.entries.filter((entry) => statesOf(entry).some(({ id }) => id === "no test"));
  const tryOut = (/** @type {string} */ key) => openCard.open({ key }).then(() => showView("trial"));
  return [
    make(
      "div",
      { className: "figures" },
      figure(passing.length, "passing", "good"),
      figure(failing.length, "failing", "error"),
      figure(
        snapshots && different.length,
        different.length === 1 ? "snapshot differs" : "snapshots differ",
        "warning",
      ),
      figure(untested.length, untested.length === 1 ? "card has no test" : "cards have no test", "quiet"),
    ),
    section(
      failing.length,
      "Failing",
      "Either the card or its test is not what you meant.",
      ...failing.map(failingTest),
    ),
    section(
      different.length,
      "Snapshots that differ",
      "These have changed since their snapshots were stored. Look at each, and accept it if you meant the change.",
      names(different.map((card) => button(card, () => reviewSnapshot(card), "small"))),
    ),
    section(
      untested.length,
      "Cards with no test",
      "Choose one to play it on the table, and then save what happened as its test.",
      names(untested.map(({ name, key }) => button(name, () => tryOut(key), "small"))),
    ),
    section(
      missing.length,
      "Cards with no snapshot",
      "A snapshot records how a card plays on a few boards, so that you are told when an edit changes that.",
      names(missing.map((card) => button(card, () => reviewSnapshot(card), "small"))),
      storeAll(missing),
    ),
    section(passing.length, "Passing", "", names(passing.map(passingTest), "lines")),
  ];
}

/**
 * @param {number | null} count
 * @param {string} label
 * @param {string} tone
 */
function figure(count, label, tone) {
  return make("p", { className: `panel ${count ? tone : "quiet"}` }, make("b", {}, String(count ?? "…")), " ", label);
}

/**
 * @param {number} count
 * @param {string} title
 * @param {string} advice
 * @param {Child[]} children
 */
function section(count, title, advice, ...children) {
  const words = make("div", {}, make("h4", {}, title), advice && make("p", { className: "quiet" }, advice));
  return count > 0 && make("section", { className: "panel stack", ariaLabel: title }, words, ...children);
}

/**
 * @param {HTMLElement[]} buttons
 * @param {string} [className]
 */
function names(buttons, className = "toolbar") {
  const rest = buttons.slice(MOST_NAMES);
  const showAll = () => {
    more.replaceWith(...rest);
    rest[0]?.focus();
  };
  const more = button(`and ${rest.length} more…`, showAll, "link more");
  return make("div", { className }, ...buttons.slice(0, MOST_NAMES), rest.length > 0 && more);
}

/** @param {Outcome} test */
function passingTest({ name, key }) {
  return button(name, () => openCard.show({ key }), "link");
}

/** @param {Outcome} test */
function failingTest({ name, key, file, line, failures }) {
  const place = make("small", { className: "quiet" }, `${file}, line ${line}`);
  const heading = make(
    "div",
    { className: "toolbar" },
    button(name, () => openCard.show({ key }), "link title"),
    place,
  );
  const details = failures.flatMap((failure) => [
    make("p", {}, make("b", {}, capitalized(failure.message))),
    make("pre", { className: "quote" }, failure.quote),
    ...failureDetails(failure),
  ]);
  return notice("error", heading, ...details);
}

/** @param {string[]} cards */
function storeAll(cards) {
  let isCancelled = false;
  const progress = new Progress(() => (isCancelled = true));
  const store = async () => {
    const refused = [];
    let done = 0;
    for (isCancelled = false; done < cards.length && !isCancelled; ) {
      progress.set(done, cards.length);
      const snapshots = cards.slice(done, done + STORED_AT_ONCE).map((card) => ({ card, now: null }));
      refused.push(...(await ask("accept", { snapshots })).refused);
      done += snapshots.length;
    }
    progress.hide();
    await set.refresh();
    toast(`${counted(done - refused.length, "snapshot")} stored.`);
    if (refused.length > 0) warn(`These have a failing test, so theirs were not stored: ${refused.join("; ")}.`);
  };
  return make(
    "div",
    { className: "toolbar" },
    button(`Store ${counted(cards.length, "snapshot")}`, store, "primary"),
    progress.element,
  );
}
