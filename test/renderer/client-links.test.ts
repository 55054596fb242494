import { expect, test } from 'vitest';
import {
  addressForClients,
  linkIntoClient,
} from '../../renderer/features/repository/client-links.ts';

const repository = { address: 'http://192.168.1.20:8420/apprepo/repo', fingerprint: 'ab12' };

test('the QR code holds the address, the fingerprint, and a phone’s login where it has one', () => {
  expect(addressForClients(repository)).toBe(
    'http://192.168.1.20:8420/apprepo/repo?fingerprint=AB12',
  );
  expect(addressForClients(repository, { username: 'phone', password: 'fdr_1_2' })).toBe(
    'http://phone:fdr_1_2@192.168.1.20:8420/apprepo/repo?fingerprint=AB12',
  );
});

test('only an HTTPS address gets a link that opens a client', () => {
  expect(linkIntoClient('https://home.example.org/apprepo/repo')).toBe(
    'fdroidrepos://home.example.org/apprepo/repo',
  );
  expect(linkIntoClient(repository.address)).toBeUndefined();
});
