import type {Format} from './format.ts';

const day = (text: string): string => /^\d{4}-\d\d-\d\d/.exec(text)?.[0] ?? text;
const yesOrNo = (text: string): string => ({true: 'Yes', false: 'No'})[text.toLowerCase()] ?? text;

const ADDRESS = [1, 2, 3, 4, 5].map(line => `charity_contact_address${line}`);

/** The table "charity" of the Charity Commission for England and Wales. */
export const CCEW: Format = {
  signature: ['registered_charity_number', 'linked_charity_number', 'charity_name', 'charity_registration_status'],
  roles: {
    id: ['registered_charity_number'],
    name: ['charity_name'],
    number: ['charity_company_registration_number'],
    website: ['charity_contact_web'],
    street: ADDRESS,
    postcode: ['charity_contact_postcode'],
  },
  columns: {
    charity_name: {label: 'Official name'},
    latest_income: {label: 'Income', type: 'number'},
    latest_expenditure: {label: 'Expenditure', type: 'number'},
    charity_registration_status: {label: 'Registration status'},
    charity_type: {label: 'Charity type'},
    date_of_registration: {label: 'Registered on', type: 'date', show: day},
    charity_activities: {label: 'Activities'},
    charity_contact_web: {label: 'Website'},
    charity_contact_email: {label: 'E-mail'},
    charity_contact_phone: {label: 'Phone'},
    charity_contact_postcode: {label: 'Postcode'},
    registered_charity_number: {label: 'Charity number'},
    charity_company_registration_number: {label: 'Company number'},
    charity_reporting_status: {label: 'Reporting status'},
    latest_acc_fin_period_end_date: {label: 'Financial year end', type: 'date', show: day},
    date_of_removal: {label: 'Removed on', type: 'date', show: day},
    charity_insolvent: {label: 'Insolvent', show: yesOrNo},
    charity_gift_aid: {label: 'Gift Aid', show: yesOrNo},
    ...Object.fromEntries(ADDRESS.map((header, at) => [header, {label: `Address line ${at + 1}`}])),
  },
  // Linked charities share their parent's number, and the Commission tells them apart with a suffix.
  adjust(entry, cell) {
    const suffix = Number(cell('linked_charity_number'));
    return suffix > 0 && entry.id === cell('registered_charity_number')
      ? {...entry, id: `${entry.id}-${suffix}`}
      : entry;
  },
};
