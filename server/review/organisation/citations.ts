import {shorten} from '../../../connectors/providers/shared/text.ts';
import {CATALOGUE, isConnectorId} from '../../../zero-schema/catalogue.ts';
import type {FactValue} from '../../../zero-schema/review/organisation/facts.ts';
import {dayWords} from '../../../zero-schema/review/organisation/happening.ts';
import {type Block, paragraph, type Span} from '../documents/document.ts';

const SHOWN_ADDRESS = 160;

/** The sources of one dossier, numbered in the order in which they are first cited. */
export class Citations {
  readonly #sources: Span[][] = [];
  readonly #numbers = new Map<string, number>();
  readonly #timeZone: string;
  readonly #nameOf: (userId: string | null) => string;

  constructor(timeZone: string, nameOf: (userId: string | null) => string) {
    this.#timeZone = timeZone;
    this.#nameOf = nameOf;
  }

  #cite(...spans: Span[]): Span {
    const key = JSON.stringify(spans);
    const number = this.#numbers.get(key) ?? this.#sources.push(spans);
    this.#numbers.set(key, number);
    // Without brackets, a number after a figure would read as a power.
    return {text: `\u202f[${number}]`, style: 'mark'};
  }

  page(url: string, accessedAt: number): Span {
    return this.#cite(
      {text: shorten(url, SHOWN_ADDRESS), url},
      {text: `, accessed ${dayWords(accessedAt, this.#timeZone)}.`},
    );
  }

  value({evidence, url, kind, connector, by, at}: FactValue): Span {
    // A register's entry has no public address, and its quote names the edition and the row.
    if (evidence && connector === 'register') return this.#cite({text: `${evidence.quote}.`});
    // A link that was only found, such as a profile, has not been accessed.
    if (evidence && (evidence.snapshotId || evidence.url !== url)) return this.page(evidence.url, evidence.at);
    if (kind === 'imported' || at === null) return this.#cite({text: 'The imported list.'});
    const finder = connector && isConnectorId(connector) ? CATALOGUE[connector].label : 'Winnow';
    const how =
      kind === 'typed' || kind === 'model'
        ? `${kind === 'model' ? 'Written by a model and confirmed' : 'Entered'} by ${this.#nameOf(by)}`
        : `${kind === 'repaired' ? 'Repaired' : 'Found'} by ${finder}`;
    return this.#cite({text: `${how}, ${dayWords(at, this.#timeZone)}.`});
  }

  blocks(): Block[] {
    return this.#sources.map((spans, at) => paragraph('small', `${at + 1}. `, ...spans));
  }
}
