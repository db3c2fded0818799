import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { journey } from "../harness.js";
import { answer, downloaded, goTo, open, press, retype, save, saved, spell, told } from "../steps.js";

const SHEET = [
  "Name;Type;Cost;Domain;Might;Text;Notes",
  "Wall Keeper;Unit;2;Order;3;Taunt;draft art by Zoë",
  "Growth;Spell;1;Body;;Target creature gets +3/+3 until end of turn.;",
  "Study;Spell;2;Mind;;Draw two cards.;=1+1",
  "Plain Oxx;Unit;3;Body;3;;",
  "",
].join("\r\n");

const TEST = `test Study draws two
  given you have "Study" in hand
  you play "Study"
  resolve
  expect you have 2 cards in hand`;

journey("a loose spreadsheet becomes a repaired, tested, printed set", {}, async ({ page, read, rift }) => {
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Bring in a spreadsheet" }).click();
  await (await choosing).setFiles({ name: "cards.csv", mimeType: "text/csv", buffer: Buffer.from(SHEET) });
  await page.locator("#status.error").click();
  assert.notEqual((await rift("check", ".")).status, 0);

  await press(page, "Review repairs…");
  const growth = page.locator('#repairs[aria-busy="false"] li', { hasText: "Growth" });
  assert.match(String(await growth.locator("del").textContent()), /Target creature gets \+3\/\+3 until end of turn\./);
  assert.match(String(await growth.locator("ins").textContent()), /Give a unit \+3 \[M\] this turn\./);
  for (const offer of await page.locator("#repairs .panel", { hasText: "Offered" }).all()) {
    assert.equal(await offer.getByRole("checkbox").isChecked(), false);
  }
  await press(page, "Tick all");
  await press(page, "Make the ticked repairs");
  await page.locator("#status.good").waitFor();

  await page.locator("#set-table tr", { hasText: "Wall Keeper" }).locator("td.might").dblclick();
  await page.locator(".typing input").fill("4");
  await page.keyboard.press("Enter");
  await told(page, "Wall Keeper is saved");

  await goTo(page, "Cards");
  await open(page, "Plain Oxx");
  await page.getByLabel("Name", { exact: true }).fill("Plain Ox");
  await save(page);
  const rows = (await read("cards.csv")).split("\r\n");
  assert.equal(rows[1], "Wall Keeper;Unit;2;Order;4;[Tank];draft art by Zoë");
  assert.equal(rows[2], "Growth;Spell;1;Body;;Give a unit +3 [M] this turn.;");
  assert.equal(rows[4], "Plain Ox;Unit;3;Body;3;;");

  await open(page, "Study");
  await retype(page, /$/, `\n\n${TEST}`);
  await save(page);
  await goTo(page, "Tests");
  await page.getByRole("region", { name: "Passing" }).getByText("Study draws two").waitFor();
  await press(page, "Store 4 snapshots");
  await told(page, "4 snapshots stored");
  const tested = await rift("test", ".", "--format", "json");
  assert.equal(tested.status, 0, tested.output);
  assert.match(tested.output, /Study draws two/);

  await goTo(page, "Print");
  const { bytes } = await downloaded(page, () => press(page, "Download the PDF"));
  assert.match(bytes.toString("latin1"), /^%PDF-[\s\S]*%%EOF\s*$/);
});

const WORKBOOK = readFileSync(join(import.meta.dirname, "../../../../tests/cli/workbooks/merged-domain.xlsx"));

journey("a workbook is made editable, and kept", { "cards.xlsx": WORKBOOK }, async ({ page, read, files }) => {
  await page.locator("#save-state", { hasText: "Read-only" }).waitFor();
  assert.equal(await page.getByLabel("Rules text").isEditable(), false);
  await press(page, "Make it editable");
  await answer(page, "Make them editable");
  await saved(page);
  await page.getByLabel("Flavour text").fill("Mine now.");
  await save(page);
  assert.match(await read("cards.rift"), /flavor: Mine now\./);
  assert.deepEqual(Buffer.from((await files())["cards.xlsx.bak"] ?? ""), WORKBOOK);
});

const SPELLS = [spell("Ten", "Draw 3.", 10), spell("Two", "Draw 2.", 2), spell("One", "Draw 1.", 1)].join("\n");

journey("the table is sorted and changed by keyboard", { "spells.rift": SPELLS }, async ({ page, read }) => {
  await page.locator("#status.good").waitFor();
  await page.keyboard.press("Alt+2");
  const heading = page.locator("#set-table").getByRole("button", { name: "Cost" });
  await heading.press("Enter");
  assert.deepEqual(await page.locator("td.name").allTextContents(), ["One", "Two", "Ten"]);
  await heading.press("Enter");
  assert.deepEqual(await page.locator("td.name").allTextContents(), ["Ten", "Two", "One"]);

  await page.locator("#set-table").getByRole("button", { name: "State" }).focus();
  for (const key of ["Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.locator(".typing input:focus").waitFor();
  await page.keyboard.type("Calm");
  await page.keyboard.press("Enter");
  await page.locator("td:focus", { hasText: "Calm" }).waitFor();
  assert.equal(await read("spells.rift"), SPELLS.replace("[2]\n  domain: Fury", "[2]\n  domain: Calm"));
  await page.keyboard.press("Control+z");
  await page.locator("td:focus", { hasText: "Fury" }).waitFor();
  assert.equal(await read("spells.rift"), SPELLS);
});
