import {countriesIn} from '../../../zero-schema/core/countries.ts';
import {phrases} from '../../pages/words.ts';

const countries = [...countriesIn('en').values()].join(',');

export const COUNTRY = phrases(countries);

/** Countries, and the states and provinces by which North American and Australian news places a town. */
export const KNOWN_PLACE = phrases(`${countries},
  Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, Florida, Hawaii, Idaho, Illinois,
  Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi, Missouri,
  Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico, New York, North Carolina, North Dakota, Ohio, Oklahoma,
  Oregon, Pennsylvania, Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington,
  Wisconsin, Wyoming, Alberta, British Columbia, Manitoba, New Brunswick, Newfoundland, Nova Scotia, Ontario, Quebec,
  Saskatchewan, New South Wales, Queensland, Tasmania`);
