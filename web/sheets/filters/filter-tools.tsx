import './filters.css';
import type {ReactNode} from 'react';
import {ActiveChips} from './active-chips.tsx';
import {FilterPopover} from './filter-popover.tsx';
import {SearchBox} from './search-box.tsx';

export function FilterTools(): ReactNode {
  return (
    <>
      <SearchBox />
      <FilterPopover />
      <ActiveChips />
    </>
  );
}
