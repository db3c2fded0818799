import assert from "node:assert/strict";
import { test } from "node:test";
import { rename, renumber } from "./renumber.mjs";

const moves = new Map([
  ["400", "401"],
  ["401", "402"],
  ["401.1.a", "402.2"],
  ["402.3", null],
]);

test("each citation moves once", () => {
  const before = ["  proves 400, 401, 401.1.a", "// Tea (400-401), as rule 401 says.", "test Example 400: tea"];
  const after = ["  proves 401, 402, 402.2", "// Tea (401-402), as rule 402 says.", "test Example 401: tea"];
  assert.deepEqual(renumber(before.join("\n"), moves), { text: after.join("\n"), removed: [] });
});

test("a quantity stays", () => {
  const text = 'Deal 400 to a unit.\nconst CELL = (400, 401);\n"400 Bad Request" x="400" 400.0 1.400';
  assert.equal(renumber(text, moves).text, text);
});

test("a removed entry is reported", () => {
  assert.deepEqual(renumber("\nproves 402.3", moves).removed, [{ line: 2, rule: "402.3" }]);
});

test("a file of tests follows its rule", () => {
  assert.deepEqual([rename("400-tea.rift", moves), rename("400-tea.md", moves)], ["401-tea.rift", "400-tea.md"]);
});
