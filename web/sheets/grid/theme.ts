import {themeQuartz} from 'ag-grid-community';

export const ROW_HEIGHT = 33;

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
