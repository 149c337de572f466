import {X} from 'lucide-react';
import type {ReactNode} from 'react';
import {shortUrl} from '../../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../../zero-schema/core/links/website.ts';
import {counted} from '../../../../zero-schema/core/words.ts';
import {cellLines} from '../../../../zero-schema/sheets/records/cell.ts';
import {Button} from '../../../core/widgets/button.tsx';
import {Chip} from '../../../core/widgets/chip.tsx';
import {OutsideLink} from '../../../core/widgets/outside-link.tsx';
import type {CellType} from './cell-type.ts';
import {Misfit} from './misfit.tsx';

function Line({line}: {line: string}): ReactNode {
  const link = parseWebsite(line);
  if (link.kind !== 'address') return <Misfit text={line} why="Not a web address" />;
  return (
    <OutsideLink className="clip" url={link.url} title={line} tabIndex={-1} draggable={false}>
      {shortUrl(line)}
    </OutsideLink>
  );
}

export const linksType: CellType = {
  label: 'List of links',
  takesTyping: false,
  Display({text}) {
    const lines = cellLines(text);
    return (
      <>
        {lines.length > 1 && (
          <Chip title={`${lines.slice(0, 20).join('\n')}\n\nEnter lists them all.`}>
            {counted(lines.length, 'link')}
          </Chip>
        )}
        <Line line={lines[0] ?? ''} />
      </>
    );
  },
  Aid({text, setText}) {
    const lines = cellLines(text);
    return (
      <>
        {[...new Set(lines)].map(line => (
          <div key={line} className="row">
            <span className="row grow">
              <Line line={line} />
            </span>
            <Button
              look="quiet"
              aria-label={`Remove ${shortUrl(line)}`}
              onClick={() => setText(lines.filter(other => other !== line).join('\n'))}
            >
              <X size={14} />
            </Button>
          </div>
        ))}
        <p className="muted">One link a line. Shift+Enter adds a line, and Enter saves.</p>
      </>
    );
  },
};
