export const box = (page) => page.getByRole('textbox', { name: 'Your roster' });
export const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();
export const isFresh = (page) => page.getByText('Up to date.').waitFor();
export const pickDraft = (page, label) => page.getByLabel('Draft', { exact: true }).selectOption({ label });

/** The box draws only the lines that are in sight, so the text is taken from what the tab has saved. */
export const textIn = (page) =>
  page.evaluate(() => JSON.parse(sessionStorage.getItem('spellbrawl-open-draft')).draft.text);

/** Replaces the whole text, as pasting does. */
export async function write(page, text) {
  await box(page).click();
  await page.keyboard.press('ControlOrMeta+a');
  await box(page).evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}
