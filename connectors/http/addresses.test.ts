import {expect, test} from 'vitest';
import {isLocalName, parseAllowList, privateKind} from './addresses.ts';

test.each(
  Object.entries({
    loopback: ['127.0.0.1', '127.200.1.1', '::1', '::ffff:127.0.0.1', '::ffff:7f00:1'],
    private: ['10.1.2.3', '172.16.0.1', '192.168.1.1', 'fd12::1', '::ffff:10.0.0.1', '64:ff9b::a00:1'],
    'link-local': ['169.254.7.7', 'fe80::1', 'fe80::1%eth0'],
    'carrier-grade NAT': ['100.64.0.1', '100.127.255.254'],
    multicast: ['224.0.0.1', 'ff02::1'],
    reserved: [
      '0.0.0.0',
      '::',
      '255.255.255.255',
      '198.18.0.1',
      '::7f00:1',
      '2002:7f00:1::',
      'fec0::1',
      '64:ff9b:1::1',
    ],
  }),
)('classifies %s addresses', (kind, addresses) => {
  expect(addresses.map(privateKind)).toEqual(addresses.map(() => kind));
});

test.each(['93.184.215.14', '172.32.0.1', '100.128.0.1', '2a00:1450::1', '::ffff:93.184.215.14', '64:ff9b::5db8:d70e'])(
  '%s is public',
  address => expect(privateKind(address)).toBeNull(),
);

test('knows local names', () => {
  const local = ['localhost', 'searx', 'a.localhost', 'printer.local', 'db.internal'];
  expect([...local, 'local.org', 'internal.example.com'].filter(isLocalName)).toEqual(local);
});

test('the allow list takes hosts, pairs and ranges', () => {
  const allows = parseAllowList(' Searx.Internal, 127.0.0.1:8888 10.0.0.0/8,[::1]:80, fd00::/8, fe80::1,');
  const allowed = [
    ['searx.internal', 1],
    ['127.0.0.1', 8888],
    ['10.9.9.9', 443],
    ['::ffff:10.0.0.1', 1],
    ['::1', 80],
    ['fd00::5', 1],
    ['fe80::1', 9],
  ];
  const refused = [
    ['a.searx.internal', 1],
    ['127.0.0.1', 8889],
    ['127.0.0.2', 8888],
    ['192.168.0.1', 80],
    ['::1', 81],
  ];
  expect([...allowed, ...refused].filter(([host, port]) => allows(host, port))).toEqual(allowed);
});

test.each(['http://searx', '10.0.0.0/33', '*', 'host:99999', 'host:0', '8080', '10.1', '300.1.1.1', 'a/b'])(
  'names the bad entry %s',
  entry => {
    expect(() => parseAllowList(`localhost,${entry}`)).toThrow(`WINNOW_ALLOW_HOSTS holds "${entry}"`);
  },
);
