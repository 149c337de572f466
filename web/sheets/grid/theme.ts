import {themeQuartz} from 'ag-grid-community';

/** Past 16 million pixels a browser places things only on even ones, and rows of an odd height would be uneven. */
export const ROW_HEIGHT = 32;

export const gridTheme = themeQuartz.withParams({
  accentColor: 'var(--accent)',
  backgroundColor: 'var(--page)',
  foregroundColor: 'var(--text)',
  borderColor: 'var(--line)',
  browserColorScheme: 'inherit',
  cellHorizontalPadding: 10,
  columnBorder: true,
  fontFamily: 'inherit',
  fontSize: 13,
  dataFontSize: 13,
  headerBackgroundColor: 'var(--sunken)',
  headerColumnBorder: true,
  headerColumnResizeHandleWidth: 0,
  headerFontSize: 13,
  headerFontWeight: 600,
  rowHoverColor: 'var(--sunken)',
  wrapperBorder: false,
  wrapperBorderRadius: 0,
});
