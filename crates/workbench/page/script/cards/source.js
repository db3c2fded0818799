// The open card as its file has it, with its tests.
/** @import { Review } from "../types.js" */
/** @import { Mark } from "./backdrop.js" */
import { ask } from "../api.js";
import { Editor } from "./editor.js";
import { openCard } from "./open-card.js";

export function sourceEditor() {
  const editor = new Editor({
    onChange: (text) => openCard.edit(text, "source"),
    complete: (text, offset) => ask("complete", { draft: { ...openCard.draft, text }, offset }),
    indentAfter: (line) => (line.trim() ? (/^\s*/.exec(line)?.[0] ?? "") + (/^[^\s#]|:$/.test(line) ? "  " : "") : ""),
  });
  Object.assign(editor.field, { id: "source", ariaLabel: "The card and its tests" });
  editor.backdrop.id = "backdrop";
  let { history } = openCard;
  openCard.onChange(() => {
    if (!openCard.isOpen) return;
    editor.show(openCard.draft.text);
    editor.field.readOnly = openCard.draft.readOnly;
    if (history === openCard.history) return;
    history = openCard.history;
    editor.field.setSelectionRange(0, 0);
    editor.element.scrollTop = 0;
  });
  openCard.onReview(() => openCard.review && editor.mark(marksOf(openCard.review)));
  return editor;
}

/**
 * A word that is still being typed is not underlined.
 * @param {Review} review
 * @returns {Mark[]}
 */
export function marksOf({ colours, problems }) {
  const underlines = (openCard.isTyping ? [] : problems).flatMap(({ start, end, severity, related }) => [
    { start: start === end ? Math.max(0, start - 1) : start, end, style: severity },
    ...related.map((extent) => ({ ...extent, style: "related" })),
  ]);
  return [...colours.map(({ start, end, colour }) => ({ start, end, style: `as-${colour}` })), ...underlines];
}
