// How editors and shells, above all on Windows, save a text.

const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

export const SAVINGS = {
  'a byte order mark and CRLF': windows,
  'UTF-16': (text) => Buffer.from(windows(text), 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(windows(text), 'utf16le').swap16(),
};
