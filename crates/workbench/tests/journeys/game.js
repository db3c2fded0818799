import assert from "node:assert/strict";
import { exampleSet, journey } from "../harness.js";

journey("doing nothing at all loses to the bot", exampleSet(), async ({ page }) => {
  await page.getByRole("button", { name: "Play", exact: true }).click();
  const table = page.locator('#game-view[aria-busy="false"]');
  const options = table.locator(".option");
  await table.locator(".far .hand .unseen").first().waitFor();
  while (await table.waitFor().then(() => options.count())) {
    const idle = options.filter({ hasText: /^(done|pass|end the turn)$/ });
    await ((await idle.count()) > 0 ? idle : options).first().click();
  }
  assert.equal(await table.locator(".question").textContent(), "opponent won the game");
  const draws = await table.locator(".log li", { hasText: /^opponent draws/ }).allTextContents();
  assert.ok(draws.includes("opponent draws a card"));
});
