/** By how their peer ids start. Case matters: `-lt` and `-LT` are two programs. */
const clients = Object.entries({
  '-qB': 'qBittorrent',
  '-TR': 'Transmission',
  '-DE': 'Deluge',
  '-LT': 'libtorrent',
  '-lt': 'rTorrent',
  'A2-': 'aria2',
  '-UT': 'µTorrent',
  '-UM': 'µTorrent',
  '-UW': 'µTorrent',
  '-BT': 'BitTorrent',
  '-AZ': 'Vuze',
  '-BI': 'BiglyBT',
  '-KT': 'KTorrent',
  '-BC': 'BitComet',
  '-PI': 'PicoTorrent',
  '-FD': 'Free Download Manager',
  '-WW': 'WebTorrent',
  TIX: 'Tixati',
});

export function clientOf(peerId: string): string {
  const start = Buffer.from(peerId, 'hex').toString('latin1', 0, 3);
  return clients.find(([prefix]) => prefix === start)?.[1] ?? 'unknown';
}
