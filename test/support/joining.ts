import { button, fill, heading } from './browser.ts';
import { PASSWORD } from './homeport.ts';

/** Fills in the registration form and sends it. Other fields are given by their labels. */
export async function sendRegistration(page, username, fields = {}) {
  await heading(page, 'Create an account').waitFor();
  const password = { Password: PASSWORD, 'Repeat the password': PASSWORD };
  await fill(page, { Username: username, ...password, ...fields });
  await button(page, 'Create the account').click();
}

/**
 * Joins through the registration page, with the code of an `invite` unless registration is open.
 * Leaves the page signed in as an account whose password is `PASSWORD`.
 */
export async function register(page, username, { invite = '', email = '' } = {}) {
  await page.goto(invite ? `/register?invite=${invite}` : '/register');
  await sendRegistration(page, username, { 'E-mail address': email });
  await button(page, username).waitFor();
}
