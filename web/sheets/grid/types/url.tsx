import {shortUrl} from '../../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../../zero-schema/core/links/website.ts';
import {Chip} from '../../../core/widgets/chip.tsx';
import {OutsideLink} from '../../../core/widgets/outside-link.tsx';
import type {CellType} from './cell-type.ts';

export const urlType: CellType = {
  label: 'URL',
  takesTyping: true,
  Display({text}) {
    const link = parseWebsite(text);
    if (link.kind === 'address') {
      return (
        <OutsideLink className="clip" url={link.url} tabIndex={-1} draggable={false}>
          {shortUrl(text)}
        </OutsideLink>
      );
    }
    return (
      <>
        {link.kind === 'invalid' && (
          <Chip tone="red" title={`${link.why}. Type the right one here.`}>
            Not a web address
          </Chip>
        )}
        <span className="clip">{text}</span>
      </>
    );
  },
  Aid({text}) {
    const link = parseWebsite(text);
    return (
      link.kind === 'address' && (
        <OutsideLink className="clip" url={link.url}>
          Open {shortUrl(link.url)}
        </OutsideLink>
      )
    );
  },
};
