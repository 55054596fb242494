import { expect, test } from 'vitest';
import { containerNetworks } from '../../../server/platform/network/addresses.ts';
import { AddressBook, dialAddress } from '../../../server/tracker/announce/core/addresses.ts';

// These addresses are only compared. Nothing is sent to them.

const networks = containerNetworks({
  eth0: [{ cidr: '192.168.1.2/24' }],
  docker0: [{ cidr: '172.17.0.1/16' }, { cidr: 'fd17::1/64' }, { cidr: 'fe80::1/64' }],
});

function dialled(book, own, caller) {
  const standIns = { lan: book.get('192.168.1.2'), public: book.get('93.184.216.34') };
  return dialAddress(own, book.get(caller).zone, standIns)?.text;
}

test.each([
  ['172.17.0.5', '192.168.1.60', '192.168.1.2'],
  ['::ffff:172.17.0.5', '192.168.1.60', '192.168.1.2'],
  ['fd17::5', '192.168.1.60', '192.168.1.2'],
  ['172.17.0.5', '127.0.0.1', '192.168.1.2'],
  ['172.17.0.5', '172.17.0.6', '172.17.0.5'],
  ['172.17.0.5', '8.8.4.4', '93.184.216.34'],
  ['127.0.0.1', '172.17.0.6', '192.168.1.2'],
  ['192.168.1.60', '172.17.0.6', '192.168.1.60'],
  ['172.20.0.5', '192.168.1.60', '172.20.0.5'],
])('beside containers, a peer at %s is given to %s as %s', (own, caller, expected) => {
  const book = new AddressBook();
  book.setContainerNetworks(networks, []);
  expect(dialled(book, book.get(own), caller)).toBe(expected);
});

test("a peer that was loaded before its container's network was found is placed anew", () => {
  const book = new AddressBook();
  const peer = { ipv4: book.get('172.17.0.5'), ipv6: undefined };
  book.setContainerNetworks(networks, [peer]);
  expect(dialled(book, peer.ipv4, '192.168.1.60')).toBe('192.168.1.2');
});
