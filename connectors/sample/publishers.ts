export type Publisher = {name: string; host: string};

export const NEWSPAPERS: Publisher[] = [
  {name: 'The Morning Lantern', host: 'morninglantern.example'},
  {name: 'Evening Plover', host: 'eveningplover.example'},
  {name: 'Borough Signal', host: 'boroughsignal.example'},
  {name: 'The Weekly Almoner', host: 'weeklyalmoner.example'},
  {name: 'Tramline Gazette', host: 'tramlinegazette.example'},
];
export const MAGAZINE: Publisher = {name: 'Long Table Quarterly', host: 'longtablequarterly.example'};
export const WIRE: Publisher = {name: 'Civic Newswire', host: 'civicnewswire.example'};
export const TRADE_PAPER: Publisher = {name: 'Main Street Trader', host: 'mainstreettrader.example'};

export const PUBLISHERS: Publisher[] = [...NEWSPAPERS, MAGAZINE, WIRE, TRADE_PAPER];
