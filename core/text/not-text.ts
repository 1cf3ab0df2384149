interface FileType {
  /** Matched against the file's first bytes, read as Latin-1. */
  signature: RegExp;
  name: string;
  fix: string;
}

const FROM_WORD = 'In Word, choose File > Save As, then Plain Text (.txt).';
const FROM_EXCEL = 'In Excel, choose File > Save As, then CSV UTF-8.';
const EXPORT = 'Open it, and export it as plain text (.txt) or CSV.';
const RETYPE = 'Copy or type its text into a text editor, and save that as plain text (.txt).';
const UNPACK = 'Unpack it, and use the plain text (.txt) file inside.';

/* oxlint-disable no-control-regex -- file signatures are made of control bytes */
const OTHER_FILE_TYPES: FileType[] = [
  {
    signature: /^(\xef\xbb\xbf)?\{\\rtf/,
    name: 'rich text (RTF)',
    fix: 'In TextEdit, choose Format > Make Plain Text, and save. In WordPad, save it as a Text Document (.txt).',
  },
  { signature: /^PK\x03\x04.*word\//s, name: 'a Word document (.docx)', fix: FROM_WORD },
  { signature: /^PK\x03\x04.*xl\//s, name: 'an Excel workbook (.xlsx)', fix: FROM_EXCEL },
  { signature: /^PK\x03\x04.*opendocument/s, name: 'an OpenDocument file (.odt or .ods)', fix: EXPORT },
  { signature: /^PK\x03\x04.*\.iwa/s, name: 'a Pages or Numbers document', fix: EXPORT },
  { signature: /^PK\x03\x04/, name: 'a ZIP archive, or a document such as .docx or .xlsx', fix: EXPORT },
  { signature: /^\xd0\xcf\x11\xe0/, name: 'a Word or Excel file (.doc or .xls)', fix: EXPORT },
  { signature: /^%PDF-/, name: 'a PDF', fix: RETYPE },
  { signature: /^\x89PNG/, name: 'a PNG image', fix: RETYPE },
  { signature: /^\xff\xd8\xff/, name: 'a JPEG image', fix: RETYPE },
  { signature: /^GIF8[79]a/, name: 'a GIF image', fix: RETYPE },
  {
    signature: /^(RIFF.{4}WEBP|\0.{3}ftyp(hei|mif|avi)|II\*\0|MM\0\*|BM.{4}\0{4})/s,
    name: 'an image',
    fix: RETYPE,
  },
  { signature: /^(\x1f\x8b|7z\xbc\xaf|Rar!\x1a)/, name: 'a compressed archive', fix: UNPACK },
  {
    signature: /^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"\n]{1,80}"\s*:/,
    name: 'JSON',
    fix: 'JSON is not read. For a monster, write its name, or paste its stat block as text.',
  },
  { signature: /^(\xef\xbb\xbf)?\s*<(!doctype html|html|\?xml)/i, name: 'a web page or XML', fix: RETYPE },
];
/* oxlint-enable no-control-regex */

const SNIFFED_BYTES = 8192;

export const NOT_TEXT =
  'This is not a text file, or it is in an encoding that is not read, such as UTF-32, or UTF-16 without its byte order mark. Open it in a text editor, or copy its text into one, and save it as plain text (.txt) in UTF-8.';

/** What a file of a known type other than plain text is, and how to get text from it. */
export function describeOtherFileType(bytes: Uint8Array): string | undefined {
  // A ZIP's table of contents is at its end.
  const ends = String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES), ...bytes.subarray(-SNIFFED_BYTES));
  const type = OTHER_FILE_TYPES.find(({ signature }) => signature.test(ends));
  return type && `This is ${type.name}, not plain text. ${type.fix}`;
}
