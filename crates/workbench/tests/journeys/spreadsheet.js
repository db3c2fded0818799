import assert from "node:assert/strict";
import { journey } from "../harness.js";
import { downloaded, goTo, open, press, retype, save, told } from "../steps.js";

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
