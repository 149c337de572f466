import type {Interpretation} from '../../../connectors/connector.ts';
import {type Cited, columnFound, matchesFound} from '../../../connectors/extractors/registers/answers.ts';
import {findMatches} from '../../../connectors/extractors/registers/find-matches.ts';
import {failure} from '../../../connectors/providers/shared/failure.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {identityAsked} from '../../../zero-schema/enrich/registers/clues.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import type {Services} from '../../core/services.ts';
import {currentEdition, type Edition, type RegisterRow} from './open-edition.ts';

/** A row's address is its page in Winnow. */
export const citedIn =
  ({settings}: Services, edition: Edition) =>
  (row: RegisterRow): Cited => ({
    ...row,
    url: `${settings.publicUrl}/registers/${edition.registerId}?${new URLSearchParams({id: row.id})}`,
    citation: edition.cite(row),
    facts: edition.factsOf(row),
  });

/** The connector `register`, which asks the workspace's own database and no outside service. */
export async function askRegister(services: Services, {workspaceId, input}: Fire): Promise<Interpretation> {
  const {register = '', id = '', column} = input.params;
  const edition = await currentEdition(services.sql, workspaceId, register);
  if (!edition) {
    const advice = 'Load it on the Registers page, and choose it under Fill columns.';
    return failure('needs-setup', 'This register is not loaded, or has been removed.', advice);
  }
  const {registerName, label, rowCount} = edition;
  const cited = citedIn(services, edition);
  if (column) {
    const row = (await edition.rowsById([id])).get(id);
    return columnFound(registerName, row && cited(row), input);
  }
  const identity = identityAsked(input);
  const matches = await findMatches(edition, identity);
  const asked = Object.entries(identity).flatMap(([part, value]) =>
    value.length > 0 ? `${part}: ${[value].flat().join('; ')}` : [],
  );
  return {
    ...matchesFound(
      registerName,
      matches.map(match => ({...match, entry: cited(match.entry)})),
    ),
    notes: [
      `Searched ${registerName}, edition ${label} (${counted(rowCount, 'row')}).`,
      `Looked for ${asked.join(' · ')}`,
    ],
  };
}
