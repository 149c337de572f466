/** What is known of an organisation, from a record or from a register's row. Whatever is unknown is empty. */
export type Identity = {
  /** The main name first, then aliases. */
  names: string[];
  numbers: string[];
  website: string;
  street: string;
  city: string;
  region: string;
  postcode: string;
  country: string;
};

export const NOBODY: Identity = {
  names: [],
  numbers: [],
  website: '',
  street: '',
  city: '',
  region: '',
  postcode: '',
  country: '',
};

/** "close" is partly the same; "unknown" is missing on one side. */
export type Agreement = 'agrees' | 'close' | 'differs' | 'unknown';

export type Aspect = 'name' | Exclude<keyof Identity, 'names' | 'numbers'> | 'number';

/** One line of the side-by-side view. */
export type Comparison = {aspect: Aspect; ours: string; theirs: string; agreement: Agreement};
