import type {ReactNode} from 'react';
import {
  type RegisterPreview,
  ROLE_WORDS,
  ROLES,
  type Role,
  type Roles,
} from '../../../zero-schema/enrich/registers/register.ts';

/** Only one column can hold each of these. */
const SINGLE: readonly Role[] = ['id', 'name', 'website', 'city', 'region', 'postcode', 'country'];

function withRole(roles: Roles, column: string, chosen: string): Roles {
  return Object.fromEntries(
    ROLES.map(role => {
      const others = roles[role]?.filter(header => header !== column) ?? [];
      return [role, role !== chosen ? others : SINGLE.includes(role) ? [column] : [...others, column]];
    }),
  );
}

type ColumnRolesProps = {preview: RegisterPreview; roles: Roles; onChange(roles: Roles): void};

/** A line for each of the file's columns: what it holds, and its first values. */
export function ColumnRoles({preview: {columns, rows}, roles, onChange}: ColumnRolesProps): ReactNode {
  return (
    <div className="card register-roles">
      <table className="table stacks">
        <thead>
          <tr>
            <th style={{width: 210}}>Column</th>
            <th style={{width: 200}}>Holds</th>
            <th>First values</th>
          </tr>
        </thead>
        <tbody>
          {columns.map((column, at) => {
            const role = ROLES.find(each => roles[each]?.includes(column)) ?? '';
            return (
              <tr key={column} className={role && 'used'}>
                <th scope="row" className="clip" title={column}>
                  {column}
                </th>
                <td>
                  <select
                    className="input"
                    aria-label={`${column} holds`}
                    value={role}
                    onChange={({target}) => onChange(withRole(roles, column, target.value))}
                  >
                    <option value="">Something to fill in</option>
                    {ROLES.map(each => (
                      <option key={each} value={each}>
                        {ROLE_WORDS[each]}
                      </option>
                    ))}
                  </select>
                </td>
                <td className="clip muted">{rows.flatMap(row => row[at] || []).join(' · ')}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
