import {writeFile} from 'node:fs/promises';
import type {Page} from '@playwright/test';
import {strFromU8, unzipSync} from 'fflate';
import {extractText} from 'unpdf';
import {startMailServer} from '../server/core/mail/testing/mail-server.ts';
import {expectAccessible} from './support/accessibility.ts';
import {callAs} from './support/api.ts';
import {expect, test} from './support/fixtures.ts';
import {downloaded, focusCell, openSample, openTab} from './support/sheet.ts';
import {decideUpdate, seeAMonthsChanges, update} from './support/whats-new.ts';

const button = (page: Page, name: string) => page.getByRole('button', {name, exact: true});
const shoot = (page: Page, name: string) => page.screenshot({path: test.info().outputPath(`${name}.png`)});

async function saveFile(page: Page, label: string, name: string) {
  const file = await downloaded(page, () => button(page, label).click());
  await writeFile(test.info().outputPath(name), file);
  return file;
}

test('from a first check, through a month’s changes, to a digest in a mailbox and a dossier', async ({
  team,
  newPage,
  sql,
}) => {
  test.setTimeout(400_000);
  const smtp = await startMailServer();
  const {page, email} = await team.join('owner');
  await page.setViewportSize({width: 1280, height: 800});
  const preview = page.frameLocator('iframe[title=Preview]').locator('body');
  const summary = page.getByRole('textbox', {name: 'Your summary'});

  await test.step('mail is set up and tested', async () => {
    const {host, port, user, password, from} = smtp.settings;
    await page.goto('/mail');
    await page.getByLabel('Encryption').selectOption('None');
    const fields = {
      'SMTP server': host,
      Port: String(port),
      'User name': user,
      Password: password,
      'Sender’s address': from.email,
    };
    for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, {exact: true}).fill(text);
    await button(page, 'Save and send a test').click();
    await expect(page.getByRole('table', {name: 'Latest mail'})).toContainText('Sent');
    expect(smtp.received.splice(0)).toMatchObject([{recipients: [email]}]);
    await shoot(page, 'mail-settings');
    await expectAccessible(page);
  });

  await test.step('a month’s changes are found and decided', async () => {
    await page.goto('/');
    await openSample(page);
    await seeAMonthsChanges(page);
    for (const kept of [
      'Spring round opens',
      'Three rivers',
      'Page changed',
      'New chief executive named',
      'Leader is now',
    ])
      await decideUpdate(page, kept, 'a');
    await decideUpdate(page, 'Otters return', 'x');
    await update(page, 'Spring round opens').click({position: {x: 4, y: 4}});
    await expect(page.getByRole('region', {name: 'Kept stories and changes'})).toContainText('Three rivers');
    await shoot(page, 'whats-new');
  });

  await test.step('the digest goes once, and again only when a person says so', async () => {
    await button(page, 'Make a digest').click();
    await page.getByLabel('Introduction').fill('Dear all,\n\nOne call is open <now>, and it fits the reed-bed plan.');
    await expect(preview).toContainText('open <now>');
    await page.getByLabel('Mail it to').fill('Grants desk <grants@client.test>');
    await shoot(page, 'new-digest');
    smtp.state.hangsUp = true;
    await button(page, 'Send…').click();
    await button(page, 'Send').click();
    const deliveries = page.getByRole('list', {name: 'Deliveries'});
    await expect(deliveries).toContainText('May have gone');
    expect(smtp.received).toHaveLength(1);
    smtp.state.hangsUp = false;
    await button(page, 'Send again…').click();
    await button(page, 'Send again').click();
    await expect(deliveries).toContainText('Sent');
    await expect(page.getByRole('navigation', {name: 'Digests'})).toContainText('Sent to 1');
    await shoot(page, 'past-digest');

    expect(smtp.received).toHaveLength(2);
    const [, {html, text, recipients}] = smtp.received;
    expect(recipients).toEqual(['grants@client.test']);
    for (const body of [html, text]) {
      expect(body).toMatch(
        /reed-bed plan.*Averlock Foundation.*Spring round opens.*closes.*Brackwater.*New chief executive/s,
      );
      expect(body).toMatch(/Page changed.*charity status.*Leader is now/s);
      expect(body).not.toMatch(/Otters return|Twelve projects|Phone is now/);
    }
    const mailbox = await newPage();
    await mailbox.setContent(String(html));
    await shoot(mailbox, 'mail');
    await writeFile(test.info().outputPath('mail.txt'), text ?? '');
    expect(String(await saveFile(page, 'Save as Markdown', 'digest.md'))).toContain('## Averlock Foundation');
    await saveFile(page, 'Save as Word', 'digest.docx');
    await button(page, 'New digest').click();
    await expect(page.getByText('Nothing to tell yet')).toBeVisible();
    await openTab(page, 'What’s new');
    await expect(page.getByRole('button', {name: /^Since the last digest/})).toBeVisible();
  });

  await test.step('facts are filled, one of them by a rule', async () => {
    const [{id: recordId, sheet_id: sheetId}] = await sql`
      select id, sheet_id from records where workspace_id = ${team.workspaceId} and cells::text like '%Averlock Foundation%'`;
    for (const packKey of ['description', 'email', 'address', 'registration-number', 'people', 'phone']) {
      await callAs(page, 'fire.start', {recordId, packKey, stepId: 'site'});
      const found = () => sql`
        select t.id from findings t join items i on i.id = t.item_id
        where t.record_id = ${recordId} and t.pack_key = ${packKey} order by confidence desc limit ${packKey === 'people' ? 4 : 1}`;
      await expect.poll(async () => (await found()).length).toBeGreaterThan(0);
      if (packKey !== 'phone') for (const {id} of await found()) await callAs(page, 'item.accept', {itemId: id});
    }
    await callAs(page, 'item.accept_best', {sheetId, bundleKey: 'phone', filter: [], least: 50});
  });

  await test.step('two people write on the organisation’s page', async () => {
    await openTab(page, 'Table');
    await focusCell(page, 'Averlock', 'Name');
    await page.keyboard.press('Space');
    await expect(page.getByRole('complementary', {name: 'Record'})).toContainText(/Phone.*Not checked/);
    await summary.fill('A small funder. It gives twice a year.');
    await expect(page.getByRole('region', {name: 'Summary'})).toContainText('Saved by Owner');
    await page.getByLabel('Your comment').fill('They prefer a call first.');
    await page.keyboard.press('Enter');
    await shoot(page, 'panel');
    await page.getByRole('link', {name: 'Full page'}).click();
    await expect(page).toHaveURL(/organisation\?.*id=/);

    const {page: other} = await team.join('editor');
    await other.goto(page.url());
    const theirs = other.getByRole('textbox', {name: 'Your summary'});
    await expect(theirs).toHaveValue('A small funder. It gives twice a year.');
    await summary.press('ControlOrMeta+End');
    await theirs.press('ControlOrMeta+Home');
    await Promise.all([
      summary.pressSequentially(' Apply early.', {delay: 60}),
      theirs.pressSequentially('Wetlands only. ', {delay: 60}),
    ]);
    for (const field of [summary, theirs])
      await expect(field).toHaveValue('Wetlands only. A small funder. It gives twice a year. Apply early.');
    await shoot(page, 'organisation');
    await expectAccessible(page);
  });

  await test.step('its dossier is saved as PDF and Word, without the comment', async () => {
    await button(page, 'Dossier…').click();
    await expect(preview).toContainText(/Wetlands only.*Spring round opens.*Sources.*accessed/s);
    await shoot(page, 'dossier');
    const pdf = await extractText(new Uint8Array(await saveFile(page, 'Save as PDF', 'dossier.pdf')), {
      mergePages: true,
    });
    const word = strFromU8(unzipSync(await saveFile(page, 'Save as Word', 'dossier.docx'))['word/document.xml']);
    expect(pdf.totalPages).toBeLessThanOrEqual(2);
    for (const text of [pdf.text, word]) {
      expect(text).toMatch(/Averlock Foundation.*Apply early.*\(not checked\).*accessed/s);
      expect(text).not.toContain('prefer a call');
    }
    await page.getByLabel('Comments and notes').check();
    await expect(preview).toContainText('They prefer a call first.');
  });
  await smtp.close();
});
