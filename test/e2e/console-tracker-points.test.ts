import { expect, test } from 'vitest';
import {
  button,
  describeInBrowser,
  dialog,
  field,
  fill,
  flawsOf,
  gone,
  heading,
  lanEnv,
  link,
  navigate,
  PHONE,
  radio,
  row,
  section,
  see,
  submitDialog,
  tab,
  visit,
} from '../support/browser.ts';
import { ok } from '../support/client.ts';
import { addTorrent, startTracker } from '../support/tracker.ts';

const WISH = [
  '# The **restored** cut',
  '[Notes](https://example.com/notes) [trap](javascript:alert(1)) ![cover](https://example.com/a.png)',
  '<img src=x onerror=alert(1)>',
  `${'>'.repeat(300)} deep`,
].join('\n');

const hasPoints = (page, points) => link(page, `You have ${points} points`).waitFor();

describeInBrowser('the tracker’s economy', () => {
  test('takes points through a purchase, a request and the pool', async () => {
    const homeport = await startTracker({ env: lanEnv });
    const member = await homeport.addMember('mia');
    const { id } = await ok(member.get('/api/me'));
    await addTorrent(homeport.admin, 'Harbour.Lights.1962.1080p', { categoryId: 'movies' });

    const admin = await visit(homeport, `/admin/users/${id}`, { as: 'admin' });
    await button(section(admin, 'Points'), 'Adjust').click();
    await fill(dialog(admin), { Amount: '900', Reason: 'Welcome' });
    await submitDialog(admin, 'Give the points');
    await see(admin, 'The balance is 900 points.');

    await navigate(admin, 'Tracker admin', 'Economy');
    await button(admin, 'Edit “Time seeding”').click();
    await button(admin, 'Add a tier').click();
    await fill(dialog(admin), { Pay: '0.10', 'From size, in GB': '4' });
    expect(await flawsOf(admin)).toEqual([]);
    await submitDialog(admin, 'Save');
    await tab(admin, 'Pool').click();
    await field(admin, 'The pool is full at').fill('100');
    await admin.getByRole('switch', { name: 'Freeleech pool' }).check({ force: true });
    await button(admin, 'Save').click();
    await see(admin, '0 of 100 points');
    await tab(admin, 'Shop').click();
    await button(admin, 'New item').click();
    await fill(dialog(admin), { Name: 'Boost', 'How much, in GB': '1.5', Stock: '1' });
    await submitDialog(admin, 'Put it on sale');

    const mia = await visit(homeport, '/shop', { as: 'mia', viewport: PHONE });
    await see(mia, '1 left');
    expect(await flawsOf(mia)).toEqual([]);
    await button(mia, 'Buy').click();
    await submitDialog(mia, 'Buy for 500 points');
    await see(section(mia, 'My purchases'), '1.5 GB of upload credit');
    await see(mia, 'Nothing is for sale');
    await hasPoints(mia, 400);

    await button(mia, 'Menu').click();
    await link(mia, 'Requests').click();
    await button(mia, 'New request').click();
    await fill(dialog(mia), { Title: 'Harbour Lights', Description: WISH, Reward: '250' });
    await field(dialog(mia), 'Category').selectOption('Movies');
    await submitDialog(mia, 'Post the request');
    await hasPoints(mia, 150);
    const wish = section(mia, 'Description');
    await heading(wish, 'The restored cut').waitFor();
    await see(wish, '<img src=x onerror=alert(1)>');
    expect(await wish.getByRole('link').allInnerTexts()).toEqual(['Notes', 'Picture: cover']);
    expect(await link(wish, 'Notes').getAttribute('rel')).toBe('nofollow noreferrer');
    expect(await wish.locator('blockquote').count()).toBe(19);
    await field(mia, 'Your comment').fill('Any *sorce*');
    await button(mia, 'Comment').click();
    await button(mia, 'Edit the comment').click();
    await field(mia, 'Changed comment').fill('Any *source*');
    await button(mia, 'Save').click();
    await see(row(mia, 'edited'), 'Any source');

    await navigate(admin, 'Tracker', 'Requests');
    await see(row(admin, 'Harbour Lights'), '250 points');
    expect(await flawsOf(admin)).toEqual([]);
    await link(admin, 'Harbour Lights').click();
    await button(admin, 'Fill this request').click();
    await radio(admin, 'Harbour.Lights.1962.1080p').click();
    await submitDialog(admin, 'Offer it');

    await mia.reload();
    await button(mia, 'Accept').waitFor();
    expect(await flawsOf(mia)).toEqual([]);
    await button(mia, 'Accept').click();
    await submitDialog(mia, 'Accept and pay');
    await see(mia, 'Paid to the member who filled it.');
    expect((await ok(homeport.admin.get('/api/me'))).bonusPoints).toBe(250);

    await link(mia, 'You have 150 points').click();
    await see(section(mia, 'How to earn'), 'From 4 GB: 12 points');
    await button(mia, 'Give points').click();
    await field(dialog(mia), 'Amount').fill('120');
    await submitDialog(mia, 'Give');
    await hasPoints(mia, 50);
    await see(mia, 'Downloads do not count, and uploads count as usual.');
    await gone(button(mia, 'Give points'));
    expect(await flawsOf(mia)).toEqual([]);

    await navigate(admin, 'Tracker', 'Torrents');
    await field(admin, 'Freeleech only').click();
    await button(admin, 'Freeleech only Remove').waitFor();
    await see(row(admin, 'Harbour'), 'Freeleech');
  });
});
