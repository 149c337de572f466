import {coded, type Format} from './format.ts';
import {nteeWords} from './ntee.ts';

const SUBORDINATE = '9';

/** A spreadsheet drops the leading zeros. */
const wholeEin = (ein: string): string => (/^\d{7,8}$/.test(ein) ? ein.padStart(9, '0') : ein);

const month = (text: string): string => (/^0+$/.test(text) ? '' : text.replace(/^(\d{4})-?(\d\d)(?:-\d\d)?$/, '$1-$2'));

function subsection(code: string): string {
  const number = Number(code);
  if (number >= 1 && number <= 29) return `501(c)(${number})`;
  return coded({40: '501(d)', 50: '501(e)', 60: '501(f)', 70: '501(k)', 71: '501(n)', 81: '529', 92: '4947(a)(1)'})(
    code,
  );
}

const band = coded({
  0: '$0',
  1: '$1 to $9,999',
  2: '$10,000 to $24,999',
  3: '$25,000 to $99,999',
  4: '$100,000 to $499,999',
  5: '$500,000 to $999,999',
  6: '$1,000,000 to $4,999,999',
  7: '$5,000,000 to $9,999,999',
  8: '$10,000,000 to $49,999,999',
  9: '$50,000,000 or more',
});

const foundation = coded({
  0: 'Not a 501(c)(3)',
  2: 'Private operating foundation, exempt from excise tax',
  3: 'Private operating foundation',
  4: 'Private non-operating foundation',
  9: 'Suspense',
  10: 'Church',
  11: 'School',
  12: 'Hospital or medical research organisation',
  13: 'Supports a public college or university',
  14: 'Governmental unit',
  15: 'Public charity, supported by government or the public',
  16: 'Public charity, supported by gifts and its own activities',
  17: 'Supporting organisation',
  18: 'Tests for public safety',
  21: 'Supporting organisation, type I',
  22: 'Supporting organisation, type II',
  23: 'Supporting organisation, type III, functionally integrated',
  24: 'Supporting organisation, type III, not functionally integrated',
  25: 'Agricultural research organisation',
});

/** The Exempt Organizations Business Master File extract. */
export const IRS: Format = {
  signature: ['EIN', 'NAME', 'SUBSECTION', 'NTEE_CD'],
  roles: {
    id: ['EIN'],
    name: ['NAME'],
    aliases: ['SORT_NAME'],
    street: ['STREET'],
    city: ['CITY'],
    region: ['STATE'],
    postcode: ['ZIP'],
  },
  columns: {
    NAME: {label: 'Official name'},
    INCOME_AMT: {label: 'Income', type: 'number'},
    ASSET_AMT: {label: 'Assets', type: 'number'},
    NTEE_CD: {label: 'Field', show: nteeWords},
    STATUS: {
      label: 'Exemption status',
      show: coded({
        1: 'Unconditional exemption',
        2: 'Conditional exemption',
        12: 'Trust under section 4947(a)(2)',
        25: 'Ending its private foundation status',
      }),
    },
    FOUNDATION: {label: 'Foundation type', show: foundation},
    SUBSECTION: {label: 'Tax subsection', show: subsection},
    REVENUE_AMT: {label: 'Revenue', type: 'number'},
    RULING: {label: 'Exempt since', show: month},
    TAX_PERIOD: {label: 'Latest return', show: month},
    EIN: {label: 'EIN', show: wholeEin},
    STREET: {label: 'Street'},
    CITY: {label: 'City'},
    STATE: {label: 'State'},
    ZIP: {label: 'ZIP'},
    SORT_NAME: {label: 'Second name'},
    DEDUCTIBILITY: {label: 'Gifts deductible', show: coded({0: '', 1: 'Yes', 2: 'No', 4: 'By treaty'})},
    ORGANIZATION: {
      label: 'Legal form',
      show: coded({0: '', 1: 'Corporation', 2: 'Trust', 3: 'Co-operative', 4: 'Partnership', 5: 'Association'}),
    },
    AFFILIATION: {
      label: 'Affiliation',
      show: coded({
        0: '',
        1: 'Central organisation',
        2: 'Intermediate organisation',
        3: 'Independent',
        6: 'Parent of a group',
        7: 'Intermediate in a group',
        8: 'Parent of a church group',
        9: 'Subordinate in a group',
      }),
    },
    INCOME_CD: {label: 'Income band', show: band},
    ASSET_CD: {label: 'Asset band', show: band},
  },
  adjust: (entry, cell) => ({...entry, id: wholeEin(entry.id), isBranch: cell('AFFILIATION') === SUBORDINATE}),
};
