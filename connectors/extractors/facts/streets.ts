const ENGLISH = `street st avenue ave av road rd boulevard blvd drive dr lane ln way court ct place pl square sq terrace
  parkway pkwy pky highway hwy circle cir trail loop plaza row crescent close gardens grove hill park walk wharf quay mews
  broadway pike turnpike freeway fwy expressway route parade gate green yard alley center centre mall esplanade embankment`;
const BUILDINGS =
  'house building centre center hall court mill works studios estate campus tower lodge farm chambers hub';
const BEFORE_NAME = `rue avenue av boulevard bd place quai chemin allée impasse route cours square chaussée esplanade passage
  calle avenida avda plaza paseo carrer camino carretera ronda glorieta plaça passeig avinguda via vía viale piazza piazzale
  corso largo vicolo strada rua praça travessa estrada alameda ul ulica al aleja plac pl náměstí nám`;
const AFTER_NAME = `straße strasse str weg platz allee gasse ring damm ufer markt chaussee steig hof straat laan plein gracht
  kade singel dijk dreef lei gatan vägen väg torget gade vej plads gata gate veien vei katu tie utca út`;

const anyOf = (words: string): string => `(?:${words.split(/\s+/).join('|')})`;
const NUMBER = '\\d{1,6}(?: ?[a-z]\\b| ?(?:bis|ter)\\b)?(?: ?[-–/] ?\\d{1,5}[a-z]?)?';
const START = '(?<![\\p{L}\\d$£€:./-])';
const END = '(?![\\p{L}\\d])';
const pattern = (source: string): RegExp => new RegExp(source, 'iu');

export const BOX = pattern(
  `${START}(?:g?p\\.? ?o\\.? ?box|post office box|locked bag|private bag|box|postfach|postbus|postboks|b\\.?p\\.?|case postale|apartado(?: de correos)?|casella postale) #?\\d+`,
);
/** "12 Mill Lane", "One Bank Street". */
export const NUMBERED_STREET = pattern(
  `${START}(?:${NUMBER}|one|two),? (?:(?:[\\p{L}.'’-]+|\\d+(?:st|nd|rd|th)) ){0,4}?${anyOf(ENGLISH)}${END}`,
);
/** "12 Kingsway", which is a street only when the rest of an address follows. */
export const NUMBERED_NAME =
  /^(?:[NSEW]\d+ ?)?[NSEW]?\d{1,6}[A-Za-z]?(?: ?[-–/] ?\d{1,5})?(?:,| -)? (?:\p{Lu}|\d+(?:st|nd|rd|th))/u;
/** "Mill Lane", "Weaver House", "Unit 4". */
export const UNNUMBERED = pattern(
  `^(?:(?:[\\p{L}.'’&-]+|\\d+(?:st|nd|rd|th)) ){1,4}${anyOf(`${ENGLISH} ${BUILDINGS}`)}\\.?$|^(?:unit|suite|ste|floor|level|lvl|room|flat|studio|office|building)s?\\.? ?#?[a-z]?\\d|^(?:\\d+(?:st|nd|rd|th)|ground|first|second|third|fourth|fifth) floor`,
);
/** "Weaver House 7", where the building runs on into its street. */
export const BUILDING_AND_NUMBER = /(?<![^ ])\p{Lu}\p{Ll}+ (?:House|Building|Court|Mill) \d/u;
/** "12 rue des Saules", "Calle Mayor, 4", "Erlenweg 12". */
export const CONTINENTAL_STREET = pattern(
  `${START}(?:(?:${NUMBER},? )?(?:${anyOf(BEFORE_NAME)}\\.? |c/ ?)[\\p{L}\\d]|(?:(?:am|an der|alte[rn]?|neue[rn]?|gro(?:ß|ss)e|oude|nieuwe|\\p{L}+er) )?[\\p{L}.-]*${anyOf(AFTER_NAME)}\\.? ?\\d)`,
);
/** "Am Anger 3", which is a street only before a postcode and town. */
export const NAME_AND_NUMBER =
  /^\p{Lu}[\p{L}.'’-]+(?: [\p{L}.'’-]+){0,3},? \d{1,4} ?[a-zA-Z]?(?: ?[-–/] ?\d{1,4}[a-z]?){0,2}$/u;
/** Where a street's name ends, when the town follows it without a comma. */
export const STREET_END = pattern(
  `^.*(?:${START}${anyOf(ENGLISH)}\\.?(?: (?:[NS]\\.?[EW]|[NSEW])\\b\\.?)?|\\d[a-z]{0,2}|floor|(?:suite|ste|unit)\\.? [a-z])(?= \\p{L})`,
);
