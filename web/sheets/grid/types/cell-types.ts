import type {ColumnType} from '../../../../zero-schema/sheets/records/cell.ts';
import type {CellType} from './cell-type.ts';
import {checkboxType} from './checkbox.tsx';
import {dateType} from './date.tsx';
import {emailType} from './email.tsx';
import {linksType} from './links.tsx';
import {numberType} from './number.tsx';
import {phoneType} from './phone.tsx';
import {selectType} from './select.tsx';
import {textType} from './text.tsx';
import {urlType} from './url.tsx';

export const CELL_TYPES: Record<ColumnType, CellType> = {
  text: textType,
  url: urlType,
  number: numberType,
  date: dateType,
  checkbox: checkboxType,
  select: selectType,
  links: linksType,
  email: emailType,
  phone: phoneType,
};
