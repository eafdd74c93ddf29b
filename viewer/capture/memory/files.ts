import { FILE_MARKS, type InlineGame } from '../../../server/protocol/captured.ts';

const MAX_IMPORT_DEPTH = 8;

/**
 * Gives a function that makes each file's address, once. `addressOf` gets the file's content in base64, with the files
 * that a style sheet names filled in.
 */
export function fileAddresses(
  files: InlineGame['files'],
  addressOf: (type: string, base64: string) => string,
): (index: number) => string {
  const addresses: string[] = [];
  return function addressAt(index: number, depth = 0): string {
    const { type, base64 } = files[index]!;
    const fill = (_: string, other: string): string => addressAt(Number(other), depth + 1);
    const isStyle = type.startsWith('text/css') && depth < MAX_IMPORT_DEPTH;
    addresses[index] ??= addressOf(type, isStyle ? btoa(atob(base64).replace(FILE_MARKS, fill)) : base64);
    return addresses[index];
  };
}

/** A page that holds all its files. A sandboxed frame can open no address that its holder makes, except `data:`. */
export function pageWithFiles({ files, pages }: InlineGame, page: string): string {
  const addressAt = fileAddresses(files, (type, base64) => `data:${type.replace(' ', '')};base64,${base64}`);
  return pages[page]!.replace(FILE_MARKS, (_, index) =>
    index === 'list' ? JSON.stringify(files).replaceAll('<', '\\u003c') : addressAt(Number(index)),
  );
}
