const CURRENCY = String.raw`(?:(?:US|CA?|AU?|NZ)?\$|[£€]|(?<!\p{L})(?:USD|EUR|GBP|CHF|CAD|AUD|SEK|NOK|DKK|PLN|CZK)(?!\p{L}))`;
const CURRENCY_WORD = String.raw`(?:euros?|dollars?|pounds?|franken|francs|kronor|kroner|kr|zł|Kč)(?!\p{L})`;
const NUMBER = String.raw`\d+(?:[,.'’ ]\d{3}(?!\d))*(?:[.,]\d\d?(?!\d))?(?: ?(?:k|m|bn|million(?:en|s)?|mio\.?|millones|milioni|miljoen|billion|thousand)(?!\p{L}))?`;
const SUM = `(?:${CURRENCY} ?${NUMBER}|${NUMBER} ?(?:${CURRENCY}|${CURRENCY_WORD}))`;
const LIMIT = String.raw`(?<!\p{L})(?:up to|at least|at most|under|over|between|from|bis zu|zwischen|jusqu[’']à|entre|hasta|fino a|até|maximaal|tot) `;
const TO = '(?: ?[-–] ?| (?:to|and|bis|und|à|et|a|y|tot|en) )';
const AMOUNT = new RegExp(
  `(?:${LIMIT})?(?:(?:${SUM}|(?<![\\d.,])(?!(?:19|20)\\d\\d )${NUMBER})${TO}${SUM}|${SUM}(?:[-–]${NUMBER})?)`,
  'iu',
);

/** The first sum of money in a text, as written, with its range or limit: "up to £5,000". */
export const readAmount = (text: string): string | undefined => AMOUNT.exec(text)?.[0];
