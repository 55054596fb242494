/** Whether an address leads only to the machine that it is opened on. */
export const isLocalOnly = (address: string) =>
  /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
