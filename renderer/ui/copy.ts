/** Pages on the LAN have no `navigator.clipboard`, so there the text is selected and copied. */
export async function copyText(text: string, near: Element): Promise<void> {
  if (isSecureContext) {
    try {
      return await navigator.clipboard.writeText(text);
    } catch {
      // The permission was refused, which the older way does not need.
    }
  }

  const focused = document.activeElement;
  const field = Object.assign(document.createElement('textarea'), { value: text, readOnly: true });
  field.style.cssText = 'position: fixed; opacity: 0';
  // A dialog would pull the focus back from anywhere outside itself.
  near.after(field);
  field.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else works over plain HTTP
  const isCopied = document.execCommand('copy');
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  if (!isCopied) throw new Error('The browser refused to copy. Select the text and copy it.');
}
