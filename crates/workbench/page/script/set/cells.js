// Editing one cell of the set's table, which is opening its card, setting a field and saving.
/** @import { Listed } from "../types.js" */
import { ask } from "../api.js";
import { writeDomain } from "../cards/cost.js";
import { applied } from "../cards/edits.js";
import { FIELDS } from "../cards/fields.js";
import { saveDraft } from "../cards/saving.js";
import { make } from "../dom.js";
import { toast } from "../notices.js";
import { set } from "../set.js";
import { undoable } from "../shell/undo.js";

/**
 * Enter or leaving the cell saves, and Escape does not.
 * @param {HTMLElement} cell
 * @param {Listed} entry
 * @param {string} column The key of a field.
 */
export async function editCell(cell, entry, column) {
  if (entry.readOnly) return toast(`rift cannot write to ${entry.file}. Make its cards editable first.`);
  const draft = await ask("open", { key: entry.key });
  const { fields } = await ask("review", draft);
  const values = Object.fromEntries(fields.map(({ key, value }) => [key, value]));
  const keys = column === "cost" && !values.cost && (values.energy || values.power) ? ["energy", "power"] : [column];
  const inputs = fields.flatMap(({ key, value, isProse }) => {
    const label = FIELDS[key]?.label ?? key;
    const properties = { value, name: key, ariaLabel: label, title: label };
    return keys.includes(key) ? (isProse ? make("textarea", properties) : make("input", properties)) : [];
  });
  if (inputs.length === 0) return toast(`${entry.name} has no ${column}.`);
  if (!cell.isConnected || !(await typeIn(cell, inputs))) return;

  const typed = inputs.filter(({ name, value }) => value.trim() !== values[name]);
  const changes = typed.flatMap(({ name, value }) =>
    Object.entries(name === "domain" ? writeDomain(values, value) : { [name]: value }),
  );
  let { text } = draft;
  for (const [key, value] of changes) text = applied(text, await ask("field", { text, key, value }));
  if (text === draft.text || !(await saveDraft({ ...draft, text }))?.isMine) return;
  await set.refresh();
  undoable(`${entry.name} is saved.`);
}

/**
 * @param {HTMLElement} cell
 * @param {(HTMLInputElement | HTMLTextAreaElement)[]} inputs
 * @returns {Promise<boolean>} Whether what was typed is wanted.
 */
function typeIn(cell, inputs) {
  const hint = inputs[0] instanceof HTMLTextAreaElement && make("small", {}, "Enter saves. Shift+Enter adds a line.");
  const box = cell.appendChild(make("div", { className: "typing" }, ...inputs, hint));
  inputs[0]?.focus();
  if (!hint) inputs[0]?.select();
  return new Promise((resolve) => {
    const leaving = new AbortController();
    /** @param {boolean} isWanted */
    const end = (isWanted) => {
      leaving.abort();
      if (box.contains(document.activeElement)) cell.focus();
      box.remove();
      resolve(isWanted);
    };
    box.onkeydown = (event) => {
      const ends = !event.isComposing && (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey));
      if (!ends) return;
      event.preventDefault();
      event.stopPropagation();
      end(event.key === "Enter");
    };
    /** @param {FocusEvent} event Going to another window, to copy something, is not leaving the cell. */
    const onLeave = ({ relatedTarget }) =>
      document.hasFocus() && !(relatedTarget instanceof Node && box.contains(relatedTarget)) && end(true);
    box.addEventListener("focusout", onLeave, { signal: leaving.signal });
  });
}
